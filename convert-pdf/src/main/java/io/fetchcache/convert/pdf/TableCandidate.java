package io.fetchcache.convert.pdf;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;

/** Phrases that may be a table, set out in rows and columns. The weaker the sign of a table, the more it must look like one. */
final class TableCandidate {
    private static final int MAX_CELLS = 40_000;

    enum Evidence {
        /** Rules that cross, or shaded cells. */
        GRID,
        /** Level rules of one length. */
        RULES,
        ALIGNMENT,
        /** Aligned, but drawn one column after the other, as the columns of a page are. */
        ALIGNMENT_ACROSS_COLUMNS
    }

    final List<List<Line>> lines;
    final Columns columns;
    final Rules rules;
    private final Box area;
    private final List<Line> phrases;

    private TableCandidate(List<List<Line>> lines, Box area, Rules rules) {
        this.lines = lines;
        this.area = area;
        this.rules = rules;
        this.columns = new Columns(lines, rules);
        this.phrases = lines.stream().flatMap(List::stream).toList();
    }

    /** The candidate, unless {@code phrases} form a single column or too many cells. */
    static Optional<TableCandidate> of(List<Line> phrases, Box area, Rules pageRules) {
        Rules rules = pageRules.within(area.union(Line.bounds(phrases)));
        List<List<Line>> lines = lines(phrases, rules);
        long fullestLine = lines.stream().mapToInt(List::size).max().orElse(0);
        if (fullestLine * lines.size() > MAX_CELLS) {
            return Optional.empty();
        }
        return Optional.of(new TableCandidate(lines, area, rules))
                .filter(table -> table.columns.count() > 1 && (long) table.columns.count() * lines.size() <= MAX_CELLS);
    }

    /** A table, its text in a fixed layout if its columns are in doubt, or nothing if it is no table. */
    Optional<Block> block(Evidence evidence, List<Box> figures) {
        CellGrid grid = new CellGrid(lines, columns, rules);
        boolean drawing = figures.stream().anyMatch(this::holdsFigure);
        if (!isTable(grid, evidence, drawing)) {
            return Optional.empty();
        }
        boolean irregular = grid.irregularRows() > 1 && 4 * grid.irregularRows() > grid.rows.size();
        boolean inDoubt = evidence != Evidence.GRID && (irregular || grid.density() < 0.25f);
        return Optional.of(inDoubt ? Block.preformatted(phrases) : Block.table(grid.table(), phrases));
    }

    private boolean isTable(CellGrid grid, Evidence evidence, boolean drawing) {
        if (evidence == Evidence.GRID) {
            return isGridTable(grid, drawing);
        }
        if (grid.fullRows() < 2 || (drawing && grid.density() < 0.7f) || TableShapes.isContents(grid)) {
            return false;
        }
        boolean ruledHeader = evidence == Evidence.RULES
                && grid.bands() > 1
                && grid.rows.get(0).pieces.size() > 1;
        if (!ruledHeader && isLookalike(grid)) {
            return false;
        }
        if (evidence == Evidence.RULES) {
            return (grid.bands() > 2 || !TableShapes.isColumnsOfProse(grid)) && !TableShapes.isChart(grid, rules);
        }
        return evidence == Evidence.ALIGNMENT ? isAlignedTable(grid) : isTableDrawnByColumn(grid);
    }

    private boolean isGridTable(CellGrid grid, boolean drawing) {
        if (grid.rows.size() == 1) {
            // The header of a blank form, or the last row of a table from the page before. A banner has two parts.
            boolean banner = columns.count() == 2 && RuledAreas.isStripe(area, rules);
            return grid.fullRows() == 1 && grid.density() == 1 && columns.ruled && !banner && !drawing;
        }
        boolean labelledRows = grid.rows.size() > 2
                && grid.bands() == grid.rows.size()
                && grid.rows.stream().skip(1).allMatch(Rows.Row::startsInFirstColumn);
        boolean diagram = drawing && grid.density() < 0.7f && !labelledRows;
        boolean framedPage = grid.rows.size() < 4 && lines.size() > 30 && TableShapes.isColumnsOfProse(grid);
        return grid.fullRows() > 0 && !diagram && !framedPage && !TableShapes.isChart(grid, rules);
    }

    private boolean isLookalike(CellGrid grid) {
        return TableShapes.isCode(phrases)
                || TableShapes.isFormula(phrases)
                || TableShapes.isAuthors(grid)
                || TableShapes.isList(grid);
    }

    private boolean isAlignedTable(CellGrid grid) {
        boolean enoughRows =
                grid.fullRows() >= 3 || (columns.count() >= 3 && grid.density() > 0.7f && grid.valueColumns() > 0);
        boolean filled = grid.density() > 0.5f || grid.valueColumns() > 1;
        return enoughRows && filled && !TableShapes.isColumnsOfProse(grid) && !TableShapes.isJustifiedText(lines);
    }

    /** Only short cells on shared baselines, with a column of numbers, tell it from the columns of a page. */
    private boolean isTableDrawnByColumn(CellGrid grid) {
        boolean filled = grid.fullRows() >= Math.max(4, 0.8 * lines.size()) && grid.density() > 0.7f;
        boolean level = lines.stream()
                .allMatch(row -> Line.bounds(row).height() < 1.15f * row.get(0).size());
        boolean terse = phrases.stream().filter(Line::isProse).count() < 0.1 * phrases.size();
        return filled
                && level
                && terse
                && grid.valueColumns() > 0
                && grid.irregularRows() == 0
                && TableShapes.isDrawnByColumn(grid);
    }

    /** Whether {@code figure} is in the area, and is neither an icon nor its background. */
    private boolean holdsFigure(Box figure) {
        return area.grownBy(5).containsCenterOf(figure)
                && figure.width() * figure.height() > 0.02f * area.width() * area.height()
                && !figure.grownBy(3).contains(area);
    }

    /** The lines of a table, with phrases cut at rules, and with bullets and currency signs joined to what follows them. */
    private static List<List<Line>> lines(List<Line> phrases, Rules rules) {
        List<Line> cut = new ArrayList<>();
        for (Line phrase : phrases) {
            float y = phrase.box.centerY();
            cut.addAll(phrase.split((left, right) ->
                    !right.attached() && rules.separates(left.right() - 0.5f, right.left() + 0.5f, y)));
        }
        BiPredicate<Line, Line> oneCell = (left, right) ->
                isPrefix(left.text(), right.text()) && !rules.separates(left.right(), right.left(), left.box.centerY());
        List<List<Line>> lines = new ArrayList<>();
        for (List<Line> row : Line.rows(cut)) {
            List<Line> joined = new ArrayList<>();
            Phrases.joinWhile(cutBeforeCurrencySigns(row), oneCell, joined);
            lines.add(joined);
        }
        return lines;
    }

    /** Accounts set the sign at the left of its cell, where it can be next to the amount of the cell before. */
    private static List<Line> cutBeforeCurrencySigns(List<Line> row) {
        boolean signsLead = row.stream()
                .filter(phrase -> Text.isValue(phrase.first().text()) || isCurrencySign(phrase.text()))
                .findFirst()
                .filter(phrase -> isCurrencySign(phrase.text()))
                .isPresent();
        if (!signsLead || isCurrencySign(row.get(row.size() - 1).last().text())) {
            return row;
        }
        return row.stream()
                .flatMap(phrase ->
                        phrase
                                .split((left, right) -> Text.isValue(left.text()) && isCurrencySign(right.text()))
                                .stream())
                .toList();
    }

    private static boolean isCurrencySign(String text) {
        return text.length() == 1 && "$€£¥".contains(text);
    }

    private static boolean isPrefix(String left, String right) {
        return isCurrencySign(left)
                ? Text.isValue(right)
                : left.length() == 1 && "•▪◦·".contains(left) && right.length() > 3;
    }
}
