package io.fetchcache.domain;

import java.util.Locale;

/** How a document's text is written. */
public enum Format {
    MARKDOWN,
    JSON,
    TOON;

    private final String wireName = name().toLowerCase(Locale.ROOT);

    /** The name in arguments and in {@link Metadata#CONTENT_TYPE}. */
    @Override
    public String toString() {
        return wireName;
    }
}
