package io.fetchcache.bench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** Repeated measurements of one thing. For one thread. */
public final class Samples {
    private final List<Double> sorted = new ArrayList<>();

    public void add(double value) {
        sorted.add(value);
        Collections.sort(sorted);
    }

    /** Adds the milliseconds that have passed since {@code start}, a value of {@link System#nanoTime}. */
    public void addMillisSince(long start) {
        add((System.nanoTime() - start) / 1e6);
    }

    public double median() {
        return quantile(0.5);
    }

    /** The median, then the lower and upper quartile. */
    @Override
    public String toString() {
        String number = median() < 10 ? "%.2f" : median() < 100 ? "%.1f" : "%,.0f";
        return String.format(
                Locale.ROOT, number + " (" + number + " to " + number + ")", median(), quantile(0.25), quantile(0.75));
    }

    private double quantile(double share) {
        double rank = share * (sorted.size() - 1);
        double below = sorted.get((int) Math.floor(rank));
        return below + (sorted.get((int) Math.ceil(rank)) - below) * (rank - Math.floor(rank));
    }
}
