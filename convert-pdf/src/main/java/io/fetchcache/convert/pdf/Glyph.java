package io.fetchcache.convert.pdf;

/**
 * One drawn character, placed on the page after that has been turned to make the character upright.
 *
 * @param angle the direction of writing, in degrees clockwise from left to right
 */
record Glyph(String text, float left, float right, float baseline, float size, int angle, Ink ink) {

    /**
     * What a run of glyphs has in common besides its place.
     *
     * @param color red, green and blue in one number
     */
    record Ink(Style style, int color, Tag tag) {
        static final Ink PLAIN = new Ink(Style.PLAIN, 0, Tag.NONE);
    }

    boolean isSpace() {
        return text.equals(" ");
    }

    Glyph withText(String replacement) {
        return new Glyph(replacement, left, right, baseline, size, angle, ink);
    }
}
