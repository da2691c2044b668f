package io.fetchcache.app.telemetry;

import io.fetchcache.domain.Dispatcher;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.support.ForwardingDispatcher;
import io.fetchcache.support.Futures;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Sits between the cache and the engines, and counts the fetches that the cache did not save. */
public final class FetchCounter extends ForwardingDispatcher {
    private final RequestCounts counts;

    public FetchCounter(Dispatcher engines, Telemetry telemetry) {
        super(engines);
        counts = telemetry.requests();
    }

    @Override
    protected <T> CompletableFuture<T> around(FetchRequest request, Supplier<CompletableFuture<T>> proceed) {
        CompletableFuture<T> fetch = proceed.get();
        Futures.whenDone(fetch, (outcome, failure) -> {
            if (failure == null || reachedOrigin(FetchException.from(failure))) {
                counts.countFetch();
            }
        });
        return fetch;
    }

    /** False for the failures that are this server's own refusals. */
    static boolean reachedOrigin(FetchException failure) {
        return switch (failure.reason()) {
            case INVALID_REQUEST, OVERLOADED, QUOTA_EXHAUSTED -> false;
            // With no status, the host was not asked, because it had told us to wait.
            case HTTP_429 -> failure.upstreamStatus().isPresent();
            default -> true;
        };
    }
}
