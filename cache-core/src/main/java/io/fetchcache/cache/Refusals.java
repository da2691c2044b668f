package io.fetchcache.cache;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import java.time.Duration;

/** The errors for work that this process does not take on, or gives up. */
final class Refusals {
    private static final Duration RETRY_AFTER = Duration.ofSeconds(1);

    private Refusals() {}

    static FetchException full(String state) {
        return overloaded(state + ", which is the limit. Try again in a moment.");
    }

    static FetchException shuttingDown() {
        return overloaded("This server is shutting down. Try again in a moment.");
    }

    static FetchException late(Duration deadline) {
        return new FetchException(
                Reason.TIMEOUT, "The fetch did not end within " + Durations.inWords(deadline) + ". Try again later.");
    }

    private static FetchException overloaded(String message) {
        return new FetchException(Reason.OVERLOADED, message).withRetryAfter(RETRY_AFTER);
    }
}
