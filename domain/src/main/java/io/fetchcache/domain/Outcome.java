package io.fetchcache.domain;

/** How a fetch ended, if it did not fail. */
public sealed interface Outcome {

    /** The engine that claimed the URL rendered it. */
    record Fetched(Document document) implements Outcome {}

    /**
     * The origin confirmed the copy whose validators were sent. Nothing was downloaded.
     *
     * @param hints what the confirmation said about keeping the page, which updates the copy's own hints
     */
    record NotModified(CacheHints hints) implements Outcome {
        public NotModified() {
            this(CacheHints.NONE);
        }
    }

    /** The engine that claimed the URL failed with {@code cause}, and another rendered {@code document}. */
    record FellBack(Document document, FetchException cause) implements Outcome {}
}
