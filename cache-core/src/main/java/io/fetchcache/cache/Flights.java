package io.fetchcache.cache;

import io.fetchcache.cache.internal.Coalescer;
import io.fetchcache.cache.internal.Refusals;
import io.fetchcache.domain.FetchException;
import io.fetchcache.support.Futures;
import io.fetchcache.support.Timer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Fetches that callers share, bounded in number and in time. A flight belongs to no caller: each gets a future of its
 * own, and the fetch is cancelled when the last of those is.
 */
final class Flights<K, V> {
    /** One caller's place on a flight. */
    record Seat<V>(CompletableFuture<V> result, boolean joined) {}

    private final Coalescer<K, CompletableFuture<V>, CompletableFuture<V>> flights =
            new Coalescer<>(flight -> !flight.isDone());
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
    Seat<V> join(K key, Supplier<CompletableFuture<V>> fetch) {
        return board(key, key, fetch);
    }

    /** Starts a flight that later callers join in place of any older one. Without a key, nobody joins it. */
    Seat<V> start(@Nullable K key, Supplier<CompletableFuture<V>> fetch) {
        return board(null, key, fetch);
    }

    /** Fails all callers, cancels their fetches and refuses new ones. */
    void close() {
        List<CompletableFuture<V>> running;
        synchronized (this) {
            closed = true;
            running = flights.groups().stream().map(group -> group.work()).toList();
        }
        running.forEach(flight -> flight.completeExceptionally(Refusals.shuttingDown()));
    }

    private Seat<V> board(@Nullable K toJoin, @Nullable K toOpen, Supplier<CompletableFuture<V>> fetch) {
        CompletableFuture<V> seat = new CompletableFuture<>();
        Coalescer<K, CompletableFuture<V>, CompletableFuture<V>>.Group group;
        boolean joined;
        synchronized (this) {
            var running = Optional.ofNullable(toJoin).flatMap(flights::find);
            joined = running.isPresent();
            if (closed || (!joined && flights.size() >= limit)) {
                FetchException refusal =
                        closed ? Refusals.shuttingDown() : Refusals.full(limit + " fetches are in flight");
                return new Seat<>(CompletableFuture.failedFuture(refusal), false);
            }
            group = running.orElseGet(() -> flights.open(toOpen, new CompletableFuture<>()));
            group.add(seat);
        }
        Futures.whenDone(seat, (value, failure) -> leave(group, seat));
        if (!joined) {
            Futures.whenDone(group.work(), (value, failure) -> land(group, value, failure));
            Futures.forward(
                    Futures.within(deadline, timer, Futures.attempt(fetch), () -> Refusals.late(deadline)),
                    group.work());
        }
        return new Seat<>(seat, joined);
    }

    private void leave(
            Coalescer<K, CompletableFuture<V>, CompletableFuture<V>>.Group group, CompletableFuture<V> seat) {
        boolean last;
        synchronized (this) {
            last = group.leave(seat);
        }
        if (last) {
            group.work().cancel(false);
        }
    }

    /** The key is released before anyone is told, so that a caller who asks again at once gets a new fetch. */
    private void land(
            Coalescer<K, CompletableFuture<V>, CompletableFuture<V>>.Group group,
            V value,
            @Nullable Throwable failure) {
        List<CompletableFuture<V>> seats;
        synchronized (this) {
            seats = group.end();
        }
        if (failure == null) {
            seats.forEach(seat -> seat.complete(value));
        } else {
            FetchException shared = FetchException.from(failure);
            seats.forEach(seat -> seat.completeExceptionally(shared));
        }
    }
}
