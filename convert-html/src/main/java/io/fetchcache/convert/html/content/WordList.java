package io.fetchcache.convert.html.content;

import java.util.Arrays;

/** The long words of a page in order, each as a small hash of its first letters. Long words say what a text is about. */
final class WordList {
    /** A word counts from this many letters, and only these are hashed, so that its inflections are the same word. */
    static final int STEM_SIZE = 6;

    private static final int HASH_BITS = 13;
    static final int HASHES = 1 << HASH_BITS;

    private short[] hashes = new short[1024];
    private int size;

    void addIfLong(int hash, int letters) {
        if (letters >= STEM_SIZE) {
            if (size == hashes.length) {
                hashes = Arrays.copyOf(hashes, 2 * size);
            }
            hashes[size++] = (short) ((hash * 0x9E3779B1) >>> (Integer.SIZE - HASH_BITS));
        }
    }

    /** From 0 up to {@link #HASHES}. */
    int get(int index) {
        return hashes[index];
    }

    int size() {
        return size;
    }
}
