package io.fetchcache.engine.core;

import io.fetchcache.support.Futures;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/**
 * The future of work on a pool. Cancelling it before the work starts ends it at once. Cancelling it later asks the work
 * to stop, and the future ends only when the work has, so that the work's memory is not given out while in use.
 *
 * <p>The thread is never interrupted. A library that is interrupted while it loads, as Tika may be in the first
 * conversion, can be left unusable for the life of the process.
 */
final class StoppableTask<T> extends CompletableFuture<T> {
    private volatile boolean stopRequested;
    private boolean started;

    /** Runs {@code work}, which is given the way to ask whether it should stop. */
    static <T> CompletableFuture<T> start(Function<BooleanSupplier, T> work, Executor pool) {
        StoppableTask<T> task = new StoppableTask<>();
        try {
            pool.execute(() -> task.run(work));
        } catch (RejectedExecutionException e) {
            task.completeExceptionally(Failures.closed());
        }
        return task;
    }

    private void run(Function<BooleanSupplier, T> work) {
        synchronized (this) {
            if (stopRequested) {
                return;
            }
            started = true;
        }
        Futures.forward(Futures.attempt(() -> completedFuture(work.apply(() -> stopRequested))), this);
    }

    @Override
    public boolean cancel(boolean ignored) {
        synchronized (this) {
            stopRequested = true;
            if (started) {
                return false;
            }
        }
        return super.cancel(false);
    }
}
