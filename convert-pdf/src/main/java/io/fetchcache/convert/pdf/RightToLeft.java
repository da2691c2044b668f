package io.fetchcache.convert.pdf;

import java.text.Bidi;

/** Puts Arabic and Hebrew, which a page holds in the order that they are seen, into the order that they are read. */
final class RightToLeft {
    private static final String BRACKETS = "()[]{}<>«»";

    private RightToLeft() {}

    static boolean isIn(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) >= 0x0590 && text.charAt(i) <= 0x08FF) {
                return true;
            }
        }
        return false;
    }

    /** The text of one glyph from left to right. That of a ligature is stored in the order of reading. */
    static String asDrawn(String glyph) {
        return glyph.length() > 1 && isIn(glyph)
                ? new StringBuilder(glyph).reverse().toString()
                : glyph;
    }

    /** Whether most letters of {@code text} run from right to left. */
    static boolean prevailsIn(String text) {
        return isIn(text)
                && 2 * text.chars().filter(c -> c >= 0x0590 && c <= 0x08FF).count() >= Text.letters(text);
    }

    /** Reorders a line that is given from left to right. */
    static String asRead(String line) {
        Bidi bidi = new Bidi(line, prevailsIn(line) ? Bidi.DIRECTION_RIGHT_TO_LEFT : Bidi.DIRECTION_LEFT_TO_RIGHT);
        byte[] levels = new byte[bidi.getRunCount()];
        String[] runs = new String[levels.length];
        for (int i = 0; i < runs.length; i++) {
            levels[i] = (byte) bidi.getRunLevel(i);
            String run = line.substring(bidi.getRunStart(i), bidi.getRunLimit(i));
            runs[i] = levels[i] % 2 == 0 ? run : mirrored(run);
        }
        Bidi.reorderVisually(levels, 0, runs, 0, runs.length);
        return String.join("", runs);
    }

    private static String mirrored(String run) {
        StringBuilder mirrored = new StringBuilder(run).reverse();
        for (int i = 0; i < mirrored.length(); i++) {
            int bracket = BRACKETS.indexOf(mirrored.charAt(i));
            if (bracket >= 0) {
                mirrored.setCharAt(i, BRACKETS.charAt(bracket ^ 1));
            }
        }
        return mirrored.toString();
    }
}
