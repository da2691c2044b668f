package io.fetchcache.convert.pdf;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Groups the lines of a table into rows. Level rules cut it into bands, and a band holds one wrapped row or several rows. */
final class Rows {
    private static final int MAX_HEADER_LINES = 5;

    /** One line of text across the table, or the several lines of one row. */
    static final class Row {
        final List<Columns.Piece> pieces = new ArrayList<>();
        /** The number of the band that it lies in. */
        int band;
        /** Whether it is known to be the first line of a row. */
        boolean opens;

        Box box;

        Row(List<Columns.Piece> line) {
            pieces.addAll(line);
            box = Box.around(line, piece -> piece.phrase().box);
        }

        void add(Row line) {
            pieces.addAll(line.pieces);
            box = box.union(line.box);
        }

        boolean isBold() {
            return pieces.stream().filter(piece -> piece.phrase().isBold()).count() > 0.7 * pieces.size();
        }

        /** The latest phrase in {@code column}. */
        @Nullable
        Line at(int column) {
            for (int i = pieces.size() - 1; i >= 0; i--) {
                if (pieces.get(i).first() <= column && pieces.get(i).last() >= column) {
                    return pieces.get(i).phrase();
                }
            }
            return null;
        }

        float size() {
            return pieces.get(0).phrase().size();
        }

        boolean startsInFirstColumn() {
            return at(0) != null;
        }
    }

    private final Columns columns;
    private final List<List<Row>> bands = new ArrayList<>();
    private final int lineCount;
    private final WrappedCells wrapped;

    private Rows(List<List<Line>> lines, Columns columns, Rules rules) {
        this.columns = columns;
        this.lineCount = lines.size();
        List<Row> placed =
                lines.stream().map(phrases -> new Row(columns.place(phrases))).toList();
        narrowLongTerms(placed);
        this.wrapped = new WrappedCells(placed);
        Row above = null;
        for (Row line : placed) {
            if (above == null || isRuledOff(above, line, rules)) {
                bands.add(new ArrayList<>());
            }
            line.band = bands.size() - 1;
            bands.get(line.band).add(line);
            above = line;
        }
    }

    static List<Row> of(List<List<Line>> lines, Columns columns, Rules rules) {
        Rows table = new Rows(lines, columns, rules);
        List<Row> rows = new ArrayList<>();
        table.bands.forEach(band -> table.addBand(band, rows));
        return rows;
    }

    /** A term that is too long for the first of two columns does not span both, if its description follows below. */
    private void narrowLongTerms(List<Row> lines) {
        for (int i = 1; i < lines.size() && columns.count() == 2 && !columns.ruled; i++) {
            List<Columns.Piece> above = lines.get(i - 1).pieces;
            if (above.size() == 1 && above.get(0).spans() && !lines.get(i).startsInFirstColumn()) {
                above.set(0, new Columns.Piece(above.get(0).phrase(), 0, 0));
                lines.get(i - 1).opens = true;
            }
        }
    }

    private boolean isRuledOff(Row above, Row line, Rules rules) {
        return columns.columns.stream()
                .anyMatch(column -> rules.divides(above.box.centerY(), line.box.centerY(), column.center()));
    }

    private void addBand(List<Row> band, List<Row> rows) {
        boolean header = band.get(0).band == 0
                && bands.size() > 1
                && band.size() <= MAX_HEADER_LINES
                && 2 * band.size() <= lineCount + 1;
        boolean oneRow = (header || isRuledRow(band)) && !holdsRecords(band);
        List<Row> lines = oneRow ? band : joinWrapped(band);
        float rowGap = rowGap(lines);
        Row row = null;
        for (Row line : lines) {
            boolean starts = row == null
                    || (oneRow
                            ? ((header || columns.ruled) && subdivides(row, line))
                                    || (!header && startsAfresh(row, line))
                            : startsRow(row, line, rowGap));
            if (row == null || starts) {
                row = line;
                rows.add(row);
            } else {
                row.add(line);
            }
        }
    }

    /** Joins the lines that must be of one row: those that overlap, and those that the order of drawing ties together. */
    private List<Row> joinWrapped(List<Row> band) {
        List<Row> joined = new ArrayList<>();
        for (Row line : band) {
            Row above = joined.isEmpty() ? null : joined.get(joined.size() - 1);
            if (above != null
                    && stackedValues(above, line) < (wrapped.tiesToAbove(line) ? 2 : 1)
                    && !subdivides(above, line)
                    && (wrapped.tiesToAbove(line) || line.box.top() < above.box.bottom() - 0.2f * line.size())) {
                above.add(line);
            } else {
                joined.add(line);
            }
        }
        return joined;
    }

    /** Whether a line with no rule above it is still plainly a new row: it has a clear gap above, and fills the table. */
    private boolean startsAfresh(Row row, Row line) {
        return line.box.top() - row.box.bottom() > 0.8f * line.size()
                && line.startsInFirstColumn()
                && line.pieces.size() >= Math.max(2, columns.count())
                && !columns.ruled;
    }

    /** Whether the table has a rule under each row, and not only under its header or its groups. */
    private boolean isRuledRow(List<Row> band) {
        if (IntStream.range(1, band.size())
                .anyMatch(i -> wrapped.startsRow(band.get(i))
                        && band.get(i).pieces.size() > 1
                        && band.subList(0, i).stream()
                                .anyMatch(above ->
                                        above.at(band.get(i).pieces.get(0).first()) != null))) {
            return false;
        }
        long fullLines = band.stream()
                .filter(line -> line.startsInFirstColumn() && line.pieces.size() > 1)
                .filter(line ->
                        !Text.startsInLowerCase(line.pieces.get(0).phrase().text()) || wrapped.returnsFor(line))
                .count();
        return bands.size() >= 3
                && (fullLines <= 1
                        || (bands.size() > 3 && fullLines <= 3)
                        || (columns.ruled && bands.size() > 4 && 3 * band.size() < lineCount));
    }

    /** Whether a band has lines that are rows of their own, as numbers under numbers in several columns show. */
    private boolean holdsRecords(List<Row> band) {
        int stacked = 0;
        for (int i = 1; i < band.size(); i++) {
            for (int above = Math.max(0, i - 3); above < i; above++) {
                int count = stackedValues(band.get(above), band.get(i));
                stacked += count >= 2
                        ? 2
                        : count == 1
                                        && band.get(i).startsInFirstColumn()
                                        && band.get(i).pieces.size() > 1
                                ? 1
                                : 0;
            }
        }
        return stacked >= 2;
    }

    private int stackedValues(Row row, Row line) {
        int count = 0;
        for (Columns.Piece piece : line.pieces) {
            Line above = Text.isValue(piece.phrase().text()) ? row.at(piece.first()) : null;
            count += above != null
                            && Text.isValue(above.text())
                            && !above.text().matches(".+[-–]")
                            && !(bands.size() > 2 && wrapped.areOneCell(above, piece.phrase()))
                    ? 1
                    : 0;
        }
        return count;
    }

    /** Whether {@code line} has narrower headings under one that spans several columns. */
    private boolean subdivides(Row row, Row line) {
        float top = row.pieces.get(0).phrase().box.centerY();
        boolean newRule = columns.ruled
                && IntStream.range(1, columns.count())
                        .anyMatch(column -> columns.hasRuleBefore(column, line.box.centerY())
                                && !columns.hasRuleBefore(column, top));
        return newRule
                || row.pieces.stream()
                        .anyMatch(wide -> wide.spans()
                                && line.pieces.stream()
                                                .filter(piece ->
                                                        piece.first() >= wide.first() && piece.last() <= wide.last())
                                                .count()
                                        > 1);
    }

    /** The usual space above a line that has text in the first column and in another. */
    private static float rowGap(List<Row> band) {
        List<Float> gaps = new ArrayList<>();
        for (int i = 1; i < band.size(); i++) {
            if (band.get(i).startsInFirstColumn() && band.get(i).pieces.size() > 1) {
                gaps.add(band.get(i).box.top() - band.get(i - 1).box.bottom());
            }
        }
        gaps.sort(null);
        return gaps.isEmpty() ? 0.6f * band.get(0).size() : gaps.get(gaps.size() / 2);
    }

    private boolean startsRow(Row row, Row line, float rowGap) {
        float gap = line.box.top() - row.box.bottom();
        float em = line.size();
        if (stackedValues(row, line) > 0
                || subdivides(row, line)
                || gap > Math.max(0.9f * em, rowGap - 0.1f * em)
                || (wrapped.startsRow(line) && row.at(line.pieces.get(0).first()) != null)
                || line.opens
                || (row.isBold() && !line.isBold() && line.pieces.size() > 1)) {
            return true;
        }
        if (columns.count() == 2 && row.at(1) == null && !line.startsInFirstColumn()) {
            return false;
        }
        if (gap < rowGap - 0.2f * em && (gap < 0.6f * em || !line.startsInFirstColumn())) {
            return false;
        }
        if (gap > 0.55f * em && line.startsInFirstColumn()) {
            return true;
        }
        // The spacing is even, so only the text can tell.
        if (line.startsInFirstColumn()) {
            Line above = row.at(0);
            boolean wraps = above != null
                    && wraps(above, line.pieces.get(0))
                    && Text.startsInLowerCase(line.pieces.get(0).phrase().text())
                    && !Text.startsInLowerCase(row.pieces.get(0).phrase().text());
            return !wraps;
        }
        return !line.pieces.stream().allMatch(piece -> {
            Line above = row.at(piece.first());
            return above == null
                    ? !Text.isValue(piece.phrase().text()) || row.pieces.size() == 1
                    : wraps(above, piece) || (line.pieces.size() == 1 && above.words.size() > 1);
        });
    }

    /** Whether the first word of {@code piece} would not have fitted after {@code above}. */
    private boolean wraps(Line above, Columns.Piece piece) {
        Columns.Column column = columns.columns.get(piece.first());
        Word word = piece.phrase().first();
        return !Text.isValue(above.text())
                && above.box.width() + word.right() - word.left() + 1.5f * word.size() > column.right() - column.left();
    }
}
