package io.fetchcache.cache.fleet;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.cache.Leases;
import io.fetchcache.cache.Leases.Holder;
import io.fetchcache.cache.Leases.Lease;
import io.fetchcache.cache.Leases.LeaseOutcome;
import io.fetchcache.support.Futures;
import io.fetchcache.support.Timer;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/** A lease that this replica has taken. It renews itself until it is ended. Thread-safe. */
final class HeldLease implements Lease {
    /** How long the others wait for a holder that has died. */
    static final Duration LENGTH = Duration.ofMillis(2500);

    private static final Duration RENEW_EVERY = Duration.ofMillis(400);
    private static final Duration OUTCOME_LIFETIME = Duration.ofSeconds(5);

    private final KeyValueStore store;
    private final Timer timer;
    private final String key;
    private final String token;
    private final AtomicBoolean ending = new AtomicBoolean();
    private final CompletableFuture<Void> ended = new CompletableFuture<>();

    /** It never returns to {@code US}: while the lease had lapsed, a newer fetch may have come and gone unseen. */
    private volatile Holder holder = Holder.US;

    /** Whether the fetch has just found the lease its own, so that ending it need not ask again. */
    private volatile boolean justConfirmed;

    HeldLease(KeyValueStore store, Timer timer, String key, String token) {
        this.store = store;
        this.timer = timer;
        this.key = key;
        this.token = token;
    }

    static String outcomeKey(String leaseKey, String token) {
        return leaseKey + ":ended:" + token;
    }

    /** Completes once the store has been told of the end, or could not be. */
    CompletableFuture<Void> ended() {
        return ended.copy();
    }

    @Override
    public CompletableFuture<Holder> holder() {
        return readToken().handle((current, failure) -> {
            justConfirmed = token.equals(current);
            return failure == null || holder == Holder.ANOTHER ? holder : Holder.UNKNOWN;
        });
    }

    @Override
    public CompletableFuture<Void> end(LeaseOutcome outcome) {
        if (ending.compareAndSet(false, true)) {
            CompletableFuture<Void> told = Futures.then(
                    justConfirmed ? completedFuture(token) : readToken(),
                    current -> current.equals(token) ? release(outcome) : completedFuture(null));
            Futures.whenDone(told, (nothing, failure) -> ended.complete(null));
        }
        return ended();
    }

    /** The outcome is written first, since waiters look for it when they see the lease gone. */
    private CompletableFuture<Void> release(LeaseOutcome outcome) {
        CompletableFuture<Void> written = outcome instanceof Leases.Released
                ? completedFuture(null)
                : store.put(outcomeKey(key, token), LeaseOutcomeCodec.write(outcome), OUTCOME_LIFETIME);
        return Futures.then(written, nothing -> {
            synchronized (this) {
                return store.clear(key);
            }
        });
    }

    void renewLater() {
        Futures.whenDone(timer.after(RENEW_EVERY), (due, cancelled) -> {
            justConfirmed = false;
            if (!ending.get() && holder != Holder.ANOTHER) {
                // A failed renewal is not the last, as the store may be back before the fetch ends.
                Futures.whenDone(Futures.then(readToken(), this::renew), (nothing, failure) -> renewLater());
            }
        });
    }

    /** Under the lock, so that a renewal is never sent after the release. */
    private synchronized CompletableFuture<Void> renew(String current) {
        if (ending.get() || holder == Holder.ANOTHER) {
            return completedFuture(null);
        }
        // An empty one ran out during a pause or an outage, and is taken again.
        return current.isEmpty()
                ? store.putIfAbsent(key, token, LENGTH).thenAccept(taken -> {})
                : store.put(key, token, LENGTH);
    }

    private CompletableFuture<String> readToken() {
        return store.get(key).thenApply(current -> {
            if (!current.equals(token) && holder != Holder.ANOTHER) {
                holder = current.isEmpty() ? Holder.UNKNOWN : Holder.ANOTHER;
            }
            return current;
        });
    }
}
