package io.fetchcache.convert.pdf;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds the rows above and below an area that belong to its table. Often only a part of a table is ruled or shaded, such
 * as its header or every other row.
 */
final class AdjoiningRows {
    /** The most space between two rows, in ems, when the area holds too few rows to show the usual space. */
    private static final float MAX_GAP = 2.4f;

    private final Columns columns;
    private final Box reach;
    private final float em;
    private final float maxGap;

    AdjoiningRows(TableCandidate table, Box area) {
        List<List<Line>> lines = table.lines;
        this.columns = table.columns;
        this.reach = area.union(Box.around(lines, Line::bounds));
        this.em = lines.get(0).get(0).size();

        double widest = IntStream.range(1, lines.size())
                .mapToDouble(i -> -Line.bounds(lines.get(i)).overlapY(Line.bounds(lines.get(i - 1))))
                .max()
                .orElse(0);
        this.maxGap = RuledAreas.isStripe(area, table.rules)
                ? MAX_GAP * em
                : (float) Math.max(1.1f * em, Math.min(1.1f * widest, MAX_GAP * em));
    }

    /** @param others the phrases of the page that are outside the area */
    List<Line> among(List<Line> others) {
        List<Line> near =
                others.stream().filter(phrase -> phrase.box.overlapX(reach) > 0).toList();
        List<List<Line>> above = Line.rows(near.stream()
                .filter(phrase -> phrase.box.centerY() < reach.top())
                .toList());
        Collections.reverse(above);
        List<Line> added = take(above, true);
        added.addAll(take(
                Line.rows(near.stream()
                        .filter(phrase -> phrase.box.centerY() > reach.bottom())
                        .toList()),
                false));
        return added;
    }

    /** A line with one phrase may be a title or a note. It is taken if it wraps from a row, or lies between two. */
    private List<Line> take(List<List<Line>> rows, boolean upwards) {
        List<Line> taken = new ArrayList<>();
        List<Line> pending = new ArrayList<>();
        Box covered = reach;
        for (List<Line> row : rows) {
            Box box = Line.bounds(row);
            float gap = -box.overlapY(covered);
            List<Columns.Piece> pieces = columns.place(row);
            boolean spans = pieces.stream().anyMatch(Columns.Piece::spans);
            boolean overColumns =
                    upwards && spans && gap < 1.1f * em && pending.isEmpty() && isOverSomeColumns(pieces, box);
            if (gap > maxGap || !couldBeRow(row, box) || (spans && !overColumns) || pending.size() > 8) {
                break;
            }
            pending.addAll(row);
            boolean wraps = !taken.isEmpty()
                    && pending.size() == row.size()
                    && gap < 0.65f * em
                    && (upwards
                            ? gap < 0
                            : pieces.get(0).first() > 0
                                    || gap < 0
                                    || Text.startsInLowerCase(row.get(0).text()));
            if (overColumns
                    || wraps
                    || pieces.stream().map(Columns.Piece::first).distinct().count() > 1) {
                taken.addAll(pending);
                pending.clear();
            }
            covered = covered.union(box);
        }
        return taken;
    }

    private boolean couldBeRow(List<Line> row, Box box) {
        Line first = row.get(0);
        return box.left() > reach.left() - 2 * em
                && box.right() < reach.right() + 2 * em
                && Math.abs(first.size() - em) < 0.3f * em
                && !Text.isCaption(first.text())
                && !isSentence(row)
                && !(Text.isMarker(first.text()) && row.size() == 2 && columns.count() > 2);
    }

    /** A justified line has wide spaces, at which it could be cut into cells. */
    private boolean isSentence(List<Line> row) {
        Line line = Line.join(row);
        float space = (line.box.width()
                        - (float) line.words.stream()
                                .mapToDouble(word -> word.right() - word.left())
                                .sum())
                / line.words.size();
        return line.isProse()
                && line.box.width() > 0.8f * reach.width()
                && line.share(word -> Text.startsInLowerCase(word.text())) > 0.6f
                && line.split((left, right) -> right.left() - left.right() > 2 * space)
                                .size()
                        == 1;
    }

    /** A heading over some columns stands off the table's centre, where its title would be. */
    private boolean isOverSomeColumns(List<Columns.Piece> pieces, Box box) {
        return pieces.get(0).first() > 0
                && box.centerX() > reach.centerX() + em
                && !pieces.get(0).phrase().isProse();
    }
}
