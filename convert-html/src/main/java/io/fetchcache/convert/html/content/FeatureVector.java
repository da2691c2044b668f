package io.fetchcache.convert.html.content;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The features of a block or a page as whole numbers, in the order of adding. Reused from block to block. */
final class FeatureVector {
    private static final int CAPACITY = 320;

    final int[] values = new int[CAPACITY];
    /** At the start of each group of features, what the group described last and where it ended. */
    private final @Nullable Object[] groupSubjects = new Object[CAPACITY];

    private final int[] groupEnds = new int[CAPACITY];
    private final @Nullable List<String> names;
    private int length;
    private int groupStart;

    FeatureVector() {
        names = null;
    }

    /** A vector that also lists the name of each feature that is added. */
    FeatureVector(List<String> names) {
        this.names = names;
    }

    void restart() {
        length = 0;
    }

    /**
     * Starts a group of features that depend only on the subject. Neighbouring blocks share most of their ancestors,
     * so the values are often still there from the block before.
     *
     * @return true if the caller must add the features and call {@link #endGroup}, false if they were reused
     */
    @SuppressWarnings("ReferenceEquality") // An equal subject that is another object only costs time.
    boolean startGroup(Object subject) {
        if (groupSubjects[length] == subject) {
            length = groupEnds[length];
            return false;
        }
        groupStart = length;
        groupSubjects[length] = subject;
        return true;
    }

    void endGroup() {
        groupEnds[groupStart] = length;
    }

    void add(String subject, String measure, long value) {
        if (names != null && names.size() == length) {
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

    int[] toArray() {
        return Arrays.copyOf(values, length);
    }
}
