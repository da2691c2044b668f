package io.fetchcache.convert.pdf;

import java.util.ArrayList;
import java.util.List;

/** The opaque rectangles of a page, which hide the text drawn before them, such as a blacked-out name or a replaced price. */
final class Covers {
    /** Each is compared with every glyph before it. A page with more is a chart or a shaded table. */
    private static final int MAX_COVERS = 200;

    private record Cover(Box box, int glyphsBefore) {}

    private final List<Cover> covers = new ArrayList<>();

    void add(Box box, int glyphsBefore) {
        if (glyphsBefore > 0 && box.height() > Rules.MAX_THICKNESS && covers.size() < MAX_COVERS) {
            covers.add(new Cover(box.grownBy(0.5f), glyphsBefore));
        }
    }

    /** Takes the text from each upright glyph that is wholly covered. */
    void erase(List<Glyph> glyphs) {
        for (Cover cover : covers) {
            for (int i = 0; i < Math.min(cover.glyphsBefore(), glyphs.size()); i++) {
                Glyph glyph = glyphs.get(i);
                if (cover.box().contains(glyph.left(), glyph.baseline())
                        && cover.box().contains(glyph.right(), glyph.baseline() - 0.7f * glyph.size())
                        && glyph.angle() == 0) {
                    glyphs.set(i, glyph.withText(""));
                }
            }
        }
    }
}
