package io.fetchcache.cache;

import io.fetchcache.domain.CacheKey;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Stands in for the backend where storing is off, so that those requests take the same path as all others. */
enum NoBackend implements Backend {
    NONE;

    @Override
    public CompletableFuture<Optional<Entry>> get(CacheKey key) {
        return CompletableFuture.completedFuture(Optional.empty());
    }

    @Override
    public CompletableFuture<Void> put(CacheKey key, Entry entry, Duration keepFor) {
        return CompletableFuture.failedFuture(new BackendException.TooLarge("Storing is off."));
    }

    @Override
    public CompletableFuture<Void> remove(CacheKey key) {
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public CompletableFuture<String> purgeToken(CacheKey key) {
        return CompletableFuture.completedFuture(NEVER_PURGED);
    }

    @Override
    public CompletableFuture<Void> purge(CacheKey key, Duration keepFor) {
        return CompletableFuture.completedFuture(null);
    }
}
