package io.fetchcache.cache;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.Metadata;

/** The test for what may be stored. */
public final class Storable {
    /** 202 Accepted: the origin is still working, and its reply is not the document. */
    private static final String ACCEPTED = "202";

    private Storable() {}

    /**
     * Whether {@code document} is complete, not blank, and from the engine that claimed its URL. Anything less is
     * served to those who waited for it, and fetched again for the next caller.
     */
    public static boolean test(Document document) {
        Metadata metadata = document.metadata();
        return !Boolean.parseBoolean(metadata.get(Metadata.PARTIAL))
                && !ACCEPTED.equals(metadata.get(Metadata.STATUS_CODE))
                && !metadata.containsKey(Metadata.FALLBACK_FROM)
                && !document.text().isBlank();
    }
}
