package io.fetchcache.domain;

/** How a fetch ended, if it did not fail. */
public sealed interface Outcome {

    /** The engine that claimed the URL rendered it. */
    record Fetched(Document document) implements Outcome {}

    /** The origin confirmed the copy whose validators were sent. Nothing was downloaded. */
    record NotModified() implements Outcome {}

    /** The engine that claimed the URL failed with {@code cause}, and another rendered {@code document}. */
    record FellBack(Document document, FetchException cause) implements Outcome {}
}
