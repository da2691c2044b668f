package io.fetchcache.engine.core;

import io.fetchcache.support.Futures;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** A share of something bounded. Closing it twice is harmless. */
interface Reservation extends AutoCloseable {

    @Override
    void close();

    /**
     * Like {@link Futures#then}, but the reservation is never lost between the two steps: {@code step} takes it over,
     * or it is closed because the result was cancelled first or the step threw.
     */
    static <R extends Reservation, T> CompletableFuture<T> handOver(
            CompletableFuture<R> source, Function<R, CompletableFuture<T>> step) {
        CompletableFuture<T> result = new CompletableFuture<>();
        Futures.whenDone(result, (value, failure) -> source.cancel(false));
        Futures.whenDone(source, (reservation, failure) -> {
            if (failure != null) {
                result.completeExceptionally(failure);
            } else if (result.isDone()) {
                reservation.close();
            } else {
                try {
                    Futures.forward(step.apply(reservation), result);
                } catch (RuntimeException | Error e) {
                    reservation.close();
                    result.completeExceptionally(e);
                }
            }
        });
        return result;
    }
}
