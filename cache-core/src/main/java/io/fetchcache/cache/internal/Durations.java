package io.fetchcache.cache.internal;

import java.time.Duration;

/** Durations as messages give them. */
public final class Durations {
    private Durations() {}

    /** Rounded down to the largest unit that fits twice, such as {@code 90 minutes} or {@code 2 hours}. */
    public static String inWords(Duration value) {
        if (value.toDays() >= 2) {
            return value.toDays() + " days";
        }
        if (value.toHours() >= 2) {
            return value.toHours() + " hours";
        }
        if (value.toMinutes() >= 2) {
            return value.toMinutes() + " minutes";
        }
        return value.toSeconds() == 1 ? "1 second" : value.toSeconds() + " seconds";
    }
}
