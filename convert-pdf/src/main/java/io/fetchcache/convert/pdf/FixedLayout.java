package io.fetchcache.convert.pdf;

import java.util.List;

/** Sets lines on a grid of characters, so that indents and columns survive in a fenced block. */
final class FixedLayout {
    private static final int MAX_COLUMN = 400;

    private FixedLayout() {}

    static String of(List<Line> lines) {
        float left = Line.bounds(lines).left();
        float cell = characterWidth(lines);
        StringBuilder text = new StringBuilder();
        Line above = null;
        for (List<Line> row : Line.rows(lines)) {
            Line line = Line.join(row);
            if (above != null) {
                text.append(line.baseline() - above.baseline() > 1.75f * line.size() ? "\n\n" : "\n");
            }
            int start = text.length();
            Word before = null;
            for (Word word : line.words) {
                float gap = before == null ? Float.MAX_VALUE : word.left() - before.right();
                if (gap > 1.4f * cell && (word.isMonospaced() || gap > 0.6f * word.size())) {
                    int column = Math.min(MAX_COLUMN, Math.round((word.left() - left) / cell));
                    text.append(" ".repeat(Math.max(before == null ? 0 : 2, column - (text.length() - start))));
                } else if (!word.attached() && Math.abs(gap) > 0.1f * cell) {
                    text.append(' ');
                }
                text.append(RightToLeft.isIn(word.text()) ? RightToLeft.asRead(word.text()) : word.text());
                before = word;
            }
            above = line;
        }
        return text.toString();
    }

    /** The width of a character of code. For other text it is narrow enough that no phrase runs into the next. */
    private static float characterWidth(List<Line> lines) {
        double[] code = lines.stream()
                .filter(line -> line.main.isMonospaced())
                .mapToDouble(line -> line.main.characterWidth())
                .sorted()
                .toArray();
        if (2 * code.length > lines.size()) {
            return (float) Math.max(1, code[code.length / 2]);
        }
        return (float) Math.max(
                1,
                lines.stream()
                        .filter(line -> line.text().length() > 3)
                        .mapToDouble(line -> line.box.width() / line.text().length())
                        .min()
                        .orElse(lines.get(0).size() / 2));
    }
}
