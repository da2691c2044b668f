package io.fetchcache.convert.pdf;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiPredicate;

/** Cuts drawn lines at their wide gaps, which may part cells or columns, and joins the pieces again for running text. */
final class Phrases {
    /** Gaps are in ems. A space is about a third of one. */
    private static final float MIN_GAP = 0.75f;

    private static final float MIN_GAP_BETWEEN_NUMBERS = 0.45f;

    private Phrases() {}

    /** The phrases of a page, in the order of drawing. */
    static List<Line> of(List<Line> drawn) {
        List<Line> pieces = new ArrayList<>();
        for (Line line : drawn) {
            float space = narrowestSpace(line);
            pieces.addAll(line.split((left, right) -> areApart(left, right, space)));
        }
        List<Line> phrases = new ArrayList<>();
        for (List<Line> row : Line.rows(pieces)) {
            joinWhile(withoutCopies(row), Phrases::adjoin, phrases);
        }
        phrases.sort(Comparator.comparingInt(phrase -> phrase.order));
        return phrases;
    }

    /** Browsers draw a bullet as a small shape. This puts a character in its place. */
    static void addBullets(List<Line> phrases, List<Box> dots) {
        for (int i = 0; i < phrases.size() && !dots.isEmpty(); i++) {
            Line phrase = phrases.get(i);
            Word first = phrase.first();
            for (Box dot : dots) {
                float gap = (phrase.left() - dot.right()) / phrase.size();
                float height = (phrase.baseline() - dot.centerY()) / phrase.size();
                if (gap > 0.25f
                        && gap < 1.3f
                        && height > 0.15f
                        && height < 0.5f
                        && dot.width() < 0.45f * phrase.size()
                        && Text.letters(phrase.text()) > 1) {
                    List<Word> words = new ArrayList<>(phrase.words);
                    words.add(
                            0,
                            new Word(
                                    "•",
                                    dot.left(),
                                    dot.right(),
                                    phrase.baseline(),
                                    phrase.size(),
                                    first.ink(),
                                    "",
                                    first.order(),
                                    false));
                    phrases.set(i, new Line(words));
                    break;
                }
            }
        }
    }

    /** Joins the phrases that are one line of running text. */
    static List<Line> lines(List<Line> phrases) {
        List<Line> lines = new ArrayList<>();
        for (List<Line> row : Line.rows(phrases)) {
            joinWhile(row, (left, right) -> sameLine(left, right, phrases), lines);
        }
        return lines;
    }

    static void joinWhile(List<Line> row, BiPredicate<Line, Line> together, List<Line> joined) {
        int start = 0;
        for (int i = 1; i <= row.size(); i++) {
            if (i == row.size() || !together.test(row.get(i - 1), row.get(i))) {
                joined.add(Line.join(row.subList(start, i)));
                start = i;
            }
        }
    }

    /** The narrowest gap between two words of {@code line}, or 0 if it has only one gap. */
    private static float narrowestSpace(Line line) {
        float narrowest = Float.MAX_VALUE;
        int count = 0;
        for (int i = 1; i < line.words.size(); i++) {
            if (!line.words.get(i).attached()) {
                narrowest = Math.min(
                        narrowest,
                        line.words.get(i).left() - line.words.get(i - 1).right());
                count++;
            }
        }
        return count > 1 ? narrowest : 0;
    }

    private static boolean areApart(Word left, Word right, float space) {
        float gap = right.left() - left.right();
        float em = Math.max(left.size(), right.size());
        if (gap < MIN_GAP_BETWEEN_NUMBERS * em || (right.text().equals(".") && gap < 1.6f * em)) {
            return false;
        }
        if (left.isMonospaced() && right.isMonospaced()) {
            return gap > 1.6f * left.characterWidth();
        }
        // A smaller gap parts cells if it is much wider than the line's spaces, and no punctuation explains it.
        boolean unexplained = gap > 1.9f * space
                && Character.isLetterOrDigit(left.text().charAt(left.text().length() - 1))
                && !left.isMonospaced()
                && !right.isMonospaced()
                && !left.isMath()
                && !right.isMath()
                && !Text.isUnspaced(right.text().charAt(0));
        return gap > MIN_GAP * em || unexplained || (Text.isValue(left.text()) && Text.isValue(right.text()));
    }

    /** Text is drawn twice to give it a shadow or an outline. */
    private static List<Line> withoutCopies(List<Line> row) {
        List<Line> kept = new ArrayList<>();
        for (Line line : row) {
            Line last = kept.isEmpty() ? null : kept.get(kept.size() - 1);
            if (last == null
                    || line.left() - last.left() > 0.2f * line.size()
                    || !line.text().equals(last.text())) {
                kept.add(line);
            }
        }
        return kept;
    }

    /** Whether two pieces that were drawn at different times have only a space between them. */
    private static boolean adjoin(Line left, Line right) {
        float em = Math.min(left.size(), right.size());
        float gap = right.left() - left.right();
        return gap > -0.3f * em
                && gap < MIN_GAP_BETWEEN_NUMBERS * em
                && Math.max(left.size(), right.size()) < 1.8f * em;
    }

    private static boolean sameLine(Line left, Line right, List<Line> page) {
        float gap = (right.left() - left.right()) / Math.max(left.size(), right.size());
        if (right.order >= FormValues.FIRST_ORDER || left.order >= FormValues.FIRST_ORDER) {
            return right.order >= FormValues.FIRST_ORDER || gap < 3;
        }
        if (left.words.size() == 1 && gap < 3 && Text.isMarker(left.text())) {
            return true;
        }
        boolean drawnInTurn =
                right.first().order() == left.last().order() + 1 || (RightToLeft.isIn(left.text()) && gap < 1.5f);
        return drawnInTurn
                && !(left.isProse() && right.isProse() && !left.main.isMonospaced() && startsColumn(right, page));
    }

    /** Some files draw each row across all columns. Then the lines around {@code phrase} start where it does. */
    private static boolean startsColumn(Line phrase, List<Line> page) {
        return page.stream()
                        .limit(2_000)
                        .filter(other -> Math.abs(other.left() - phrase.left()) < 1.5f * phrase.size()
                                && Math.abs(other.baseline() - phrase.baseline()) < 5 * phrase.size())
                        .count()
                >= 3;
    }
}
