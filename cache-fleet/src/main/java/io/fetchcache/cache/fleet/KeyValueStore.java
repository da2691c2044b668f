package io.fetchcache.cache.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/**
 * A store that replicas share. Each value expires by the store's clock, so that no replica's clock decides when a
 * lease or a hold ends.
 *
 * <p>Methods are thread-safe and do not block, and calls for one key take effect in the order they were made. A future
 * ends promptly, and fails with a {@link io.fetchcache.cache.BackendException}.
 */
public interface KeyValueStore {
    /**
     * The value, which is empty if there is none.
     *
     * @param maxBytes how large it may be, so that the store can allow time for it
     */
    CompletableFuture<byte[]> getBytes(String key, long maxBytes);

    CompletableFuture<Void> putBytes(String key, byte[] value, Duration lifetime);

    /** Whether the value was written. Of several replicas that try at once, one succeeds. */
    CompletableFuture<Boolean> putIfAbsent(String key, String value, Duration lifetime);

    /** This store, for writing values that belong to {@code url}. A store that can list what it holds notes the URL. */
    default KeyValueStore about(String url) {
        return this;
    }

    /** A short text, or the empty string if there is none. */
    default CompletableFuture<String> get(String key) {
        return getBytes(key, 0).thenApply(value -> new String(value, UTF_8));
    }

    default CompletableFuture<Void> put(String key, String value, Duration lifetime) {
        return putBytes(key, value.getBytes(UTF_8), lifetime);
    }

    /** Overwrites the value with an empty one that expires at once, so that no right to delete is needed. */
    default CompletableFuture<Void> clear(String key) {
        return put(key, "", Duration.ofMillis(1));
    }
}
