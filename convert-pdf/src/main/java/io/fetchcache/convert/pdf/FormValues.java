package io.fetchcache.convert.pdf;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Places the values of form fields on the page as lines of text, so that each is read beside its label. */
final class FormValues {
    /** Values come after all that the page itself draws. */
    static final int FIRST_ORDER = 1 << 24;

    private FormValues() {}

    static List<Line> lines(List<Annotations.Value> values, Transform upright, List<Line> drawn) {
        List<Line> lines = new ArrayList<>();
        for (Annotations.Value value : values) {
            Box box = upright.apply(value.box());
            Optional<Line> label = label(box, drawn);
            float size = label.map(Line::size).orElse(Math.max(4, Math.min(10, box.height())));
            float baseline =
                    label.map(Line::baseline).orElse(box.top() + Math.min(box.height() / 2 + 0.3f * size, 1.2f * size));
            String text = GlyphText.clean(value.text()).strip();
            if (!text.isEmpty()) {
                float inset = Math.min(2, box.width() / 4);
                float right = Math.min(box.right() - inset, box.left() + inset + text.length() * size / 2);
                String asDrawn = RightToLeft.isIn(text) ? RightToLeft.asRead(text) : text;
                lines.add(new Line(List.of(new Word(
                        asDrawn,
                        box.left() + inset,
                        right,
                        baseline,
                        size,
                        Glyph.Ink.PLAIN,
                        "",
                        FIRST_ORDER + lines.size(),
                        false))));
            }
        }
        return lines;
    }

    /** The nearest text on the field's own level. */
    private static Optional<Line> label(Box field, List<Line> drawn) {
        return drawn.stream()
                .limit(2_000)
                .filter(line -> line.box.overlapY(field) > 0.5f * Math.min(line.box.height(), field.height()))
                .min(Comparator.comparingDouble(
                        line -> Math.abs(line.box.overlapX(field)) + Math.abs(line.box.top() - field.top())));
    }
}
