package io.fetchcache.engine.threads.reddit;

import io.fetchcache.support.Futures;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The app's bearer token. However many fetches need a new one, Reddit is asked once. Thread-safe. */
final class Tokens {
    /** A token is given up this long before its end, so that it cannot expire on the way. */
    private static final Duration MARGIN = Duration.ofSeconds(30);

    /** Not a record, whose {@code toString} would show the secret. */
    static final class Token {
        final String value;
        private final Instant expiry;

        Token(String value, Instant expiry) {
            this.value = value;
            this.expiry = expiry;
        }
    }

    private final Supplier<CompletableFuture<Token>> request;
    private final InstantSource clock;
    private @Nullable CompletableFuture<Token> current;

    Tokens(Supplier<CompletableFuture<Token>> request, InstantSource clock) {
        this.request = request;
        this.clock = clock;
    }

    /** A token that is thought to be good. Cancelling the future does not harm others who wait for the same one. */
    CompletableFuture<Token> get() {
        CompletableFuture<Token> refresh = new CompletableFuture<>();
        synchronized (this) {
            if (current != null && (!current.isDone() || isGood(current))) {
                return current.copy();
            }
            current = refresh;
        }
        Futures.forward(Futures.attempt(request), refresh);
        return refresh.copy();
    }

    /** A token in place of one that Reddit refused. It is new, unless another fetch has replaced that one already. */
    CompletableFuture<Token> replace(Token refused) {
        synchronized (this) {
            if (current != null && current.isDone() && isGood(current) && refused.equals(current.join())) {
                current = null;
            }
        }
        return get();
    }

    private boolean isGood(CompletableFuture<Token> done) {
        return !done.isCompletedExceptionally() && clock.instant().plus(MARGIN).isBefore(done.join().expiry);
    }
}
