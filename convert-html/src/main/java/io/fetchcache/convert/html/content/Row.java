package io.fetchcache.convert.html.content;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The features of one block as whole numbers, in the order in which they are added. Reused from block to block. */
final class Row {
    private static final int CAPACITY = 256;

    final int[] values = new int[CAPACITY];
    int length;
    /** When set, collects each feature's name. */
    @Nullable
    List<String> names;

    void add(String subject, String measure, long value) {
        if (names != null) {
            names.add(subject + "." + measure);
        }
        values[length++] = (int) value;
    }

    void flag(String subject, String measure, boolean value) {
        add(subject, measure, value ? 1 : 0);
    }

    /** Adds a ratio in thousandths, or -1 when there is nothing to divide by. */
    void ratio(String subject, String measure, long part, long whole) {
        add(subject, measure, whole == 0 ? -1 : (int) (1000f * part / whole));
    }
}
