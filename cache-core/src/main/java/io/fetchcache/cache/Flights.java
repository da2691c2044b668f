package io.fetchcache.cache;

import static java.util.concurrent.CompletableFuture.failedFuture;

import io.fetchcache.cache.internal.LimitErrors;
import io.fetchcache.support.Futures;
import io.fetchcache.support.SingleFlight;
import io.fetchcache.support.Timer;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** The fetches that callers share, bounded in number and in time. Thread-safe. */
final class Flights<K, V> {
    private final SingleFlight<K, V> shared = new SingleFlight<>();
    private final Set<CompletableFuture<V>> running = new HashSet<>();
    private final int limit;
    private final Duration deadline;
    private final Timer timer;
    private boolean closed;

    Flights(int limit, Duration deadline, Timer timer) {
        this.limit = limit;
        this.deadline = deadline;
        this.timer = timer;
    }

    /** Joins the key's flight, or starts one. */
    SingleFlight.Share<V> join(K key, Supplier<CompletableFuture<V>> fetch) {
        return shared.join(key, () -> runAlone(fetch));
    }

    /** Starts a flight that later callers join in place of any older one. */
    SingleFlight.Share<V> restart(K key, Supplier<CompletableFuture<V>> fetch) {
        return shared.restart(key, () -> runAlone(fetch));
    }

    /** Starts a flight that nobody can join. */
    @SuppressWarnings("CollectionUndefinedEquality") // Identity is what tells flights apart.
    CompletableFuture<V> runAlone(Supplier<CompletableFuture<V>> fetch) {
        CompletableFuture<V> flight = new CompletableFuture<>();
        synchronized (this) {
            if (closed || running.size() >= limit) {
                return failedFuture(
                        closed ? LimitErrors.shuttingDown() : LimitErrors.full(limit + " fetches are in flight"));
            }
            running.add(flight);
        }
        Futures.forward(
                Futures.within(deadline, timer, Futures.attempt(fetch), () -> LimitErrors.late(deadline)), flight);
        return Futures.andFinally(flight, () -> {
            synchronized (this) {
                running.remove(flight);
            }
        });
    }

    /** Fails all callers, cancels their fetches and refuses new ones. */
    void close() {
        List<CompletableFuture<V>> toFail;
        synchronized (this) {
            closed = true;
            toFail = List.copyOf(running);
        }
        toFail.forEach(flight -> flight.completeExceptionally(LimitErrors.shuttingDown()));
    }
}
