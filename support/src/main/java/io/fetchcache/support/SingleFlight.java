package io.fetchcache.support;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets concurrent callers with the same key share one piece of asynchronous work, called a flight. Thread-safe.
 *
 * <p>A flight belongs to no caller. Each caller gets a future of its own, and the work is cancelled only when the last
 * of those has been. Nothing is remembered: the key is released before anyone hears the result, so a caller who asks
 * again at once starts a new flight. Work is started, and futures are completed, under no lock.
 */
public final class SingleFlight<K, V> {
    /**
     * One caller's share of a flight.
     *
     * @param joined whether another caller had started it
     */
    public record Share<V>(CompletableFuture<V> result, boolean joined) {}

    private final Map<K, Flight> joinable = new HashMap<>();

    /** The result of the key's flight. If there is none, {@code work} is started on this thread. */
    public CompletableFuture<V> run(K key, Supplier<CompletableFuture<V>> work) {
        return join(key, work).result();
    }

    /** Like {@link #run}, and also says whether the flight was already running. */
    public Share<V> join(K key, Supplier<CompletableFuture<V>> work) {
        return share(key, work, flight -> true);
    }

    /** Starts a flight even if one is running. Later callers join the new one; the old one keeps its callers. */
    public Share<V> restart(K key, Supplier<CompletableFuture<V>> work) {
        return share(key, work, flight -> false);
    }

    private Share<V> share(K key, Supplier<CompletableFuture<V>> work, Predicate<Flight> mayJoin) {
        CompletableFuture<V> caller = new CompletableFuture<>();
        Flight flight;
        boolean joined;
        synchronized (this) {
            Flight running = joinable.get(key);
            flight = running != null && mayJoin.test(running) ? running : new Flight(key);
            joined = flight.equals(running);
            joinable.put(key, flight);
            flight.callers.add(caller);
        }
        Futures.whenDone(caller, (value, failure) -> flight.leave(caller));
        if (!joined) {
            Futures.whenDone(flight.result, flight::finish);
            Futures.forward(Futures.attempt(work), flight.result);
        }
        return new Share<>(caller, joined);
    }

    private final class Flight {
        private final K key;
        private final CompletableFuture<V> result = new CompletableFuture<>();
        private final Set<CompletableFuture<V>> callers = new LinkedHashSet<>();

        Flight(K key) {
            this.key = key;
        }

        @SuppressWarnings("CollectionUndefinedEquality") // Identity is what tells callers apart.
        void leave(CompletableFuture<V> caller) {
            synchronized (SingleFlight.this) {
                if (!callers.remove(caller) || !callers.isEmpty()) {
                    return;
                }
                joinable.remove(key, this);
            }
            result.cancel(false);
        }

        void finish(V value, @Nullable Throwable failure) {
            List<CompletableFuture<V>> waiting;
            synchronized (SingleFlight.this) {
                // By key and flight, so that one that was replaced does not release its successor's key.
                joinable.remove(key, this);
                waiting = List.copyOf(callers);
                callers.clear();
            }
            for (CompletableFuture<V> caller : waiting) {
                if (failure == null) {
                    caller.complete(value);
                } else {
                    caller.completeExceptionally(failure);
                }
            }
        }
    }
}
