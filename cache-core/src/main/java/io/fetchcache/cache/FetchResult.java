package io.fetchcache.cache;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchException;

/** The result of a shared fetch. Each of its callers decides for itself what that means. */
sealed interface FetchResult {

    /** No fetch was needed: a second look at the cache found an entry that suits the caller who started the flight. */
    record Found(Entry entry) implements FetchResult {}

    /**
     * A document as new as can be had.
     *
     * @param status what it is to the caller who started the flight; to the others it is a hit
     * @param storeFailed whether the backend failed to keep it
     */
    record Fetched(Document document, CacheStatus status, boolean storeFailed) implements FetchResult {}

    /** The flight has not ended. This caller has stopped waiting for it, since it can have a stale copy. */
    record Slow() implements FetchResult {}

    /** The engine failed with {@code cause}, and another rendered {@code document}. */
    record FellBack(Document document, FetchException cause) implements FetchResult {}

    /**
     * The fetch failed, here or on another replica.
     *
     * @param fallbackForbidden whether the caller who started the flight kept a fallback from being tried
     */
    record Failed(FetchException error, boolean fallbackForbidden) implements FetchResult {}
}
