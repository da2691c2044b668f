package io.fetchcache.convert.html.content;

import java.util.function.IntToLongFunction;

/** Running totals of one measure of the blocks, so that its sum over any subtree or window is one subtraction. */
final class PrefixSums {
    private final long[] before;

    PrefixSums(int blocks, IntToLongFunction measure) {
        before = new long[blocks + 1];
        for (int i = 0; i < blocks; i++) {
            before[i + 1] = before[i] + measure.applyAsLong(i);
        }
    }

    /** The range may reach past either end of the page. */
    long between(int from, int to) {
        return before[clamp(to)] - before[clamp(from)];
    }

    long at(int block) {
        return before[block + 1] - before[block];
    }

    long in(Subtree subtree) {
        return before[subtree.end] - before[subtree.first];
    }

    long total() {
        return before[before.length - 1];
    }

    private int clamp(int index) {
        return Math.max(0, Math.min(index, before.length - 1));
    }
}
