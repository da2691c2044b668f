package io.fetchcache.convert.pdf;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** Puts back into one line the parts of a formula, and the note marks, that stand above or below their line. */
final class Formulas {
    private static final int MAX_FRAGMENT_LENGTH = 16;
    private static final int MAX_LINES = 1_500;
    private static final String LARGE_SIGNS = "∑∏∫∮⋃⋂";

    private Formulas() {}

    /** @param drawn lines in the order of drawing */
    static List<Line> assemble(List<Line> drawn, Rules rules) {
        if (drawn.size() > MAX_LINES) {
            return drawn;
        }
        List<Line> lines = new ArrayList<>();
        List<Line> parts = new ArrayList<>();
        for (Line line : Fractions.replace(drawn, rules)) {
            if (!parts.isEmpty() && !continues(parts, line)) {
                lines.add(levelled(parts));
                parts.clear();
            }
            parts.add(line);
        }
        if (!parts.isEmpty()) {
            lines.add(levelled(parts));
        }
        attachNoteMarks(lines);
        return lines;
    }

    private static boolean continues(List<Line> parts, Line next) {
        Line last = parts.get(parts.size() - 1);
        float em = (float) Math.max(
                next.size(), parts.stream().mapToDouble(Line::size).max().orElseThrow());
        float gap = (next.left() - Line.bounds(parts).right()) / em;
        float shift = Math.abs(next.baseline() - last.baseline()) / em;
        if (gap > 1.2f || parts.size() > 200) {
            return false;
        }
        if (gap > -0.2f
                && (shift < 0.2f || (gap < 0.5f && shift < 0.75f && (isSmall(last, em) || isSmall(next, em))))) {
            return last.size() > 0.45f * em && next.size() > 0.45f * em;
        }
        boolean stacked = isLargeSign(last.last())
                || isLargeSign(next.first())
                || (isSmall(last, em) && last.share(Word::isMath) > 0)
                || (isSmall(next, em) && next.share(Word::isMath) > 0);
        boolean afterLimit = parts.size() > 1
                && isSmall(last, em)
                && parts.get(parts.size() - 2).share(Formulas::isLargeSign) > 0;
        return (stacked || afterLimit || (isSmall(next, em) && isLargeSign(last.first())))
                && shift < 2.8f
                && next.left() > last.last().left() - 2 * em
                && (gap > -4 || !next.isProse());
    }

    private static boolean isSmall(Line line, float em) {
        return line.size() < 0.85f * em && line.text().length() <= MAX_FRAGMENT_LENGTH;
    }

    /** TeX hangs its large signs from their top, so their baseline says nothing. */
    private static boolean isLargeSign(Word word) {
        String family = word.style().family().toLowerCase(Locale.ROOT);
        return (word.isMath()
                        && (family.endsWith("ex")
                                || family.endsWith("exs")
                                || family.contains("extension")
                                || word.text().equals("√")))
                || (word.text().length() <= 2 && LARGE_SIGNS.indexOf(word.text().charAt(0)) >= 0);
    }

    /** One line, with the small words just above or below its baseline and the others on it. */
    private static Line levelled(List<Line> parts) {
        if (parts.size() == 1) {
            return parts.get(0);
        }
        for (int i = 1; i < parts.size(); i++) {
            // An upper limit is drawn before its sign.
            if (isLargeSign(parts.get(i).first())
                    && parts.get(i - 1).text().length() <= MAX_FRAGMENT_LENGTH
                    && parts.get(i - 1).box.overlapX(parts.get(i).first().box()) > 1) {
                Collections.swap(parts, i - 1, i++);
            }
        }
        List<Word> words = Line.join(parts).words;
        List<Word> plain = words.stream().filter(word -> !isLargeSign(word)).toList();
        Word main = new Line(plain.isEmpty() ? words : plain).main;
        List<Word> levelled = new ArrayList<>();
        for (Word word : words) {
            float reach = word.size() < 0.9f * main.size() && !isLargeSign(word) ? 0.25f * main.size() : 0;
            levelled.add(
                    word.at(Math.max(main.baseline() - reach, Math.min(main.baseline() + reach, word.baseline()))));
        }
        return new Line(levelled);
    }

    /** Some programs draw a line's note marks after all its other text. */
    private static void attachNoteMarks(List<Line> lines) {
        for (int i = lines.size() - 1; i >= 0; i--) {
            Line mark = lines.get(i);
            for (int j = 0; j < lines.size() && mark.text().length() <= 4; j++) {
                Line host = lines.get(j);
                float rise = (host.baseline() - mark.baseline()) / host.size();
                int place = rise > 0.15f && rise < 0.9f && isSmall(mark, host.size()) ? gapFor(mark, host) : -1;
                if (place >= 0) {
                    List<Word> words = new ArrayList<>(host.words);
                    words.addAll(place, mark.words);
                    lines.set(j, new Line(words));
                    lines.remove(i);
                    break;
                }
            }
        }
    }

    /** The index after the word of {@code host} that {@code mark} follows, or -1. */
    private static int gapFor(Line mark, Line host) {
        for (int i = 1; i <= host.words.size(); i++) {
            boolean free = i == host.words.size() || host.words.get(i).left() > mark.right() - 1;
            if (free && Math.abs(mark.left() - host.words.get(i - 1).right()) < 0.3f * host.size()) {
                return i;
            }
        }
        return -1;
    }
}
