package io.fetchcache.convert.pdf;

import java.util.List;

/** Finds Chinese and Japanese that runs down the page but is drawn as single upright glyphs, as browsers print it. */
final class VerticalText {
    /** A shorter stack may be the label of a narrow cell, which has to stay in its table. */
    private static final int MIN_LENGTH = 8;

    private static final int DOWNWARDS = 90;

    private VerticalText() {}

    /** Replaces such glyphs with ones that are written downwards, like those of a vertical font. */
    static void turn(List<Glyph> glyphs) {
        Glyph lineBefore = null;
        for (int start = 0, end; start < glyphs.size(); start = end) {
            end = start + 1;
            while (end < glyphs.size() && isBelow(glyphs.get(end - 1), glyphs.get(end))) {
                end++;
            }
            Glyph first = glyphs.get(start);
            float height = glyphs.get(end - 1).baseline() - first.baseline();
            // The lines of a column of one-character cells are further apart.
            boolean line = end - start >= MIN_LENGTH && height < 1.1f * first.size() * (end - start - 1);
            if (line || (lineBefore != null && startsNextLine(lineBefore, first))) {
                turnLine(glyphs.subList(start, end));
                lineBefore = first;
            } else {
                lineBefore = null;
            }
        }
    }

    private static boolean isBelow(Glyph above, Glyph glyph) {
        float drop = (glyph.baseline() - above.baseline()) / glyph.size();
        return drop > 0.3f
                && drop < 1.7f
                && Math.abs(glyph.left() - above.left()) < 0.3f * glyph.size()
                && isUprightCharacter(above)
                && isUprightCharacter(glyph);
    }

    private static boolean startsNextLine(Glyph lineBefore, Glyph glyph) {
        float step = (lineBefore.left() - glyph.left()) / glyph.size();
        return step > 0.9f
                && step < 3
                && Math.abs(glyph.baseline() - lineBefore.baseline()) < 1.5f * glyph.size()
                && isUprightCharacter(glyph);
    }

    private static boolean isUprightCharacter(Glyph glyph) {
        return glyph.angle() == 0
                && !glyph.text().isEmpty()
                && Text.isUnspaced(glyph.text().charAt(0));
    }

    private static void turnLine(List<Glyph> line) {
        Glyph first = line.get(0);
        float size = first.size();
        for (int i = 0; i < line.size(); i++) {
            float top = first.baseline() + (i - 1) * size;
            Glyph glyph = line.get(i);
            line.set(i, new Glyph(glyph.text(), top, top + size, -first.left(), size, DOWNWARDS, glyph.ink()));
        }
    }
}
