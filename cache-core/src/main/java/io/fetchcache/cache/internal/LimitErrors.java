package io.fetchcache.cache.internal;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import java.time.Duration;

/** The errors for work that this process does not take on, or gives up. */
public final class LimitErrors {
    private static final Duration RETRY_AFTER = Duration.ofSeconds(1);

    private LimitErrors() {}

    public static FetchException full(String state) {
        return overloaded(state + ", which is the limit. Try again in a moment.");
    }

    public static FetchException shuttingDown() {
        return overloaded("This server is shutting down. Try again in a moment.");
    }

    public static FetchException late(Duration deadline) {
        return new FetchException(
                Reason.TIMEOUT, "The fetch did not end within " + Durations.inWords(deadline) + ". Try again later.");
    }

    private static FetchException overloaded(String message) {
        return new FetchException(Reason.OVERLOADED, message).withRetryAfter(RETRY_AFTER);
    }
}
