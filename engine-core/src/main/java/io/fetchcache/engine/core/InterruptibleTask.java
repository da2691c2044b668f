package io.fetchcache.engine.core;

import io.fetchcache.support.Futures;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The future of work on a pool. Cancelling it before the work starts ends it at once. Cancelling it later interrupts
 * the work, and the future ends only when the work has, so that the work's memory is not given out while in use.
 */
final class InterruptibleTask<T> extends CompletableFuture<T> {
    private boolean cancelled;
    private @Nullable Thread worker;

    static <T> CompletableFuture<T> start(Supplier<T> work, Executor pool) {
        InterruptibleTask<T> task = new InterruptibleTask<>();
        try {
            pool.execute(() -> task.run(work));
        } catch (RejectedExecutionException e) {
            task.completeExceptionally(Failures.closed());
        }
        return task;
    }

    private void run(Supplier<T> work) {
        synchronized (this) {
            if (cancelled) {
                return;
            }
            worker = Thread.currentThread();
        }
        CompletableFuture<T> outcome = Futures.attempt(() -> completedFuture(work.get()));
        synchronized (this) {
            worker = null;
            // An interrupt that was meant for the work must not reach the callbacks that run next.
            Thread.interrupted();
        }
        Futures.forward(outcome, this);
    }

    @Override
    public boolean cancel(boolean ignored) {
        synchronized (this) {
            cancelled = true;
            if (worker != null) {
                worker.interrupt();
                return false;
            }
        }
        return super.cancel(false);
    }
}
