package io.fetchcache.engine.threads.github;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.fetchcache.engine.core.UpstreamResponse;
import io.fetchcache.engine.threads.internal.Json;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/**
 * Reads GitHub's two rate limits from its replies. The primary limit is a number of calls an hour, which every reply
 * counts down. A secondary limit strikes without warning when calls come too fast. Thread-safe.
 */
final class RateLimits {
    /** Without a token, this many of the hour's 60 calls are kept for what only the API can show. */
    private static final int RESERVED_CALLS = 30;

    private static final Duration FIRST_SECONDARY_WAIT = Duration.ofMinutes(1);
    private static final int MAX_DOUBLINGS = 5;

    private final InstantSource clock;
    private final AtomicInteger refusalsInARow = new AtomicInteger();
    private volatile Instant scarceUntil = Instant.MIN;

    RateLimits(InstantSource clock) {
        this.clock = clock;
    }

    /** How long no replica may call the API after {@code reply}. */
    Optional<Duration> waitAfter(UpstreamResponse reply) {
        boolean refused = isRefusal(reply);
        Optional<Duration> stated =
                number(reply, "retry-after").filter(seconds -> refused).map(Duration::ofSeconds);
        Optional<Duration> untilReset = remaining(reply) == 0 ? untilReset(reply) : Optional.empty();
        Optional<Duration> guessed = Optional.of(
                        FIRST_SECONDARY_WAIT.multipliedBy(1L << Math.min(refusalsInARow.get(), MAX_DOUBLINGS)))
                .filter(wait -> refused);
        return Stream.concat(stated.stream(), untilReset.stream())
                .max(Comparator.naturalOrder())
                .or(() -> guessed);
    }

    /**
     * Takes note of a reply.
     *
     * @throws FetchException if it refuses the request for a rate limit
     */
    void check(UpstreamResponse reply) {
        if (remaining(reply) <= RESERVED_CALLS) {
            untilReset(reply).ifPresent(wait -> scarceUntil = clock.instant().plus(wait));
        }
        if (!isRefusal(reply)) {
            refusalsInARow.set(0);
            return;
        }
        Duration wait = waitAfter(reply).orElseThrow();
        refusalsInARow.incrementAndGet();
        throw reached().withUpstreamStatus(reply.status()).withRetryAfter(wait);
    }

    static FetchException reached() {
        return new FetchException(Reason.HTTP_429, "GitHub's rate limit for this server is reached. Try again later.");
    }

    /** @throws FetchException if only the reserved calls are left in this hour */
    void requireSpareCalls() {
        Instant now = clock.instant();
        Instant until = scarceUntil;
        if (until.isAfter(now)) {
            throw new FetchException(
                            Reason.QUOTA_EXHAUSTED,
                            "This hour's last calls to GitHub are kept for issues and pull requests. Try again later.")
                    .withRetryAfter(Duration.between(now, until));
        }
    }

    private static boolean isRefusal(UpstreamResponse reply) {
        if (reply.status() != 403) {
            return reply.status() == 429;
        }
        String message = Json.text(GitHubJson.parse(reply.bytes()), "message").toLowerCase(Locale.ROOT);
        return remaining(reply) == 0
                || reply.header("retry-after").isPresent()
                || message.contains("rate limit")
                || message.contains("abuse detection");
    }

    private static long remaining(UpstreamResponse reply) {
        return number(reply, "x-ratelimit-remaining").orElse(Long.MAX_VALUE);
    }

    /** The reset is a time on GitHub's clock, so it is measured from the reply's own date. */
    private Optional<Duration> untilReset(UpstreamResponse reply) {
        Instant now = Objects.requireNonNullElseGet(reply.headers().getInstant("Date"), clock::instant);
        return number(reply, "x-ratelimit-reset")
                .map(reset -> reset - now.getEpochSecond())
                .filter(seconds -> seconds > 0)
                .map(Duration::ofSeconds);
    }

    private static Optional<Long> number(UpstreamResponse reply, String header) {
        return reply.header(header).filter(value -> value.matches("\\d{1,10}")).map(Long::valueOf);
    }
}
