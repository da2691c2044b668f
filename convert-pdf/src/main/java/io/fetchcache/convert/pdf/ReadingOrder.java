package io.fetchcache.convert.pdf;

import java.text.Bidi;
import java.util.ArrayList;
import java.util.List;

/**
 * Orders a page's lines. Sorting by position would interleave columns, and the order of drawing is nearly always the
 * order of reading. So that order is kept, and a stretch moves only ahead of one that it plainly stands before.
 */
final class ReadingOrder {
    /** With more stretches than this the page is a map or a chart, which has no order to find. */
    private static final int MOST_STRETCHES = 500;

    private static final float LARGEST_DROP_IN_STRETCH = 3;
    private static final float PARAGRAPH_DROP = 1.25f;

    /** Lines that were drawn one below the other. */
    private static final class Stretch {
        final List<Line> lines = new ArrayList<>();
        float left = Float.MAX_VALUE;
        float right = -Float.MAX_VALUE;

        void add(Line line) {
            lines.add(line);
            left = Math.min(left, line.left());
            right = Math.max(right, line.right());
        }

        Line last() {
            return lines.get(lines.size() - 1);
        }

        float top() {
            return lines.get(0).baseline();
        }

        boolean goesOnWith(Line line) {
            float drop = line.drop(last());
            return drop > -1
                    && drop < LARGEST_DROP_IN_STRETCH
                    && line.left() < right + line.size()
                    && line.right() > left;
        }

        boolean standsBefore(Stretch other) {
            boolean above = last().baseline() < other.top();
            if (left < other.right && right > other.left) {
                return above;
            }
            boolean beside = !above && top() <= other.last().baseline();
            return beside
                    && right <= other.left
                    && new Bidi(last().text(), Bidi.DIRECTION_DEFAULT_LEFT_TO_RIGHT).baseIsLeftToRight();
        }
    }

    private ReadingOrder() {}

    /** The lines as text, with a blank line between paragraphs. */
    static String write(List<Line> drawn) {
        float usualDrop = usualDrop(drawn);
        StringBuilder text = new StringBuilder();
        Line above = null;
        for (Stretch stretch : ordered(stretches(drawn))) {
            for (Line line : stretch.lines) {
                if (above != null) {
                    float drop = line.drop(above);
                    text.append(drop > usualDrop * PARAGRAPH_DROP || drop < -1 ? "\n\n" : "\n");
                }
                text.append(line.text());
                above = line;
            }
        }
        return text.toString();
    }

    private static List<Stretch> stretches(List<Line> drawn) {
        List<Stretch> stretches = new ArrayList<>();
        for (Line line : drawn) {
            if (stretches.isEmpty() || !stretches.get(stretches.size() - 1).goesOnWith(line)) {
                stretches.add(new Stretch());
            }
            stretches.get(stretches.size() - 1).add(line);
        }
        return stretches;
    }

    private static List<Stretch> ordered(List<Stretch> drawn) {
        if (drawn.size() > MOST_STRETCHES) {
            return drawn;
        }
        List<Stretch> ordered = new ArrayList<>();
        for (Stretch stretch : drawn) {
            int place = 0;
            while (place < ordered.size() && !stretch.standsBefore(ordered.get(place))) {
                place++;
            }
            ordered.add(place, stretch);
        }
        return ordered;
    }

    /** The spacing of lines within a paragraph: the median, unless that is wider than double spacing. */
    private static float usualDrop(List<Line> lines) {
        List<Float> drops = new ArrayList<>();
        for (int i = 1; i < lines.size(); i++) {
            float drop = lines.get(i).drop(lines.get(i - 1));
            if (drop > 0.8f && drop < 2.5f) {
                drops.add(drop);
            }
        }
        drops.sort(null);
        return drops.isEmpty() ? 1.2f : drops.get((drops.size() - 1) / 2);
    }
}
