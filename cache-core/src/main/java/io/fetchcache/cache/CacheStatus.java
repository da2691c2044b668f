package io.fetchcache.cache;

import java.util.Locale;

/** The values of a document's {@code cache} metadata. */
enum CacheStatus {
    HIT,
    MISS,
    BYPASS,
    STALE,
    REVALIDATED;

    private final String wireName = name().toLowerCase(Locale.ROOT);

    @Override
    public String toString() {
        return wireName;
    }
}
