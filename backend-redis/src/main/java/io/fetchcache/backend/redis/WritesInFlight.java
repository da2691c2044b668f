package io.fetchcache.backend.redis;

import io.fetchcache.cache.BackendException;
import io.fetchcache.support.ByteAllowance;
import io.fetchcache.support.Futures;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * Bounds the text that is on its way to Redis. Pages can arrive faster than they compress, and no other budget covers
 * one that has been converted and not yet stored. Thread-safe.
 */
final class WritesInFlight {
    private final ByteAllowance allowance;

    WritesInFlight(long capacity) {
        allowance = new ByteAllowance(capacity);
    }

    /** Runs {@code write} if there is room or no other is running, and otherwise fails at once as unavailable. */
    CompletableFuture<Void> run(long bytes, Supplier<CompletableFuture<Void>> write) {
        if (!allowance.tryTake(bytes)) {
            return CompletableFuture.failedFuture(
                    new BackendException.Unavailable("Too many documents are waiting to be written to Redis.", null));
        }
        // The caller gets a copy: cancelling it must not free room that the queued write still takes.
        return Futures.attempt(write)
                .whenComplete((nothing, failure) -> allowance.giveBack(bytes))
                .copy();
    }
}
