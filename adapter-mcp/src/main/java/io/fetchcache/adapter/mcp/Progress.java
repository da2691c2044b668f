package io.fetchcache.adapter.mcp;

import io.fetchcache.support.Futures;
import io.fetchcache.support.Timer;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Tells a client that a long call is still running, so that it does not give up on it. A fetch cannot know how far it
 * has come, so the progress is the number of seconds that have passed. Each step is asked for after the one before.
 */
final class Progress {
    static final Duration INTERVAL = Duration.ofSeconds(3);

    private final Object token;
    private final Timer timer;
    private final CompletableFuture<?> call;
    private volatile long seconds;

    private Progress(Object token, Timer timer, CompletableFuture<?> call) {
        this.token = token;
        this.timer = timer;
        this.call = call;
    }

    /** The progress of {@code call}, if it is still running and its request asked for progress. */
    static Optional<Progress> of(Message request, Timer timer, CompletableFuture<?> call) {
        Object token = request.meta().get("progressToken");
        return (token instanceof String || token instanceof Number) && !call.isDone()
                ? Optional.of(new Progress(token, timer, call))
                : Optional.empty();
    }

    /** The next notification, after the interval, or nothing as soon as the call has ended. */
    CompletableFuture<Optional<Object>> next() {
        CompletableFuture<Void> interval = timer.after(INTERVAL);
        Futures.cancelWhenDone(interval, call);
        return interval.handle((nothing, cancelled) -> call.isDone() ? Optional.empty() : Optional.of(notification()));
    }

    private Object notification() {
        long elapsed = seconds + INTERVAL.toSeconds();
        seconds = elapsed;
        Map<String, Object> params = Map.of(
                "progressToken", token, "progress", elapsed, "message", "Still working after " + elapsed + " seconds.");
        return Map.of("jsonrpc", "2.0", "method", "notifications/progress", "params", params);
    }
}
