package io.fetchcache.app.settings;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as Go writes them, such as {@code 1500ms}, {@code 1h30m} and {@code 0}, with days added. */
final class GoDuration {
    private static final Pattern PART = Pattern.compile(" *(\\d+\\.?\\d*|\\.\\d+) *(ns|[uµμ]s|ms|s|m|h|d)");
    /** Ten years. Sums of a few such durations still fit in a count of nanoseconds. */
    private static final BigDecimal LONGEST =
            BigDecimal.valueOf(Duration.ofDays(3650).toNanos());

    private GoDuration() {}

    static Optional<Duration> read(String text) {
        boolean negative = text.startsWith("-");
        String unsigned = negative || text.startsWith("+") ? text.substring(1) : text;
        if (unsigned.equals("0")) {
            return Optional.of(Duration.ZERO);
        }
        Matcher part = PART.matcher(unsigned);
        BigDecimal nanos = BigDecimal.ZERO;
        int at = 0;
        do {
            if (!part.region(at, unsigned.length()).lookingAt()) {
                return Optional.empty();
            }
            nanos = nanos.add(new BigDecimal(part.group(1)).multiply(BigDecimal.valueOf(nanosIn(part.group(2)))));
            at = part.end();
        } while (at < unsigned.length());
        Duration length = Duration.ofNanos(nanos.min(LONGEST).longValue());
        return Optional.of(negative ? length.negated() : length);
    }

    private static long nanosIn(String unit) {
        return switch (unit) {
            case "ns" -> 1;
            case "ms" -> Duration.ofMillis(1).toNanos();
            case "s" -> Duration.ofSeconds(1).toNanos();
            case "m" -> Duration.ofMinutes(1).toNanos();
            case "h" -> Duration.ofHours(1).toNanos();
            case "d" -> Duration.ofDays(1).toNanos();
            default -> 1_000;
        };
    }
}
