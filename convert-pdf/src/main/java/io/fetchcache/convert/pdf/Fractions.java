package io.fetchcache.convert.pdf;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Rewrites a fraction, which is drawn as words above and below a short rule, with a slash. */
final class Fractions {
    private static final int MAX_WORDS = 60;

    private Fractions() {}

    static List<Line> replace(List<Line> drawn, Rules rules) {
        List<Word> words = drawn.stream().flatMap(line -> line.words.stream()).toList();
        Map<Word, List<Word>> replacements = new HashMap<>();
        for (int i = 1; i < words.size(); i++) {
            Word above = words.get(i - 1);
            Word below = words.get(i);
            float drop = below.baseline() - above.baseline();
            if (drop > 0.5f * below.size()
                    && drop < 2.5f * below.size()
                    && below.left() < above.right()
                    && !replacements.containsKey(above)) {
                for (Rules.Rule bar : rules.horizontal()) {
                    if (bar.position() > above.baseline() - 0.1f * above.size()
                            && bar.position() < below.baseline()
                            && isAlong(above, bar)
                            && isAlong(below, bar)) {
                        addFraction(words, i, bar, replacements);
                    }
                }
            }
        }
        if (replacements.isEmpty()) {
            return drawn;
        }
        return drawn.stream()
                .map(line -> line.words.stream()
                        .flatMap(word -> replacements.getOrDefault(word, List.of(word)).stream())
                        .toList())
                .filter(line -> !line.isEmpty())
                .map(Line::new)
                .toList();
    }

    /** @param split the index of the denominator's first word */
    private static void addFraction(List<Word> words, int split, Rules.Rule bar, Map<Word, List<Word>> replacements) {
        float em = words.get(split).size();
        int start = split - 1;
        while (start > 0
                && split - start < MAX_WORDS
                && isAlong(words.get(start - 1), bar)
                && Math.abs(bar.position() - 0.8f * em - words.get(start - 1).baseline()) < 0.9f * em) {
            start--;
        }
        int end = split + 1;
        while (end < words.size()
                && end - split < MAX_WORDS
                && isAlong(words.get(end), bar)
                && Math.abs(bar.position() + 0.8f * em - words.get(end).baseline()) < 0.7f * em) {
            end++;
        }
        Line numerator = new Line(words.subList(start, split));
        Line denominator = new Line(words.subList(split, end));
        boolean fits = bar.length() < Math.max(numerator.box.width(), denominator.box.width()) + 0.5f * em
                && Math.abs(numerator.box.centerX() - denominator.box.centerX()) < 0.3f * em;
        // A sum in a table has a rule too, but nothing beside it at the rule's own height.
        boolean inFormula = (start > 0 && isBeside(words.get(start - 1), bar))
                || (end < words.size() && isBeside(words.get(end), bar))
                || numerator.share(Word::isMath) > 0;
        if (fits && inFormula) {
            Word first = numerator.first();
            float size = Math.max(numerator.size(), denominator.size());
            words.subList(start, end).forEach(word -> replacements.put(word, List.of()));
            replacements.put(
                    first,
                    List.of(new Word(
                            term(numerator) + "/" + term(denominator),
                            bar.start() + 0.1f * size,
                            bar.end(),
                            bar.position() + 0.27f * size,
                            size,
                            first.ink(),
                            "",
                            first.order(),
                            false)));
        }
    }

    private static boolean isAlong(Word word, Rules.Rule bar) {
        return word.left() > bar.start() - 1 && word.right() < bar.end() + 1;
    }

    private static boolean isBeside(Word word, Rules.Rule bar) {
        return Math.abs(word.baseline() - 0.25f * word.size() - bar.position()) < 0.15f * word.size()
                && Math.max(bar.start() - word.right(), word.left() - bar.end()) < word.size();
    }

    private static String term(Line line) {
        StringBuilder text = new StringBuilder();
        for (Span span : Spans.of(List.of(line))) {
            String sign = span.kind() == Span.Kind.SUPERSCRIPT ? "^" : span.kind() == Span.Kind.SUBSCRIPT ? "_" : "";
            text.append(sign)
                    .append(sign.isEmpty() || span.text().length() == 1 ? span.text() : "{" + span.text() + "}");
        }
        return text.toString().matches("[\\d.,]+|\\p{L}+|.") ? text.toString() : "(" + text + ")";
    }
}
