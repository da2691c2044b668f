package io.fetchcache.convert.pdf;

import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/** Recognises charts. Their numbers and labels mean something only where they stand, so they keep their layout. */
final class Charts {
    private static final float MIN_HEIGHT = 40;

    private Charts() {}

    /** Bars end wherever their values put them, while the rules of a table run through it. */
    static boolean hasBars(List<Line> phrases, Box area, Rules rules) {
        return isMostlyValues(phrases)
                && (areScattered(rules.vertical(), area.height()) || areScattered(rules.horizontal(), area.width()));
    }

    /** The text in and around {@code area} if that is a chart, and otherwise nothing. */
    static List<Line> labels(Box area, Collection<Line> phrases) {
        List<Line> labels = phrases.stream()
                .filter(phrase -> area.containsCenterOf(phrase.box) || isBesideAxis(phrase, area))
                .toList();
        return area.height() > MIN_HEIGHT
                        && isMostlyValues(labels)
                        && labels.stream().noneMatch(Line::isProse)
                ? labels
                : List.of();
    }

    private static boolean isBesideAxis(Line phrase, Box area) {
        float em = phrase.size();
        // The title of the lower axis is centred under that axis's numbers.
        float reach = Math.abs(phrase.box.centerX() - area.centerX()) < 2 * em ? 4.5f * em : 2.5f * em;
        boolean near = phrase.box.overlapX(area) > -4 * em
                && phrase.box.overlapY(area) > -reach
                && phrase.box.bottom() >= area.top() - 0.5f * em;
        return near && !phrase.isProse() && !Text.isCaption(phrase.text());
    }

    private static boolean isMostlyValues(List<Line> phrases) {
        return phrases.stream().filter(phrase -> Text.isValue(phrase.text())).count()
                >= Math.max(5, 0.5 * phrases.size());
    }

    private static boolean areScattered(List<Rules.Rule> rules, float extent) {
        Collection<Double> lengths = rules.stream()
                .collect(Collectors.groupingBy(Rules.Rule::position, Collectors.summingDouble(Rules.Rule::length)))
                .values();
        return lengths.stream().filter(length -> length < 0.3 * extent).count() >= Math.max(4, 0.4 * lengths.size());
    }
}
