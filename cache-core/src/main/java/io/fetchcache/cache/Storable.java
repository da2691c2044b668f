package io.fetchcache.cache;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.Metadata;

/** The test for what may be stored. */
public final class Storable {
    private Storable() {}

    /**
     * Whether {@code document} is complete, not blank, and from the engine that claimed its URL. Anything less is
     * served to those who waited for it, and fetched again for the next caller.
     */
    public static boolean test(Document document) {
        Metadata metadata = document.metadata();
        return !Boolean.parseBoolean(metadata.get(Metadata.PARTIAL))
                && !metadata.containsKey(Metadata.FALLBACK_FROM)
                && !document.text().isBlank();
    }
}
