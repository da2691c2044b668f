package io.fetchcache.convert.office;

import java.util.Arrays;
import java.util.Locale;

/** Counts the items of one numbered list, level by level, and spells their numbers. */
final class ListCounter {
    static final int LEVELS = 10;

    private static final int NOT_STARTED = -1;
    private static final String[] ROMAN_TENS = {"", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx", "xc"};
    private static final String[] ROMAN_UNITS = {"", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"};

    private final int[] counts = new int[LEVELS];

    ListCounter() {
        restart(0);
    }

    /** Counts an item, which also restarts the levels below it. */
    void count(int level, int start) {
        counts[level] = counts[level] == NOT_STARTED ? start : counts[level] + 1;
        restart(level + 1);
    }

    void restart(int level) {
        Arrays.fill(counts, level, LEVELS, NOT_STARTED);
    }

    /** @param format how the number 1 is written: {@code 1}, {@code a}, {@code A}, {@code i} or {@code I} */
    String number(int level, int start, String format) {
        if (counts[level] == NOT_STARTED) {
            counts[level] = start;
        }
        int number = counts[level];
        String spelled = switch (number < 1 || number > 99 ? "1" : format.toLowerCase(Locale.ROOT)) {
            case "a" -> Character.toString('a' + (number - 1) % 26).repeat(1 + (number - 1) / 26);
            case "i" -> ROMAN_TENS[number / 10] + ROMAN_UNITS[number % 10];
            default -> Integer.toString(number);
        };
        return format.equals("A") || format.equals("I") ? spelled.toUpperCase(Locale.ROOT) : spelled;
    }
}
