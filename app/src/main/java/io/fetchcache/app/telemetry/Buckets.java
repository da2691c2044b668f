package io.fetchcache.app.telemetry;

import java.util.List;
import java.util.stream.Stream;

/** The bounds and the unit of our histograms. */
final class Buckets {
    private Buckets() {}

    /** Multiplied in doubles, one bound from the last, so that the {@code le} labels are those of a Go client. */
    static List<Double> exponential(double first, double factor, int count) {
        return Stream.iterate(first, bound -> bound * factor).limit(count).toList();
    }

    static double secondsSince(long startNanos) {
        return (System.nanoTime() - startNanos) / 1e9;
    }
}
