package io.fetchcache.engine.threads.hackernews;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.domain.FetchException;
import io.fetchcache.support.Futures;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;

/** How a request to one of the two APIs ended: with a value or with a failure. */
record Attempt<T>(Optional<T> value, Optional<FetchException> failure) {

    /** Goes on when both have ended, however they did. Cancelling the result cancels them. */
    static <A, B, R> CompletableFuture<R> both(
            CompletableFuture<A> first,
            CompletableFuture<B> second,
            BiFunction<Attempt<A>, Attempt<B>, CompletableFuture<R>> next) {
        CompletableFuture<R> result = Futures.then(of(first), a -> Futures.then(of(second), b -> next.apply(a, b)));
        Futures.whenDone(result, (value, failure) -> second.cancel(false));
        return result;
    }

    T orElse(T other) {
        return value.orElse(other);
    }

    private static <T> CompletableFuture<Attempt<T>> of(CompletableFuture<T> request) {
        return Futures.branch(
                request,
                value -> completedFuture(new Attempt<>(Optional.of(value), Optional.empty())),
                cause -> completedFuture(new Attempt<>(Optional.empty(), Optional.of(FetchException.from(cause)))));
    }
}
