package io.fetchcache.cache.fleet;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/**
 * Short texts that replicas leave for each other. Each expires by the store's clock, so that no replica's clock
 * decides when a lease or a hold ends.
 *
 * <p>Methods are thread-safe and do not block, and calls for one key take effect in the order they were made. A future
 * ends promptly, and fails with a {@link io.fetchcache.cache.BackendException}.
 */
public interface Notes {
    /** The note, or the empty string if there is none. */
    CompletableFuture<String> get(String key);

    CompletableFuture<Void> put(String key, String note, Duration lifetime);

    /** Whether the note was written. Of several replicas that try at once, one succeeds. */
    CompletableFuture<Boolean> putIfAbsent(String key, String note, Duration lifetime);

    /** Overwrites the note with an empty one that expires at once, so that no right to delete is needed. */
    default CompletableFuture<Void> clear(String key) {
        return put(key, "", Duration.ofMillis(1));
    }
}
