package io.fetchcache.cache.fleet;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.cache.Leases.Ending;
import io.fetchcache.cache.Leases.Lease;
import io.fetchcache.support.Futures;
import io.fetchcache.support.Timer;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/** A lease that this replica has taken. It renews itself until it is ended. */
final class HeldLease implements Lease {
    /** How long the others wait for a holder that has died. */
    static final Duration LENGTH = Duration.ofMillis(2500);

    private static final Duration RENEW_EVERY = Duration.ofMillis(400);
    private static final Duration ENDING_LIFETIME = Duration.ofSeconds(5);
    private static final Duration LONGER_THAN_ANY_FETCH = Duration.ofMinutes(10);

    private final Notes notes;
    private final Timer timer;
    private final LeaseKeys keys;
    private final String token;
    private final AtomicBoolean ending = new AtomicBoolean();
    private final CompletableFuture<Void> ended = new CompletableFuture<>();

    HeldLease(Notes notes, Timer timer, LeaseKeys keys, String token) {
        this.notes = notes;
        this.timer = timer;
        this.keys = keys;
        this.token = token;
    }

    /** Tells older fetches that they are overtaken, and starts renewing. */
    CompletableFuture<Void> begin() {
        renewLater();
        return notes.put(keys.newest(), token, LONGER_THAN_ANY_FETCH);
    }

    /** Completes once the store has been told of the end, or could not be. */
    CompletableFuture<Void> ended() {
        return ended.copy();
    }

    @Override
    public CompletableFuture<Boolean> wasTaken() {
        return notes.get(keys.newest())
                .handle((newest, failure) -> failure == null && !newest.isEmpty() && !newest.equals(token));
    }

    @Override
    public CompletableFuture<Void> end(Ending how) {
        if (ending.compareAndSet(false, true)) {
            CompletableFuture<Void> told = Futures.then(
                    notes.get(keys.holder()), holder -> holder.equals(token) ? release(how) : completedFuture(null));
            Futures.whenDone(told, (nothing, failure) -> ended.complete(null));
        }
        return ended();
    }

    /** The ending is written first, since waiters look for it when they see the lease gone. */
    private CompletableFuture<Void> release(Ending how) {
        return Futures.then(notes.put(keys.endingOf(token), Endings.write(how), ENDING_LIFETIME), nothing -> {
            synchronized (this) {
                return notes.clear(keys.holder());
            }
        });
    }

    private void renewLater() {
        Futures.whenDone(timer.after(RENEW_EVERY), (due, cancelled) -> {
            if (!ending.get()) {
                // A failed renewal is not the last, as the store may be back before the fetch ends.
                Futures.whenDone(
                        Futures.then(notes.get(keys.holder()), this::renew), (nothing, failure) -> renewLater());
            }
        });
    }

    private CompletableFuture<Void> renew(String holder) {
        if (holder.isEmpty()) {
            // It ran out during a pause or an outage. It is taken again, unless a newer fetch has begun.
            return Futures.then(
                    wasTaken(),
                    taken -> taken
                            ? completedFuture(null)
                            : unlessEnding(() -> notes.putIfAbsent(keys.holder(), token, LENGTH)));
        }
        return holder.equals(token)
                ? unlessEnding(() -> notes.put(keys.holder(), token, LENGTH))
                : completedFuture(null);
    }

    /** Under the lock, so that a renewal is never sent after the release. */
    private synchronized CompletableFuture<Void> unlessEnding(Supplier<CompletableFuture<?>> write) {
        return ending.get() ? completedFuture(null) : write.get().thenAccept(written -> {});
    }
}
