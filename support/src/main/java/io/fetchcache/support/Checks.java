package io.fetchcache.support;

import java.time.Duration;

/** Checks the values that builders are given. A bad one throws {@link IllegalArgumentException}, which names it. */
public final class Checks {
    /** As good as for ever, and short enough that a sum of a few still fits a long of nanoseconds. */
    private static final Duration MAX_DURATION = Duration.ofDays(3650);

    private Checks() {}

    /** Returns {@code value} if it is {@code min} or more. */
    public static <N extends Number> N atLeast(int min, String name, N value) {
        if (value.longValue() < min) {
            throw new IllegalArgumentException(name + " must be " + min + " or more, but is " + value);
        }
        return value;
    }

    /** Returns {@code value}, cut to ten years, if it is more than zero. */
    public static Duration positive(String name, Duration value) {
        if (value.isNegative() || value.isZero()) {
            throw new IllegalArgumentException(name + " must be more than zero, but is " + value);
        }
        return clamped(value);
    }

    /** Returns {@code value}, moved into the range from zero to ten years. */
    public static Duration clamped(Duration value) {
        if (value.isNegative()) {
            return Duration.ZERO;
        }
        return value.compareTo(MAX_DURATION) > 0 ? MAX_DURATION : value;
    }
}
