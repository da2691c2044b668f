package io.fetchcache.cache.fleet;

import io.fetchcache.domain.CacheKey;
import io.fetchcache.support.Futures;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;

/** Lets concurrent readers of one key share one read of a store. Thread-safe; a reader who cancels harms no other. */
public final class SharedReads<V> {
    private final Map<CacheKey, CompletableFuture<V>> running = new ConcurrentHashMap<>();

    /** One read of the store. */
    @FunctionalInterface
    public interface Read<V> {
        /** {@code isCurrent} turns false once a write or a later read may have outdated this one's result. */
        CompletableFuture<V> start(CacheKey key, BooleanSupplier isCurrent);
    }

    /** The result of the read that is running, or else of a new one. */
    public CompletableFuture<V> join(CacheKey key, Read<V> read) {
        CompletableFuture<V> result = new CompletableFuture<>();
        CompletableFuture<V> earlier = running.putIfAbsent(key, result);
        return earlier == null ? run(key, read, result) : earlier.copy();
    }

    /** The result of a new read, which later readers join in place of any that is running. */
    public CompletableFuture<V> restart(CacheKey key, Read<V> read) {
        CompletableFuture<V> result = new CompletableFuture<>();
        running.put(key, result);
        return run(key, read, result);
    }

    /** Keeps later readers from joining a read that began before a write. */
    public void outdate(CacheKey key) {
        running.remove(key);
    }

    /** {@link #outdate} for every key of this key's URL. */
    public void outdateUrl(CacheKey key) {
        running.keySet().removeIf(other -> other.url().equals(key.url()));
    }

    private CompletableFuture<V> run(CacheKey key, Read<V> read, CompletableFuture<V> result) {
        CompletableFuture<V> work = Futures.attempt(() -> read.start(key, () -> running.get(key) == result));
        // Released before any reader hears, so that one who asks again at once starts a new read.
        Futures.forward(work.whenComplete((value, failure) -> running.remove(key, result)), result);
        return result.copy();
    }
}
