package io.fetchcache.engine.threads.reddit;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.fetchcache.support.Futures;
import io.fetchcache.support.Timer;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;

/** The operator's limit on this process's requests to Reddit in any rolling window. Thread-safe. */
final class Quota {
    private final int requests;
    private final Duration window;
    private final InstantSource clock;
    private final Timer timer;
    private final Queue<Instant> sent = new ArrayDeque<>();

    /** With {@code requests} 0 there is no limit. */
    Quota(int requests, Duration window, InstantSource clock, Timer timer) {
        this.requests = requests;
        this.window = window;
        this.clock = clock;
        this.timer = timer;
    }

    /** Completes when a request may be sent, and fails at once if that would take {@code maxWait} or more. */
    CompletableFuture<Void> take(Duration maxWait) {
        Duration wait = requests == 0 ? Duration.ZERO : tryTake(clock.instant());
        if (wait.isZero()) {
            return CompletableFuture.completedFuture(null);
        }
        if (wait.compareTo(maxWait) >= 0) {
            return CompletableFuture.failedFuture(new FetchException(
                            Reason.QUOTA_EXHAUSTED,
                            "This server's own quota of " + requests + " Reddit requests in " + window.toSeconds()
                                    + "s is spent. Try again later, or raise RedditEngine.Builder.quota.")
                    .withRetryAfter(wait));
        }
        return Futures.then(timer.after(wait), due -> take(maxWait.minus(wait)));
    }

    /** Zero if a turn was taken, and otherwise how long until one is free. */
    private synchronized Duration tryTake(Instant now) {
        while (!sent.isEmpty() && !sent.element().plus(window).isAfter(now)) {
            sent.remove();
        }
        if (sent.size() >= requests) {
            return Duration.between(now, sent.element().plus(window));
        }
        sent.add(now);
        return Duration.ZERO;
    }
}
