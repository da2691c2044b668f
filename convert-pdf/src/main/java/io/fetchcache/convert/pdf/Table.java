package io.fetchcache.convert.pdf;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A table's cells by row, as in HTML: a cell that spans several places is listed only where it starts. */
final class Table {
    record Cell(List<Span> spans, int columns, int rows) {
        String text() {
            return Span.plain(spans);
        }
    }

    final List<List<Cell>> rows;
    final int headerRows;
    /** Whether the header is set apart by its look, and not only taken to be one for being first. */
    private final boolean distinctHeader;
    /** Where each column's text is, on the table's latest page. */
    private List<Columns.Column> columns;

    Table(List<List<Cell>> rows, int headerRows, boolean distinctHeader, List<Columns.Column> columns) {
        this.rows = rows;
        this.headerRows = headerRows;
        this.distinctHeader = distinctHeader;
        this.columns = columns;
    }

    /**
     * Adds the rows of {@code next}, from the following page, if it is the rest of this table.
     *
     * @param anchors to be put at the first of those rows
     */
    boolean append(Table next, List<Span> anchors) {
        int repeated = 0;
        while (repeated < Math.min(Math.min(rows.size(), Math.max(1, headerRows)), next.rows.size() - 1)
                && texts(rows.get(repeated)).equals(texts(next.rows.get(repeated)))) {
            repeated++;
        }
        if (columns.size() != next.columns.size()
                || (repeated == 0 && (next.distinctHeader || !linesUpWith(next)))
                || next.rows.get(repeated).isEmpty()) {
            return false;
        }
        List<List<Cell>> added = next.rows.subList(repeated, next.rows.size());
        List<Cell> last = rows.get(rows.size() - 1);
        if (added.size() > 1 && isRestOfRow(added.get(0), last)) {
            for (int i = 0; i < last.size(); i++) {
                last.get(i).spans().add(Span.text("\n"));
                last.get(i).spans().addAll(added.get(0).get(i).spans());
            }
            added = added.subList(1, added.size());
        }
        added.get(0).get(0).spans().addAll(0, anchors);
        rows.addAll(added);
        columns = next.columns;
        return true;
    }

    /** Facing pages have different margins, so the columns may all be shifted. */
    private boolean linesUpWith(Table next) {
        float shift = next.columns.get(0).left() - columns.get(0).left();
        return IntStream.range(0, columns.size())
                .allMatch(i -> next.columns
                                .get(i)
                                .overlap(
                                        columns.get(i).left() + shift,
                                        columns.get(i).right() + shift)
                        > 0);
    }

    private boolean isRestOfRow(List<Cell> row, List<Cell> last) {
        return row.size() == columns.size()
                && last.size() == columns.size()
                && row.get(0).spans().isEmpty()
                && row.stream()
                        .allMatch(cell ->
                                cell.rows() == 1 && (cell.spans().isEmpty() || Text.startsInLowerCase(cell.text())));
    }

    private static List<String> texts(List<Cell> row) {
        return row.stream().map(Cell::text).toList();
    }

    /** The text of a cell. Its lines are joined, except where a list item or a new paragraph starts. */
    static List<Span> content(List<Line> phrases) {
        List<Line> lines = Line.rows(phrases).stream().map(Line::join).toList();
        List<Span> spans = new ArrayList<>();
        int start = 0;
        for (int i = 1; i <= lines.size(); i++) {
            if (i == lines.size() || breaksBetween(lines.get(i - 1), lines.get(i))) {
                if (start > 0) {
                    spans.add(Span.BREAK);
                }
                spans.addAll(Spans.of(lines.subList(start, i)));
                start = i;
            }
        }
        return spans;
    }

    private static boolean breaksBetween(Line above, Line line) {
        return Text.isMarker(line.first().text())
                || (line.baseline() - above.baseline() > 1.6f * line.size() && Text.endsSentence(above.text()))
                || (Text.isValue(above.text())
                        && Text.isValue(line.text())
                        && !above.text().endsWith("-"));
    }
}
