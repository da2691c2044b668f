package io.fetchcache.cache;

import io.fetchcache.domain.CacheKey;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Where entries are kept. It knows nothing of freshness: that is the caching dispatcher's to decide.
 *
 * <p>Every method is thread-safe and returns without blocking. A future ends promptly, and fails with a
 * {@link BackendException}, which never fails a caller's request.
 */
public interface Backend extends AutoCloseable {
    /** The purge token of a URL that has not been purged lately. */
    String NEVER_PURGED = "";

    /** Its name in metrics, such as {@code memory}. */
    String name();

    /** The entry under {@code key}, unless it has expired, is unreadable or carries an outdated purge token. */
    CompletableFuture<Optional<Entry>> get(CacheKey key);

    /** Like {@link #get}. A backend that reads the purge token anyway hands it over, which saves a miss a round trip. */
    default CompletableFuture<Read> read(CacheKey key) {
        return get(key).thenApply(entry -> new Read(entry, Optional.empty()));
    }

    /**
     * Like {@link #get}, but never from a copy that may lag behind other replicas' writes. The cache calls it before
     * it spends a fetch.
     */
    default CompletableFuture<Optional<Entry>> getLatest(CacheKey key) {
        return get(key);
    }

    /** Keeps {@code entry} for {@code keepFor} at most. Once the future succeeds, the entry can be read back. */
    CompletableFuture<Void> put(CacheKey key, Entry entry, Duration keepFor);

    CompletableFuture<Void> remove(CacheKey key);

    /** The token that the last purge of this key's URL set, or {@link #NEVER_PURGED}. */
    CompletableFuture<String> purgeToken(CacheKey key);

    /**
     * The token for a fetch of a URL that has none. A store that may evict tokens makes one up here, so that losing a
     * token hides the URL's entries and cannot undo a purge.
     *
     * @param keepFor how long the token must last
     */
    default CompletableFuture<String> createPurgeToken(CacheKey key, Duration keepFor) {
        return CompletableFuture.completedFuture(NEVER_PURGED);
    }

    /**
     * Sets a new random token for this key's URL. That hides the URL's entries under every key, and those that fetches
     * now in flight will store.
     *
     * @param keepFor how long the token must last to outlive those entries
     */
    CompletableFuture<Void> purge(CacheKey key, Duration keepFor);

    /** How the replicas that share this backend agree on who fetches. */
    default Leases leases() {
        return Leases.NONE;
    }

    @Override
    default void close() {}

    /** The answer to {@link #read}. */
    record Read(Optional<Entry> entry, Optional<String> purgeToken) {}
}
