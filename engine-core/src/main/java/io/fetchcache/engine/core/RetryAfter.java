package io.fetchcache.engine.core;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import okhttp3.Headers;

/** How long a reply asks us to stay away from its host. */
final class RetryAfter {
    static final Duration MAX_HOLD = Duration.ofMinutes(15);
    /** An API's quota may be spent for the day. */
    static final Duration MAX_HOLD_FROM_ENGINE = Duration.ofHours(24);

    static final Duration AFTER_BARE_429 = Duration.ofSeconds(30);

    private static final Pattern SECONDS = Pattern.compile("\\d+(\\.\\d+)?");

    private RetryAfter() {}

    /** The longer of the reply's {@code Retry-After} and what the engine read from the reply, if either is given. */
    static Optional<Duration> of(int status, Headers headers, Optional<Duration> fromEngine, Instant now) {
        Optional<Duration> stated = status == 429 || status == 503 ? retryAfter(headers, now) : Optional.empty();
        return Stream.concat(atMost(MAX_HOLD, stated), atMost(MAX_HOLD_FROM_ENGINE, fromEngine))
                .max(Comparator.naturalOrder())
                .or(() -> status == 429 ? Optional.of(AFTER_BARE_429) : Optional.empty())
                .filter(length -> length.compareTo(Duration.ZERO) > 0);
    }

    private static Stream<Duration> atMost(Duration max, Optional<Duration> hold) {
        return hold.stream().map(length -> length.compareTo(max) > 0 ? max : length);
    }

    private static Optional<Duration> retryAfter(Headers headers, Instant now) {
        String value = headers.get("Retry-After");
        if (value != null && SECONDS.matcher(value).matches()) {
            return Optional.of(Duration.ofMillis((long) (Double.parseDouble(value) * 1000)));
        }
        // A date is on the origin's clock, so it is measured from the origin's idea of now.
        Instant originNow = Objects.requireNonNullElse(headers.getInstant("Date"), now);
        return Optional.ofNullable(headers.getInstant("Retry-After")).map(until -> Duration.between(originNow, until));
    }
}
