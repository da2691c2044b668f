package io.fetchcache.support;

import io.fetchcache.domain.FetchException;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs asynchronous tasks that have the same key one after another, in the order given. Tasks with different keys do
 * not wait for each other, waiting holds no thread, and a key is forgotten once its tasks have ended. Thread-safe.
 */
public final class KeyedQueue<K> {
    /** The tasks that wait, for each key that has one running. Each gives a future that ends when it has. */
    private final Map<K, Queue<Supplier<CompletableFuture<?>>>> waiting = new HashMap<>();

    /**
     * Starts {@code task} once the key's earlier tasks have ended and their results have been handed over. It runs to
     * its end even if the result is cancelled, so that the next task never overlaps it.
     */
    public <T> CompletableFuture<T> run(K key, Supplier<CompletableFuture<T>> task) {
        CompletableFuture<T> result = new CompletableFuture<>();
        boolean wasIdle;
        synchronized (this) {
            wasIdle = !waiting.containsKey(key);
            waiting.computeIfAbsent(key, unused -> new ArrayDeque<>()).add(() -> start(task, result));
        }
        if (wasIdle) {
            drain(key);
        }
        return result;
    }

    private static <T> CompletableFuture<?> start(Supplier<CompletableFuture<T>> task, CompletableFuture<T> result) {
        return Futures.attempt(task)
                .handle((value, failure) -> failure == null
                        ? result.complete(value)
                        : result.completeExceptionally(FetchException.unwrap(failure)));
    }

    /** A loop, so that a long run of tasks that end at once does not deepen the stack. */
    private void drain(K key) {
        for (var next = poll(key); next != null; next = poll(key)) {
            CompletableFuture<?> running = next.get();
            if (!running.isDone()) {
                Futures.whenDone(running, (value, failure) -> drain(key));
                return;
            }
        }
    }

    private synchronized @Nullable Supplier<CompletableFuture<?>> poll(K key) {
        var next = Objects.requireNonNull(waiting.get(key)).poll();
        if (next == null) {
            waiting.remove(key);
        }
        return next;
    }
}
