package io.fetchcache.convert.pdf;

import java.text.Bidi;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Puts Arabic and Hebrew, which a page holds in the order that they are seen, into the order that they are read. */
final class RightToLeft {
    private static final String BRACKETS = "()[]{}<>«»";
    /** A closing bracket that starts a word, or an opening one that ends it. */
    private static final Pattern MISPLACED_BRACKET = Pattern.compile("(?<!\\S)[)\\]}»]|[(\\[{«](?![^\\s.,])");

    private RightToLeft() {}

    static boolean isIn(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (isRightToLeft(text.charAt(i))) {
                return true;
            }
        }
        return false;
    }

    /** The text of one glyph from left to right. That of a ligature is stored in the order of reading. */
    static String asDrawn(String glyph) {
        return glyph.length() > 1 && isIn(glyph) ? reversed(glyph) : glyph;
    }

    /** Whether most letters of {@code text} run from right to left. */
    static boolean prevailsIn(String text) {
        return isIn(text) && 2 * text.chars().filter(RightToLeft::isRightToLeft).count() >= Text.letters(text);
    }

    /** Reorders a line that is given from left to right. */
    static String asRead(String line) {
        // Some files name a bracket by its shape, which has to be mirrored, and others by its meaning.
        String byShape = reorder(line, RightToLeft::mirrored);
        String byMeaning = reorder(line, RightToLeft::reversed);
        return misplacedBrackets(byMeaning) < misplacedBrackets(byShape) ? byMeaning : byShape;
    }

    private static long misplacedBrackets(String text) {
        return MISPLACED_BRACKET.matcher(text).results().count();
    }

    private static String reorder(String line, UnaryOperator<String> turnRound) {
        Bidi bidi = new Bidi(line, prevailsIn(line) ? Bidi.DIRECTION_RIGHT_TO_LEFT : Bidi.DIRECTION_LEFT_TO_RIGHT);
        byte[] levels = new byte[bidi.getRunCount()];
        String[] runs = new String[levels.length];
        for (int i = 0; i < runs.length; i++) {
            levels[i] = (byte) bidi.getRunLevel(i);
            String run = line.substring(bidi.getRunStart(i), bidi.getRunLimit(i));
            runs[i] = levels[i] % 2 == 0 ? run : turnRound.apply(run);
        }
        Bidi.reorderVisually(levels, 0, runs, 0, runs.length);
        return String.join("", runs);
    }

    private static String reversed(String text) {
        return new StringBuilder(text).reverse().toString();
    }

    private static boolean isRightToLeft(int c) {
        return c >= 0x0590 && c <= 0x08FF;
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
