package io.fetchcache.backend.redis;

import io.fetchcache.support.Futures;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/** Runs a few asynchronous tasks at a time, in the order given. Waiting holds no thread. Thread-safe. */
final class Turns {
    private final Queue<Runnable> waiting = new ArrayDeque<>();
    private final Executor executor;
    private int free;

    /** @param executor starts the tasks that had to wait, so that a run of quick ones does not deepen the stack */
    Turns(int atOnce, Executor executor) {
        this.free = atOnce;
        this.executor = executor;
    }

    /** A task runs to its end even if its caller cancels. */
    <T> CompletableFuture<T> run(Supplier<CompletableFuture<T>> task) {
        CompletableFuture<T> result = new CompletableFuture<>();
        Futures.whenDone(result, (value, failure) -> passOn());
        Runnable start = () -> Futures.forward(Futures.attempt(task), result);
        if (takeOrQueue(start)) {
            start.run();
        }
        return result.copy();
    }

    private synchronized boolean takeOrQueue(Runnable start) {
        if (free == 0) {
            waiting.add(start);
            return false;
        }
        free--;
        return true;
    }

    private void passOn() {
        Runnable next;
        synchronized (this) {
            next = waiting.poll();
            if (next == null) {
                free++;
                return;
            }
        }
        executor.execute(next);
    }
}
