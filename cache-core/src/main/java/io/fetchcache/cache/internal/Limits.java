package io.fetchcache.cache.internal;

import java.time.Duration;

/** Checks the numbers that builders are given. */
public final class Limits {
    /** As good as for ever, and short enough that a sum of a few still fits a long of nanoseconds. */
    private static final Duration LONGEST = Duration.ofDays(3650);

    private Limits() {}

    public static <N extends Number> N atLeast(int least, String setting, N value) {
        if (value.longValue() < least) {
            throw new IllegalArgumentException(setting + " must be " + least + " or more, but is " + value);
        }
        return value;
    }

    public static Duration positive(String setting, Duration value) {
        if (value.isNegative() || value.isZero()) {
            throw new IllegalArgumentException(setting + " must be more than zero, but is " + value);
        }
        return clamped(value);
    }

    /** {@code value}, with less than zero read as zero. */
    public static Duration clamped(Duration value) {
        if (value.isNegative()) {
            return Duration.ZERO;
        }
        return value.compareTo(LONGEST) > 0 ? LONGEST : value;
    }
}
