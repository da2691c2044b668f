package io.fetchcache.support;

import io.fetchcache.domain.FetchException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Chains futures so that cancelling the last cancels whichever step is running. {@link CompletableFuture}'s own
 * methods do not, which would leave a download running after its last caller has gone.
 */
public final class Futures {
    private Futures() {}

    /** Like {@code thenApply}. */
    public static <T, R> CompletableFuture<R> map(CompletableFuture<T> source, Function<? super T, ? extends R> step) {
        CompletableFuture<R> result = source.thenApply(step);
        cancelWhenDone(source, result);
        return result;
    }

    /** Like {@code thenCompose}. */
    public static <T, R> CompletableFuture<R> then(
            CompletableFuture<T> source, Function<? super T, CompletableFuture<R>> step) {
        return branch(source, step, CompletableFuture::failedFuture);
    }

    /** Like {@code exceptionallyCompose}, with the failure {@linkplain FetchException#unwrap unwrapped}. */
    public static <T> CompletableFuture<T> recover(
            CompletableFuture<T> source, Function<Throwable, CompletableFuture<T>> step) {
        return branch(source, CompletableFuture::completedFuture, step);
    }

    /** Goes on with one of two steps, by how {@code source} ends. Neither runs if the result was cancelled first. */
    public static <T, R> CompletableFuture<R> branch(
            CompletableFuture<T> source,
            Function<? super T, CompletableFuture<R>> onValue,
            Function<Throwable, CompletableFuture<R>> onFailure) {
        if (source.isDone() && !source.isCompletedExceptionally()) {
            return attempt(() -> onValue.apply(source.join()));
        }
        CompletableFuture<R> result = new CompletableFuture<>();
        cancelWhenDone(source, result);
        whenDone(source, (value, failure) -> {
            if (!result.isDone()) {
                forward(attempt(() -> failure == null ? onValue.apply(value) : onFailure.apply(failure)), result);
            }
        });
        return result;
    }

    /** {@code work}, unless {@code limit} passes first: then the result fails and the work is cancelled. */
    public static <T> CompletableFuture<T> within(
            Duration limit, Timer timer, CompletableFuture<T> work, Supplier<? extends RuntimeException> timeout) {
        if (work.isDone()) {
            return work;
        }
        CompletableFuture<T> result = new CompletableFuture<>();
        forward(work, result);
        failAfter(limit, timer, result, timeout);
        return result;
    }

    /**
     * Fails {@code future} itself if it has not ended within {@code limit}. Use it in place of {@link #within} for the
     * future of a {@link Permit}, where a value that comes too late must not be dropped unseen.
     */
    public static void failAfter(
            Duration limit, Timer timer, CompletableFuture<?> future, Supplier<? extends RuntimeException> timeout) {
        if (future.isDone()) {
            return;
        }
        CompletableFuture<Void> alarm = timer.after(limit);
        cancelWhenDone(alarm, future);
        whenDone(alarm, (nothing, cancelled) -> {
            if (cancelled == null) {
                future.completeExceptionally(timeout.get());
            }
        });
    }

    /** The values of all {@code sources} in their order, once each has ended. It fails if any of them did. */
    public static <T> CompletableFuture<List<T>> all(List<CompletableFuture<T>> sources) {
        CompletableFuture<List<T>> result = CompletableFuture.allOf(sources.toArray(CompletableFuture<?>[]::new))
                .thenApply(
                        ended -> sources.stream().map(CompletableFuture::join).toList());
        sources.forEach(source -> cancelWhenDone(source, result));
        return result;
    }

    /** Starts {@code work}, and turns an exception that it throws into a failed future. */
    public static <T> CompletableFuture<T> attempt(Supplier<CompletableFuture<T>> work) {
        try {
            return work.get();
        } catch (RuntimeException | Error e) {
            // An Error too: inside a callback nobody would see it, and the caller would wait for ever.
            return CompletableFuture.failedFuture(e);
        }
    }

    /** Runs {@code cleanup} when {@code work} has ended in any way, and before the result ends as the work did. */
    public static <T> CompletableFuture<T> andFinally(CompletableFuture<T> work, Runnable cleanup) {
        CompletableFuture<T> result = new CompletableFuture<>();
        cancelWhenDone(work, result);
        whenDone(work, (value, failure) -> {
            try {
                cleanup.run();
            } finally {
                forward(work, result);
            }
        });
        return result;
    }

    /** Ends {@code result} as {@code work} ends. If the result ends first, the work is cancelled. */
    public static <T> void forward(CompletableFuture<? extends T> work, CompletableFuture<T> result) {
        whenDone(work, (value, failure) -> {
            if (failure == null) {
                result.complete(value);
            } else {
                result.completeExceptionally(failure);
            }
        });
        cancelWhenDone(work, result);
    }

    /**
     * Runs {@code action} with the value, or with the unwrapped failure. Anything that the action throws is a bug, and
     * goes to the thread's handler for uncaught exceptions, since a future would hide it.
     */
    @SuppressWarnings("FutureReturnValueIgnored") // The derived future only repeats the outcome that the action sees.
    public static <T> void whenDone(CompletableFuture<T> future, BiConsumer<? super T, @Nullable Throwable> action) {
        future.handle((value, failure) -> {
            try {
                action.accept(value, failure == null ? null : FetchException.unwrap(failure));
            } catch (RuntimeException | Error bug) {
                Thread thread = Thread.currentThread();
                thread.getUncaughtExceptionHandler().uncaughtException(thread, bug);
            }
            return null;
        });
    }

    /** Cancels {@code work} if it is still running when {@code result} ends. */
    public static void cancelWhenDone(CompletableFuture<?> work, CompletableFuture<?> result) {
        if (!work.isDone()) {
            whenDone(result, (value, failure) -> {
                if (!work.isDone()) {
                    work.cancel(false);
                }
            });
        }
    }
}
