package io.fetchcache.convert.pdf;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Removes the numbers that drafts and legal papers print beside each line, which would break up their sentences. */
final class LineNumbers {
    private static final int MIN_COUNT = 8;

    private LineNumbers() {}

    static void remove(List<Line> phrases) {
        List<Line> numbers = phrases.stream()
                .filter(phrase -> phrase.words.size() == 1
                        && phrase.text().length() < 6
                        && phrase.text().chars().allMatch(c -> c >= '0' && c <= '9'))
                .toList();
        if (numbers.size() < MIN_COUNT) {
            return;
        }
        Set<Line> all = new HashSet<>(numbers);
        List<Line> text =
                phrases.stream().filter(phrase -> !all.contains(phrase)).toList();
        List<Line> prose = text.stream()
                .filter(phrase -> phrase.isProse() && !phrase.main.isMonospaced())
                .toList();
        // The lines of a paragraph mostly start in lower case, unlike the rows of a numbered table.
        if (prose.size() < MIN_COUNT / 2
                || prose.stream()
                                .filter(phrase -> Text.startsInLowerCase(phrase.text()))
                                .count()
                        < 0.3 * prose.size()) {
            return;
        }
        Box body = Line.bounds(text.stream()
                .filter(phrase -> phrase.isProse() || phrase.words.size() > 1)
                .toList());
        for (Predicate<Line> inMargin : List.<Predicate<Line>>of(
                number -> number.right() < body.left(), number -> number.left() > body.right())) {
            List<Line> margin = numbers.stream()
                    .filter(inMargin)
                    .sorted(Comparator.comparingDouble(Line::baseline))
                    .toList();
            long counted = IntStream.range(1, margin.size())
                    .filter(i -> Integer.parseInt(margin.get(i).text())
                            == Integer.parseInt(margin.get(i - 1).text()) + 1)
                    .count();
            if (margin.size() >= MIN_COUNT && counted >= margin.size() - 2 && margin.size() >= 0.4 * prose.size()) {
                phrases.removeAll(new HashSet<>(margin));
            }
        }
    }
}
