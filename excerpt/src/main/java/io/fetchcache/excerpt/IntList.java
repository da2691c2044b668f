package io.fetchcache.excerpt;

import java.util.Arrays;

/** A growing list of ints. An index has one for each word, which is too many to box. */
final class IntList {
    private int[] values = new int[16];
    private int size;

    void add(int value) {
        if (size == values.length) {
            values = Arrays.copyOf(values, size + size / 2);
        }
        values[size++] = value;
    }

    int get(int index) {
        return values[index];
    }

    int removeLast() {
        return values[--size];
    }

    int size() {
        return size;
    }

    int[] toArray() {
        return toArray(0);
    }

    /** The values from index {@code first} on. */
    int[] toArray(int first) {
        return Arrays.copyOfRange(values, first, size);
    }

    /** The index of the last of the {@code ascending} values that is at most {@code value}, or -1. */
    static int floor(int[] ascending, int value) {
        int found = Arrays.binarySearch(ascending, value);
        return found >= 0 ? found : -found - 2;
    }
}
