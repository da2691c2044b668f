package io.fetchcache.support;

import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** A share of something bounded, such as connections or memory. Closing gives it back; closing twice is harmless. */
public interface Permit extends AutoCloseable {

    @Override
    void close();

    /**
     * The asynchronous form of try-with-resources: waits for a permit, runs {@code task}, and closes the permit when
     * the task's future ends, before the result does. Cancelling the result ends the wait or cancels the task.
     */
    static <P extends Permit, T> CompletableFuture<T> using(
            CompletableFuture<P> acquiring, Function<? super P, CompletableFuture<T>> task) {
        CompletableFuture<T> result = new CompletableFuture<>();
        Futures.cancelWhenDone(acquiring, result);
        Futures.whenDone(acquiring, (permit, failure) -> {
            if (failure != null) {
                result.completeExceptionally(failure);
            } else if (result.isDone()) {
                permit.close();
            } else {
                Futures.forward(Futures.andFinally(Futures.attempt(() -> task.apply(permit)), permit::close), result);
            }
        });
        return result;
    }
}
