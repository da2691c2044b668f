package io.fetchcache.support;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Waits without holding a thread. It is injected beside a clock, so that tests decide when time passes. */
@FunctionalInterface
public interface Timer {

    /** Real time. What follows its futures runs on one thread for the whole process, and must not block. */
    Timer SYSTEM =
            delay -> new CompletableFuture<Void>().completeOnTimeout(null, delay.toNanos(), TimeUnit.NANOSECONDS);

    /** A future that completes after {@code delay}. Cancelling it frees the timer at once. */
    CompletableFuture<Void> after(Duration delay);
}
