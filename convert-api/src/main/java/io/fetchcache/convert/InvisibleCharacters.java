package io.fetchcache.convert;

import java.util.regex.Pattern;

/**
 * Removes the characters that can spell out a whole text which no font draws but a model reads: Unicode's tag
 * characters, and runs of variation selectors. A flag such as Scotland's, which is written with tags, is kept.
 */
public final class InvisibleCharacters {
    private static final char FIRST_HALF_OF_A_TAG = '\uDB40';
    private static final Pattern RUN = Pattern.compile(
            "(\\x{1F3F4}[\\x{E0061}-\\x{E007A}]{5}\\x{E007F}|\\p{IsHan}[\\x{E0100}-\\x{E01EF}])|[\\x{E0000}-\\x{E01EF}]+");

    private InvisibleCharacters() {}

    /** {@code text} without them. */
    public static String strip(String text) {
        return text.indexOf(FIRST_HALF_OF_A_TAG) < 0 ? text : RUN.matcher(text).replaceAll("$1");
    }
}
