package io.fetchcache.bench.agents;

import java.time.Duration;

/** The time since it was made. */
public final class Stopwatch {
    private final long start = System.nanoTime();

    public Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - start);
    }
}
