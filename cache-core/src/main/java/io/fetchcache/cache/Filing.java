package io.fetchcache.cache;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.cache.Leases.Lease;
import io.fetchcache.cache.Store.Write;
import io.fetchcache.cache.internal.Target;
import io.fetchcache.domain.CacheKey;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.fetchcache.support.Futures;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * What one fetch changes in the store, without undoing a purge or a newer fetch. The {@link WriteOrder} knows of newer
 * fetches on this replica, and the lease of those on others.
 */
final class Filing {
    private static final int UNAUTHORIZED = 401;

    private final Store store;
    private final CacheKey key;
    private final boolean noCache;
    private final WriteOrder.Turn turn;
    private final Lease lease;
    private final Instant fetchBegan;

    Filing(Store store, Target target, WriteOrder.Turn turn, Lease lease, Instant fetchBegan) {
        this.store = store;
        this.key = target.key();
        this.noCache = target.demands().noCache();
        this.turn = turn;
        this.lease = lease;
        this.fetchBegan = fetchBegan;
    }

    /** Stores {@code entry}, unless a purge or a newer fetch has come since this one began. */
    CompletableFuture<Write> keep(Entry entry, Duration keepFor) {
        // No replica can take a lease that it does not know of, so then only the entry shows what has happened. But
        // no_cache is there to replace an entry, which an older fetch may have stored just now.
        CompletableFuture<Boolean> newer =
                lease.equals(Lease.UNSHARED) && !noCache ? anotherHasStored() : store.wasTaken(lease);
        return writeUnless(
                newer.thenCombine(store.purgeToken(key), (late, token) -> late || !token.equals(entry.purgeToken())),
                () -> replaceWith(entry, keepFor));
    }

    /**
     * A page that was deleted or made private must not come back as a stale copy. A fetch that took our lease may yet
     * fail, so it stops the drop only once it has stored something.
     */
    CompletableFuture<Write> dropIfGone(FetchException error) {
        boolean gone = error.reason() == Reason.NOT_FOUND
                || error.reason() == Reason.HTTP_403
                || error.upstreamStatus().orElse(0) == UNAUTHORIZED;
        if (!gone) {
            return completedFuture(Write.SKIPPED);
        }
        return writeUnless(
                Futures.then(store.wasTaken(lease), taken -> taken ? anotherHasStored() : completedFuture(false)),
                () -> store.remove(key));
    }

    private CompletableFuture<Boolean> anotherHasStored() {
        return store.getLatest(key)
                .thenApply(read -> read.entry()
                        .filter(entry -> entry.cachedAt().isAfter(fetchBegan))
                        .isPresent());
    }

    /** A page that has outgrown the item cap takes its older copy with it, which is now known to be wrong. */
    private CompletableFuture<Write> replaceWith(Entry entry, Duration keepFor) {
        return Futures.then(
                store.put(key, entry, keepFor),
                write -> write == Write.TOO_LARGE
                        ? Futures.map(store.remove(key), removed -> write)
                        : completedFuture(write));
    }

    private CompletableFuture<Write> writeUnless(
            CompletableFuture<Boolean> overtaken, Supplier<CompletableFuture<Write>> write) {
        return Futures.then(
                overtaken, late -> late ? completedFuture(Write.SKIPPED) : turn.write(write, Write.SKIPPED));
    }
}
