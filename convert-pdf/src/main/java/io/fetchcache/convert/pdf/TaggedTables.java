package io.fetchcache.convert.pdf;

import io.fetchcache.convert.ConversionBudget;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Builds the tables that a tagged PDF describes. */
final class TaggedTables {
    private TaggedTables() {}

    /** The tables among {@code phrases}, each with the phrases that it takes. */
    static Map<Table, List<Line>> of(List<Line> phrases, ConversionBudget budget) {
        Map<Tag.Grid, List<Line>> byTable = new LinkedHashMap<>();
        for (Line phrase : phrases) {
            Tag.Cell cell = phrase.tag().cell();
            if (cell != null && cell.table().regular) {
                byTable.computeIfAbsent(cell.table(), table -> new ArrayList<>())
                        .add(phrase);
            }
        }
        Map<Table, List<Line>> tables = new LinkedHashMap<>();
        byTable.forEach((grid, own) -> {
            Box area = Line.bounds(own);
            // Text that the tags leave out, such as a repeated header or a form's values, needs the layout to place it.
            if (phrases.stream()
                            .filter(phrase -> area.containsCenterOf(phrase.box))
                            .count()
                    == own.size()) {
                table(grid, own, budget).ifPresent(table -> {
                    own.addAll(repeatedHeader(grid, area, phrases));
                    tables.put(table, own);
                });
            }
        });
        return tables;
    }

    /** The header that is drawn again, without tags, above the part of a table that is on a later page. */
    private static List<Line> repeatedHeader(Tag.Grid grid, Box area, List<Line> phrases) {
        List<Line> above = phrases.stream()
                .filter(phrase -> !phrase.tag().isPresent()
                        && phrase.box.centerY() < area.top()
                        && phrase.box.top() > area.top() - 6 * phrase.size())
                .toList();
        return Text.key(above.stream().map(Line::text).collect(Collectors.joining()))
                        .equals(grid.headerKey)
                ? above
                : List.of();
    }

    private static Optional<Table> table(Tag.Grid grid, List<Line> phrases, ConversionBudget budget) {
        Map<Tag.Cell, List<Line>> content = new HashMap<>();
        for (Line phrase : phrases) {
            for (Line part : phrase.split((left, right) -> right.ink().tag().cell() != null
                    && !Objects.equals(
                            left.ink().tag().cell(), right.ink().tag().cell()))) {
                Tag.Cell cell = part.first().ink().tag().cell();
                if (cell == null || !cell.table().equals(grid)) {
                    return Optional.empty();
                }
                content.computeIfAbsent(cell, unused -> new ArrayList<>()).add(part);
            }
        }
        int first = content.keySet().stream().mapToInt(Tag.Cell::row).min().orElseThrow();
        int last = content.keySet().stream().mapToInt(Tag.Cell::row).max().orElseThrow();
        List<Tag.Cell> cells = grid.cells.stream()
                .filter(cell -> cell.row() <= last && cell.row() + cell.rows() > first)
                .toList();
        List<Columns.Column> columns = columns(cells, content);
        if (columns.size() < 2
                || (first == 0 && last == 0 && cells.size() == grid.cells.size())
                || content.values().stream().anyMatch(lines -> lines.size() > 25)
                || !standInOrder(content)) {
            return Optional.empty();
        }
        budget.checkpoint();
        List<List<Table.Cell>> rows = new ArrayList<>();
        IntStream.rangeClosed(first, last).forEach(row -> rows.add(new ArrayList<>()));
        cells.stream().sorted(Comparator.comparingInt(Tag.Cell::column)).forEach(cell -> {
            int top = Math.max(first, cell.row());
            int bottom = Math.min(last + 1, cell.row() + cell.rows());
            rows.get(top - first)
                    .add(new Table.Cell(
                            Table.content(content.getOrDefault(cell, List.of())), cell.columns(), bottom - top));
        });
        int headerRows = 0;
        while (first == 0 && headerRows < last && isHeader(headerRows, cells, rows)) {
            headerRows++;
        }
        if (first == 0) {
            grid.headerKey = Text.key(rows.subList(0, Math.max(1, headerRows)).stream()
                    .flatMap(List::stream)
                    .map(Table.Cell::text)
                    .collect(Collectors.joining()));
        }
        return Optional.of(new Table(rows, headerRows, headerRows > 0, columns));
    }

    /** Few writers tag headers as such, so a first row of words counts too, and so does one that divides it. */
    private static boolean isHeader(int row, List<Tag.Cell> cells, List<List<Table.Cell>> rows) {
        if (cells.stream().filter(cell -> cell.row() == row).allMatch(Tag.Cell::header)) {
            return true;
        }
        boolean words =
                rows.get(row).stream().noneMatch(cell -> Text.isValue(cell.text()) && !Text.isYear(cell.text()));
        if (row == 0 || !words) {
            return words;
        }
        // A row with only its first cell filled, such as "Assets:", labels the rows below it.
        boolean label =
                rows.get(row).stream().skip(1).allMatch(cell -> cell.text().isEmpty());
        return row < 3 && !label && rows.get(row - 1).stream().anyMatch(cell -> cell.columns() > 1);
    }

    /** Whether the cells that the tags put in one column are all left of those in the next, as they are unless a cell was left out. */
    private static boolean standInOrder(Map<Tag.Cell, List<Line>> content) {
        Map<Integer, List<Box>> byColumn = new TreeMap<>();
        content.forEach((cell, lines) -> {
            if (cell.columns() == 1) {
                byColumn.computeIfAbsent(cell.column(), column -> new ArrayList<>())
                        .add(Line.bounds(lines));
            }
        });
        double edge = Double.NEGATIVE_INFINITY;
        for (List<Box> column : byColumn.values()) {
            if (column.stream().mapToDouble(Box::left).min().orElseThrow() <= edge) {
                return false;
            }
            edge = column.stream().mapToDouble(Box::left).max().orElseThrow();
        }
        return true;
    }

    private static List<Columns.Column> columns(List<Tag.Cell> cells, Map<Tag.Cell, List<Line>> content) {
        int count = cells.stream()
                .mapToInt(cell -> cell.column() + cell.columns())
                .max()
                .orElse(0);
        Box all = Box.around(List.copyOf(content.values()), Line::bounds);
        // The tags say which column a cell is in, so a table that goes on over a page needs only to be as wide.
        return Collections.nCopies(count, new Columns.Column(all.left(), all.right()));
    }
}
