package io.fetchcache.domain;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/**
 * The spacing and holds of hosts, as a fleet shares them. Each replica also keeps its own, so a gate only adds
 * restraint: one that cannot reach its store answers {@link Turn.Go}. Its futures never fail and end promptly.
 */
public interface HostGate {

    /** The gate of a replica that has no fleet. */
    HostGate OPEN = new HostGate() {
        @Override
        public CompletableFuture<Turn> tryTurn(String host, Duration spacing) {
            return CompletableFuture.completedFuture(new Turn.Go());
        }

        @Override
        public CompletableFuture<Void> hold(String host, Duration length) {
            return CompletableFuture.completedFuture(null);
        }
    };

    /** Takes the host's next turn if it is free, which keeps the whole fleet out for {@code spacing}. */
    CompletableFuture<Turn> tryTurn(String host, Duration spacing);

    /** Keeps the whole fleet away from the host for {@code length}. A longer hold in force stays. */
    CompletableFuture<Void> hold(String host, Duration length);

    /** The answer to {@link #tryTurn}. */
    sealed interface Turn {
        /** Send the request now. */
        record Go() implements Turn {}

        /** Another request was sent too recently. Ask again after {@code pause}. */
        record TooSoon(Duration pause) implements Turn {}

        /** The host told a replica to stay away, for about {@code remaining} more. */
        record Held(Duration remaining) implements Turn {}
    }
}
