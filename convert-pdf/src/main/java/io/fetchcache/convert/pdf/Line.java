package io.fetchcache.convert.pdf;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Words on one baseline, from left to right. A phrase is a line with no wide gap in it, such as the text of a cell. */
final class Line {
    final List<Word> words;
    final Box box;
    /** The word whose size and baseline are the line's own, unlike those of a bullet or a note mark. */
    final Word main;

    final int order;
    private @Nullable String text;

    Line(List<Word> words) {
        this.words = words;
        Word longest = words.get(0);
        float left = longest.left();
        float right = longest.right();
        int first = longest.order();
        for (Word word : words) {
            longest = weight(word) > weight(longest) ? word : longest;
            left = Math.min(left, word.left());
            right = Math.max(right, word.right());
            first = Math.min(first, word.order());
        }
        this.main = longest;
        this.order = first;
        this.box = new Box(left, main.box().top(), right, main.box().bottom());
    }

    static Line join(List<Line> parts) {
        if (parts.size() == 1) {
            return parts.get(0);
        }
        List<Word> words = new ArrayList<>();
        parts.forEach(part -> words.addAll(part.words));
        return new Line(words);
    }

    /** Groups lines that share a baseline. Rows run from top to bottom, and each from left to right. */
    static List<List<Line>> rows(List<Line> lines) {
        List<Line> sorted = new ArrayList<>(lines);
        sorted.sort(Comparator.comparingDouble(Line::baseline));
        List<List<Line>> rows = new ArrayList<>();
        Line first = null;
        for (Line line : sorted) {
            if (first == null || line.baseline() - first.baseline() > 0.4f * Math.min(line.size(), first.size())) {
                rows.add(new ArrayList<>());
                first = line;
            }
            rows.get(rows.size() - 1).add(line);
        }
        rows.forEach(row -> row.sort(Comparator.comparingDouble(Line::left)));
        return rows;
    }

    static Box bounds(List<Line> lines) {
        return Box.around(lines, line -> line.box);
    }

    /** Cuts the line between each two neighbouring words that {@code apart} accepts. */
    List<Line> split(BiPredicate<Word, Word> apart) {
        List<Line> parts = new ArrayList<>();
        int start = 0;
        for (int i = 1; i < words.size(); i++) {
            if (apart.test(words.get(i - 1), words.get(i))) {
                parts.add(new Line(words.subList(start, i)));
                start = i;
            }
        }
        parts.add(start == 0 ? this : new Line(words.subList(start, words.size())));
        return parts;
    }

    float left() {
        return box.left();
    }

    float right() {
        return box.right();
    }

    float baseline() {
        return main.baseline();
    }

    float size() {
        return main.size();
    }

    Tag tag() {
        return main.ink().tag();
    }

    Word first() {
        return words.get(0);
    }

    Word last() {
        return words.get(words.size() - 1);
    }

    String text() {
        if (text == null) {
            StringBuilder joined = new StringBuilder();
            for (Word word : words) {
                joined.append(word.attached() || joined.length() == 0 ? "" : " ")
                        .append(word.text());
            }
            text = joined.toString();
        }
        return text;
    }

    /** The share of its characters that are in words which pass {@code test}. */
    float share(Predicate<Word> test) {
        int all = 0;
        int passed = 0;
        for (Word word : words) {
            all += word.text().length();
            passed += test.test(word) ? word.text().length() : 0;
        }
        return (float) passed / all;
    }

    boolean isBold() {
        return share(word -> word.style().bold()) > 0.85f;
    }

    /** Whether it is long enough to be a line of running text. */
    boolean isProse() {
        return box.width() > 12 * size()
                && (words.size() >= 5 || Text.isUnspaced(main.text().charAt(0)));
    }

    private static float weight(Word word) {
        boolean sign = word.text().length() == 1
                && !Character.isLetterOrDigit(word.text().charAt(0));
        return sign ? 0 : word.size() * word.size() * (8 + Math.min(word.text().length(), 4));
    }
}
