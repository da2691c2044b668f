package io.fetchcache.convert.html.markdown;

import io.fetchcache.convert.ConversionBudget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/**
 * Lays cells out in rows and columns, and writes them as a pipe table. Markdown has no spans, so a spanning value is
 * repeated wherever it applies, and every row can be read alone.
 */
final class Grid {
    /** Spans reach no further, so that placing a row takes bounded time whatever they claim. */
    private static final int SPANNED_COLUMNS = 100;
    /** Characters that spans may add for each cell and each character that is really there. */
    private static final int ALLOWANCE_PER_CELL = 120;

    private static final int ALLOWANCE_PER_CHARACTER = 8;
    private static final int SEPARATOR = " | ".length();
    private static final int MAX_REPEATED = 200;

    /** Past this many repeated characters, and twice what the table itself has, values are not repeated across columns. */
    private static final int MAX_REPEATED_ACROSS = 50_000;

    private static final int BYTES_PER_CELL = 160;

    private record Cell(String text, int row, int column, int width, int lastRow) {}

    private final List<List<Cell>> rows = new ArrayList<>();
    private final ConversionBudget budget;
    private final BitSet filledColumns = new BitSet();
    /** The cells of the latest row that go on below it, from left to right. */
    private List<Cell> reachingDown = List.of();

    private int nextFromAbove;
    private int column;
    private long allowance;
    private long ownCharacters;
    private long repeatedAcross;

    Grid(ConversionBudget budget) {
        this.budget = budget;
    }

    /** @param newSection spans from the rows above end here */
    void startRow(boolean newSection) {
        if (!rows.isEmpty()) {
            endRow();
            int row = rows.size();
            reachingDown = newSection || allowance < 0
                    ? List.of()
                    : rows.get(row - 1).stream()
                            .filter(cell -> cell.lastRow() >= row)
                            .toList();
            budget.allocate(8L * reachingDown.size(), "table cells");
            allowance -= (long) SEPARATOR * reachingDown.size();
        }
        rows.add(new ArrayList<>());
        nextFromAbove = 0;
        column = 0;
    }

    void add(String text, int columns, int rowCount) {
        int row = rows.size() - 1;
        while (nextFromAbove < reachingDown.size()
                && reachingDown.get(nextFromAbove).column() <= column) {
            Cell above = reachingDown.get(nextFromAbove++);
            rows.get(row).add(above);
            column = Math.max(column, above.column() + above.width());
        }
        int limit = nextFromAbove < reachingDown.size()
                ? reachingDown.get(nextFromAbove).column()
                : SPANNED_COLUMNS;
        int width = Math.max(1, Math.min(columns, limit - column));
        rows.get(row).add(new Cell(text, row, column, width, column < SPANNED_COLUMNS ? row + rowCount - 1 : row));
        filledColumns.set(column, filledColumns.get(column) || !text.isEmpty());
        column += width;
        budget.allocate(BYTES_PER_CELL + 2L * text.length(), "table cells");
        ownCharacters += text.length() + SEPARATOR;
        repeatedAcross += (width - 1L) * (text.length() + SEPARATOR);
        allowance += ALLOWANCE_PER_CELL + (long) ALLOWANCE_PER_CHARACTER * text.length();
    }

    /**
     * Columns in which no value starts, and rows with no value of their own, are left out.
     *
     * @param lineOfRow is told the line on which each row is written
     */
    String write(int headingRows, BiConsumer<Integer, Integer> lineOfRow) {
        endRow();
        int[] columns = filledColumns.stream().toArray();
        if (columns.length == 0) {
            return "";
        }
        int headings = headingRows == 0 && isBold(rows.get(0)) ? 1 : headingRows;
        StringBuilder out = new StringBuilder();
        // A title across the whole table names no column.
        int first = 0;
        while (first < headings - 1
                && rows.get(first).size() == 1
                && rows.get(first).get(0).width() > 1) {
            String title = rows.get(first++).get(0).text();
            out.append(title.isEmpty() ? "" : "**" + title.replace("**", "") + "**\n\n");
        }
        writeRow(headings(first, headings, columns), out);
        out.append("\n|").append("---|".repeat(columns.length));
        int line = (int) out.chars().filter(c -> c == '\n').count() + 1;
        for (int row = 0; row < rows.size(); row++) {
            lineOfRow.accept(row, row < headings ? 0 : line);
            if (row >= headings && hasOwnValue(row)) {
                int start = out.length();
                writeRow(values(row, columns), out.append('\n'));
                budget.allocate(4L * (out.length() - start), "table rows");
                line++;
            }
        }
        return out.toString();
    }

    private void endRow() {
        rows.get(rows.size() - 1).addAll(reachingDown.subList(nextFromAbove, reachingDown.size()));
        nextFromAbove = reachingDown.size();
    }

    /** Several rows of headings become one, in which each column has its whole path: {@code Price / Net}. */
    private List<String> headings(int from, int to, int[] columns) {
        List<List<String>> paths = new ArrayList<>();
        Arrays.stream(columns).forEach(unused -> paths.add(new ArrayList<>()));
        for (int row = from; row < to; row++) {
            List<String> values = values(row, columns);
            for (int i = 0; i < values.size(); i++) {
                List<String> path = paths.get(i);
                String value = values.get(i);
                if (!value.isEmpty()
                        && (path.isEmpty() || !path.get(path.size() - 1).equals(value))) {
                    path.add(value);
                }
            }
        }
        return paths.stream().map(path -> String.join(" / ", path)).collect(Collectors.toList());
    }

    /** A short row stays short: parsers pad it, and one very wide row must not widen all the others. */
    private List<String> values(int row, int[] columns) {
        List<String> values = new ArrayList<>();
        List<Cell> cells = rows.get(row);
        boolean compact = row > 0 && repeatedAcross > Math.max(MAX_REPEATED_ACROSS, 2 * ownCharacters);
        for (Cell cell : cells) {
            while (values.size() < columns.length && columns[values.size()] < cell.column() + cell.width()) {
                int at = columns[values.size()];
                if (at == cell.column() && row == cell.row()) {
                    values.add(cell.text());
                } else if (compact && at > cell.column()) {
                    if (cell.equals(cells.get(cells.size() - 1))) {
                        return values;
                    }
                    values.add(cell.text().isEmpty() ? "" : "←");
                } else if (cells.size() == 1 && at > cell.column()) {
                    values.add("");
                } else {
                    values.add(at < cell.column() ? "" : repeat(cell, row));
                }
            }
        }
        return values;
    }

    private String repeat(Cell cell, int row) {
        if (cell.text().length() > MAX_REPEATED
                || (cell.text().length() > allowance && !cell.text().isEmpty())) {
            return row == cell.row() ? "←" : "↑";
        }
        allowance -= cell.text().length();
        return cell.text();
    }

    private boolean hasOwnValue(int row) {
        return rows.get(row).stream()
                .anyMatch(cell -> cell.row() == row && !cell.text().isEmpty());
    }

    /** Word processors mark the row of headings only by its weight. */
    private static boolean isBold(List<Cell> row) {
        return row.size() > 1
                && !row.get(1).text().isEmpty()
                && row.stream()
                        .allMatch(cell -> cell.text().isEmpty() || cell.text().startsWith("**"));
    }

    private static void writeRow(List<String> values, StringBuilder out) {
        out.append('|');
        values.forEach(
                value -> out.append(value.isEmpty() ? "" : " ").append(value).append(" |"));
    }
}
