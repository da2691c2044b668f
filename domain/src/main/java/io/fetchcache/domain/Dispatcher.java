package io.fetchcache.domain;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Turns a request into a document. Transports call one, and the cache is one that wraps another.
 *
 * <p>Every method is thread-safe and returns without blocking. A future fails with a {@link FetchException}.
 * Cancelling it says that this caller has left: the work stops unless someone else waits for it.
 *
 * <p>A lambda is a dispatcher that takes each URL as it is spelled and always fetches in full. To wrap another
 * dispatcher, extend {@code ForwardingDispatcher}, which keeps that one's spellings and conditional requests.
 */
@FunctionalInterface
public interface Dispatcher {

    /** Fetches the whole document. A bad request fails the future; it does not throw. */
    CompletableFuture<Document> dispatch(FetchRequest request);

    /**
     * The engine, canonical URL and effective options of a request, so that all its spellings share one cache key.
     * It does no I/O, the same request always gives the same answer, and resolving that answer keeps its key.
     *
     * @throws FetchException if the request is not valid
     */
    default FetchRequest resolve(FetchRequest request) {
        return request;
    }

    /**
     * What a cache calls in place of {@link #dispatch}. Override it to answer conditional requests.
     *
     * @param resolved a result of {@link #resolve}
     * @param validators those of the copy that the cache holds; only with them may the answer be
     *     {@link Outcome.NotModified}
     */
    default CompletableFuture<Outcome> fetch(FetchRequest resolved, Optional<Validators> validators) {
        CompletableFuture<Document> document = dispatch(resolved);
        CompletableFuture<Outcome> outcome = document.thenApply(Outcome.Fetched::new);
        // A derived future does not pass a cancellation back by itself.
        var unused = outcome.whenComplete((value, failure) -> document.cancel(false));
        return outcome;
    }

    /** What its engines read and the arguments that they declare. It never changes, and it does no I/O. */
    default Capabilities capabilities() {
        return Capabilities.NONE;
    }

    /** Whether this dispatcher stores documents. */
    default boolean caches() {
        return false;
    }
}
