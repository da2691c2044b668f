package io.fetchcache.engine.threads.common;

import io.fetchcache.support.Futures;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Repeats an asynchronous step. Chaining one future on the next would nest as deep as there are steps. */
public final class Loop {
    private final Supplier<CompletableFuture<Boolean>> step;
    private final CompletableFuture<Void> done = new CompletableFuture<>();
    private volatile CompletableFuture<?> running = done;

    private Loop(Supplier<CompletableFuture<Boolean>> step) {
        this.step = step;
    }

    /**
     * Runs {@code step}, one call after the other, until it answers false or fails. Cancelling the result cancels the
     * running step and starts no other.
     */
    public static CompletableFuture<Void> whileTrue(Supplier<CompletableFuture<Boolean>> step) {
        Loop loop = new Loop(step);
        Futures.whenDone(loop.done, (nothing, failure) -> loop.cancelStep());
        loop.run();
        return loop.done;
    }

    private void run() {
        while (!done.isDone()) {
            CompletableFuture<Boolean> again = Futures.attempt(step);
            running = again;
            if (done.isDone()) {
                cancelStep();
            } else if (!again.isDone() || again.isCompletedExceptionally() || !again.join()) {
                Futures.whenDone(again, (goOn, failure) -> {
                    if (failure != null) {
                        done.completeExceptionally(failure);
                    } else if (goOn) {
                        run();
                    } else {
                        done.complete(null);
                    }
                });
                return;
            }
        }
    }

    private void cancelStep() {
        running.cancel(false);
    }
}
