package io.fetchcache.convert.pdf;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Reads from the order of drawing which lines of a table belong to one row. Most programs draw a table cell by cell, so
 * they go back up to the top of the row after a cell that wraps.
 */
final class WrappedCells {
    /** Going back up by more lines than this starts a column of the table, not a cell. */
    private static final int MAX_LINES_IN_CELL = 15;

    private record Step(Columns.Piece piece, int line) {}

    private final Set<Rows.Row> tied = new HashSet<>();
    private final Set<Rows.Row> starts = new HashSet<>();
    private boolean drawnByCell;
    private boolean drawnByColumn;

    WrappedCells(List<Rows.Row> lines) {
        List<Step> steps = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            for (Columns.Piece piece : lines.get(i).pieces) {
                steps.add(new Step(piece, i));
            }
        }
        steps.sort(Comparator.comparingInt(step -> step.piece().phrase().order));
        long changes = IntStream.range(1, steps.size())
                .filter(i ->
                        steps.get(i).piece().first() != steps.get(i - 1).piece().first())
                .count();
        if (changes
                < steps.stream().map(step -> step.piece().first()).distinct().count()) {
            drawnByColumn = true;
            return;
        }
        for (int i = 1; i < steps.size(); i++) {
            Step from = steps.get(i - 1);
            Step to = steps.get(i);
            if (to.piece().first() > from.piece().last()
                    && to.line() < from.line()
                    && from.line() - to.line() < MAX_LINES_IN_CELL) {
                boolean wraps = (i > 1 && isNextLine(steps.get(i - 2), from))
                        || (i + 1 < steps.size() && isNextLine(to, steps.get(i + 1)));
                if (wraps) {
                    drawnByCell = true;
                    tied.addAll(lines.subList(to.line() + 1, from.line() + 1));
                }
            } else if (to.piece().first() > 0 && isNextLine(from, to)) {
                tied.addAll(lines.subList(from.line() + 1, to.line() + 1));
            } else if (to.piece().first() < from.piece().first() && to.line() > from.line()) {
                starts.add(lines.get(to.line()));
            }
        }
    }

    /** Whether {@code line} is of the same row as the line above it. */
    boolean tiesToAbove(Rows.Row line) {
        return tied.contains(line);
    }

    /** Whether drawing went back to the left for {@code line}, in a table where it does so only for a new row. */
    boolean startsRow(Rows.Row line) {
        return drawnByCell && starts.contains(line);
    }

    /** Whether drawing went back to the left for {@code line}, as it does for a new row or for each line of one. */
    boolean returnsFor(Rows.Row line) {
        return starts.contains(line);
    }

    /** Whether {@code below} was drawn straight after {@code above}, as the next line of a cell is. */
    boolean areOneCell(Line above, Line below) {
        return !drawnByColumn && below.order == above.last().order() + 1;
    }

    private static boolean isNextLine(Step from, Step to) {
        Line above = from.piece().phrase();
        Line below = to.piece().phrase();
        float pitch = (below.baseline() - above.baseline()) / below.size();
        return to.piece().first() == from.piece().first()
                && to.line() > from.line()
                && pitch < 1.7f
                && !Text.isValue(above.text())
                && !(Text.isValue(below.text()) && above.words.size() == 1);
    }
}
