package io.fetchcache.convert.pdf;

/**
 * Glyphs that stand together and look alike.
 *
 * @param link the address that it leads to, or an empty string
 * @param order its place in the order of drawing
 * @param attached whether it follows the word before it with no space, as a comma follows a word in italics
 */
record Word(
        String text,
        float left,
        float right,
        float baseline,
        float size,
        Glyph.Ink ink,
        String link,
        int order,
        boolean attached) {

    Box box() {
        return new Box(left, baseline - 0.75f * size, right, baseline + 0.2f * size);
    }

    Style style() {
        return ink.style();
    }

    /** Chinese and Japanese fonts have even widths too, and are no sign of code. */
    boolean isMonospaced() {
        return ink.style().monospaced() && !Text.isUnspaced(text.charAt(0));
    }

    float characterWidth() {
        return (right - left) / text.length();
    }

    boolean isMath() {
        return ink.style().math() || Character.isSupplementaryCodePoint(text.codePointAt(0));
    }

    Word at(float newBaseline) {
        return new Word(text, left, right, newBaseline, size, ink, link, order, attached);
    }
}
