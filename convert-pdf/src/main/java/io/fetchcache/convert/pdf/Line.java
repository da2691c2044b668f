package io.fetchcache.convert.pdf;

import java.util.List;
import org.apache.pdfbox.text.TextPosition;

/** A line of text and where it stands, in points from the top left corner. */
record Line(String text, float left, float right, float baseline, float size) {

    static Line of(String text, List<TextPosition> glyphs) {
        float left = Float.MAX_VALUE;
        float right = -Float.MAX_VALUE;
        for (TextPosition glyph : glyphs) {
            left = Math.min(left, glyph.getXDirAdj());
            right = Math.max(right, glyph.getXDirAdj() + glyph.getWidthDirAdj());
        }
        // The ends of a line are where bullets and note marks stand.
        TextPosition middle = glyphs.get(glyphs.size() / 2);
        float size = Math.max(Math.abs(middle.getYScale()), middle.getHeightDir());
        return new Line(text, left, right, middle.getYDirAdj(), Math.max(1, size));
    }

    /** How far below {@code above} this line stands, in multiples of its type size. */
    float drop(Line above) {
        return (baseline - above.baseline) / Math.min(size, above.size);
    }
}
