package io.fetchcache.engine.threads.reddit;

import io.fetchcache.support.Futures;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs asynchronous calls one after the other, in order of arrival. Thread-safe. */
final class OneAtATime {
    private final Queue<Supplier<CompletableFuture<?>>> waiting = new ArrayDeque<>();
    private boolean busy;

    /** Starts {@code call} when all earlier ones have ended. If the result is cancelled first, it never starts. */
    <T> CompletableFuture<T> run(Supplier<CompletableFuture<T>> call) {
        CompletableFuture<T> result = new CompletableFuture<>();
        boolean wasIdle = enqueue(() -> {
            if (!result.isDone()) {
                Futures.forward(Futures.attempt(call), result);
            }
            return result;
        });
        if (wasIdle) {
            drain();
        }
        return result;
    }

    private void drain() {
        for (Supplier<CompletableFuture<?>> next = dequeue(); next != null; next = dequeue()) {
            CompletableFuture<?> running = next.get();
            if (!running.isDone()) {
                Futures.whenDone(running, (value, failure) -> drain());
                return;
            }
        }
    }

    private synchronized boolean enqueue(Supplier<CompletableFuture<?>> start) {
        waiting.add(start);
        boolean wasIdle = !busy;
        busy = true;
        return wasIdle;
    }

    private synchronized @Nullable Supplier<CompletableFuture<?>> dequeue() {
        busy = !waiting.isEmpty();
        return waiting.poll();
    }
}
