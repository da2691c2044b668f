package io.fetchcache.cache.fleet;

import io.fetchcache.domain.CacheKey;
import io.fetchcache.support.Futures;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * Runs the writes of one key one after another, so that one from the {@link Backlog} cannot land on top of a newer one.
 * Thread-safe; a write runs to its end even if its caller cancels.
 */
final class WriteQueue {
    private final Map<CacheKey, CompletableFuture<Void>> last = new ConcurrentHashMap<>();

    CompletableFuture<Void> run(CacheKey key, Supplier<CompletableFuture<Void>> write) {
        CompletableFuture<Void> done = new CompletableFuture<>();
        CompletableFuture<Void> before = last.put(key, done);
        Futures.whenDone(done, (nothing, failure) -> last.remove(key, done));
        if (before == null) {
            Futures.forward(Futures.attempt(write), done);
        } else {
            Futures.whenDone(before, (nothing, failure) -> Futures.forward(Futures.attempt(write), done));
        }
        return done.copy();
    }
}
