package io.fetchcache.convert.pdf;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Puts the phrases of a table into cells, merges the cells that span several places, and finds the header. */
final class CellGrid {
    private static final int MAX_HEADER_ROWS = 4;

    /** A cell as it is being built. It is entered in the grid at every place that it covers. */
    private static final class Area {
        final List<Line> phrases = new ArrayList<>();
        int top;
        int left;
        int rows = 1;
        int columns = 1;

        Area(int top, int left) {
            this.top = top;
            this.left = left;
        }

        boolean isValue() {
            return phrases.size() == 1 && Text.isValue(phrases.get(0).text());
        }
    }

    final Columns columns;
    final List<Rows.Row> rows;
    private final Rules rules;
    private final Area[][] grid;

    CellGrid(List<List<Line>> lines, Columns columns, Rules rules) {
        this.columns = columns;
        this.rules = rules;
        this.rows = Rows.of(lines, columns, rules);
        this.grid = new Area[rows.size()][columns.count()];
        for (int row = 0; row < grid.length; row++) {
            fillRow(row);
        }
    }

    /** The number of parts that level rules cut it into. */
    int bands() {
        return rows.get(rows.size() - 1).band + 1;
    }

    /** The share of places that hold text. */
    float density() {
        return (float) Arrays.stream(grid)
                        .flatMap(Arrays::stream)
                        .filter(area -> !area.phrases.isEmpty())
                        .count()
                / (rows.size() * columns.count());
    }

    /** The number of rows with text in at least two cells. */
    long fullRows() {
        return Arrays.stream(grid)
                .filter(row -> Arrays.stream(row)
                                .distinct()
                                .filter(area -> !area.phrases.isEmpty())
                                .count()
                        > 1)
                .count();
    }

    /** The number of rows after the second in which text runs over a gutter beside other text, which puts the columns in doubt. */
    long irregularRows() {
        return rows.stream()
                .skip(2)
                .filter(row ->
                        row.pieces.stream().map(Columns.Piece::first).distinct().count() > 1
                                && row.pieces.stream().anyMatch(Columns.Piece::spans))
                .count();
    }

    /** The number of columns in which most cells are numbers. */
    long valueColumns() {
        return IntStream.range(0, columns.count()).filter(this::holdsValues).count();
    }

    Table table() {
        int headerRows = headerRows();
        for (int column = 0; column < columns.count(); column++) {
            mergeDown(column, headerRows);
        }
        List<List<Table.Cell>> cells = new ArrayList<>();
        for (int row = 0; row < grid.length; row++) {
            cells.add(new ArrayList<>());
            for (int column = 0; column < columns.count(); column++) {
                Area area = grid[row][column];
                if (area.top == row && area.left == column) {
                    cells.get(row).add(new Table.Cell(Table.content(area.phrases), area.columns, area.rows));
                }
            }
        }
        return new Table(cells, headerRows, headerRows > 0 && isDistinct(headerRows - 1), columns.columns);
    }

    private void fillRow(int row) {
        Area[] areas = grid[row];
        Arrays.setAll(areas, column -> new Area(row, column));
        for (Columns.Piece piece : rows.get(row).pieces) {
            mergeAcross(row, piece.first(), piece.last());
            areas[piece.first()].phrases.add(piece.phrase());
        }
        Box box = rows.get(row).box;
        if (columns.ruled && rules.separates(-Float.MAX_VALUE, Float.MAX_VALUE, box.centerY())) {
            int start = 0;
            for (int column = 1; column <= areas.length; column++) {
                if (column == areas.length || columns.hasRuleBefore(column, box.centerY())) {
                    mergeIfOneText(row, start, column - 1);
                    start = column;
                }
            }
        }
        if (row == 0 && rows.size() > 1 && !columns.ruled) {
            mergeOverShortRules(row);
        }
    }

    /** A short rule under a heading shows which columns it is for. */
    private void mergeOverShortRules(int row) {
        for (Rules.Rule rule : rules.horizontal()) {
            if (rule.position() > rows.get(row).box.centerY()
                    && rule.position() < rows.get(row + 1).box.centerY()) {
                int[] covered = IntStream.range(0, columns.count())
                        .filter(column ->
                                rule.covers(columns.columns.get(column).center()))
                        .toArray();
                if (covered.length > 1 && covered.length < columns.count()) {
                    mergeIfOneText(row, covered[0], covered[covered.length - 1]);
                }
            }
        }
    }

    /** A number is not spread over columns unless it is a heading, since it would then be read under each of them. */
    private void mergeIfOneText(int row, int first, int last) {
        List<Area> filled = Arrays.stream(grid[row], first, last + 1)
                .distinct()
                .filter(area -> !area.phrases.isEmpty())
                .toList();
        if (filled.size() == 1 && (row < 2 || !filled.get(0).isValue())) {
            mergeAcross(row, first, last);
        }
    }

    private void mergeAcross(int row, int first, int last) {
        Area merged = grid[row][first];
        while (merged.left + merged.columns <= last) {
            Area next = grid[row][merged.left + merged.columns];
            merged.phrases.addAll(next.phrases);
            Arrays.fill(grid[row], next.left, next.left + next.columns, merged);
            merged.columns += next.columns;
        }
    }

    /** Merges the cells of a column where the rules between rows stop short of it. */
    private void mergeDown(int column, int headerRows) {
        float x = columns.columns.get(column).center();
        int start = 0;
        for (int row = 1; row <= grid.length; row++) {
            if (row == grid.length
                    || row == headerRows
                    || rules.divides(
                            rows.get(row - 1).box.centerY(), rows.get(row).box.centerY(), x)
                    || grid[row][column].left != grid[start][column].left
                    || grid[row][column].columns != grid[start][column].columns) {
                if (row - start > 1
                        && grid[start][column].left == column
                        && isOneCell(column, start, row, headerRows)) {
                    Area merged = grid[start][column];
                    for (int below = start + 1; below < row; below++) {
                        merged.phrases.addAll(grid[below][column].phrases);
                        Arrays.fill(grid[below], column, column + merged.columns, merged);
                    }
                    merged.rows = row - start;
                }
                start = row;
            }
        }
    }

    private boolean isOneCell(int column, int start, int end, int headerRows) {
        List<Area> filled = IntStream.range(start, end)
                .mapToObj(row -> grid[row][column])
                .filter(area -> !area.phrases.isEmpty())
                .toList();
        if (filled.isEmpty() || end <= headerRows) {
            return !filled.isEmpty();
        }
        boolean everyRowRuled = rows.get(end - 1).band - rows.get(start).band == end - 1 - start;
        if (filled.size() == 1) {
            // Without rules, a label in the middle of its group is the only sign.
            boolean centered = column == 0
                    && filled.get(0).top > start
                    && Math.abs(2 * filled.get(0).top - (start + end - 1)) <= 1
                    && !filled.get(0).isValue();
            return (everyRowRuled && (columns.ruled || column == 0)) || centered;
        }
        for (int i = 1; i < filled.size(); i++) {
            float gap = Line.bounds(filled.get(i).phrases).top()
                    - Line.bounds(filled.get(i - 1).phrases).bottom();
            if (filled.get(i).isValue()
                    || gap > 0.45f * filled.get(i).phrases.get(0).size()) {
                return false;
            }
        }
        return everyRowRuled && columns.ruled;
    }

    /** Titles across the whole table, then the first row, and then each row that divides the headings above it. */
    private int headerRows() {
        int first = 0;
        while (first < grid.length - 1 && grid[first][0].columns == columns.count()) {
            first++;
        }
        if (!isDistinct(first) && (first > 0 || readsAsData(first) || (columns.count() == 2 && !isRuledOff(first)))) {
            return Math.min(first, 1);
        }
        int count = first + 1;
        while (count < Math.min(first + MAX_HEADER_ROWS, grid.length - 1)
                && isSubdivided(count - 1)
                && (!readsAsData(count) || grid[count][0].phrases.isEmpty())) {
            count++;
        }
        return count;
    }

    private boolean isRuledOff(int row) {
        return row + 2 < rows.size()
                && rows.get(row).band != rows.get(row + 1).band
                && rows.get(row + 1).band == rows.get(row + 2).band;
    }

    private boolean isSubdivided(int row) {
        return Arrays.stream(grid[row])
                .anyMatch(area ->
                        area.columns > 1 && !area.phrases.isEmpty() && grid[row + 1][area.left].columns < area.columns);
    }

    /** Whether a row is in bolder type than the last rows, or has words over columns of numbers. */
    private boolean isDistinct(int row) {
        boolean bolder = isBold(row) && !(isBold(grid.length - 1) && isBold(grid.length / 2));
        return bolder
                || (valueColumns() > 0
                        && IntStream.range(0, columns.count())
                                .filter(this::holdsValues)
                                .allMatch(column -> !grid[row][column].isValue())
                        && IntStream.range(0, columns.count())
                                .anyMatch(column -> holdsValues(column) && !grid[row][column].phrases.isEmpty()));
    }

    private boolean isBold(int row) {
        return rows.get(row).isBold();
    }

    /** Whether a row has numbers, other than years, where the rows below have them. */
    private boolean readsAsData(int row) {
        long values = IntStream.range(0, columns.count())
                .filter(column -> holdsValues(column)
                        && grid[row][column].isValue()
                        && !Text.isYear(grid[row][column].phrases.get(0).text()))
                .count();
        return values > 0 && 2 * values >= valueColumns() && !isRuledOff(row);
    }

    private boolean holdsValues(int column) {
        int filled = 0;
        int values = 0;
        for (int row = 1; row < Math.min(grid.length, 40); row++) {
            filled += grid[row][column].phrases.isEmpty() ? 0 : 1;
            values += grid[row][column].isValue() ? 1 : 0;
        }
        return 2 * values > filled;
    }
}
