package io.fetchcache.convert.html.content;

import java.util.HashMap;
import java.util.Map;
import java.util.function.IntToLongFunction;

/** The blocks of a page, grouped by a key. A group is known by the index of its first block. */
final class BlockGroups {
    private final int[] first;
    private final int[] counts;

    BlockGroups(int blocks, IntToLongFunction key) {
        first = new int[blocks];
        counts = new int[blocks];
        Map<Long, Integer> firstByKey = new HashMap<>();
        for (int i = 0; i < blocks; i++) {
            Integer earlier = firstByKey.putIfAbsent(key.applyAsLong(i), i);
            first[i] = earlier == null ? i : earlier;
            counts[first[i]]++;
        }
    }

    int first(int block) {
        return first[block];
    }

    int count(int block) {
        return counts[first[block]];
    }

    /** Each group's sum of a measure, at the index of its first block. */
    long[] sum(IntToLongFunction measure) {
        long[] sums = new long[first.length];
        for (int i = 0; i < first.length; i++) {
            sums[first[i]] += measure.applyAsLong(i);
        }
        return sums;
    }
}
