package io.fetchcache.excerpt;

/** The characters of a document from {@code start} up to, but not including, {@code end}. */
record Range(int start, int end) {
    int length() {
        return end - start;
    }

    boolean contains(int offset) {
        return start <= offset && offset < end;
    }
}
