package io.fetchcache.convert.pdf;

import io.fetchcache.convert.ConversionBudget;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the tables of a page, from the surest sign to the least: tags, a grid, level rules, and then alignment alone. */
final class Tables {
    private static final int MAX_PHRASES = 8_000;
    private static final int MAX_CELLS = 40_000;
    private static final float MIN_CHART_HEIGHT = 40;

    private enum Evidence {
        GRID,
        RULES,
        ALIGNMENT,
        /** Aligned, but drawn one column after the other, as the columns of a page are. */
        ALIGNMENT_ACROSS_COLUMNS
    }

    private final Page page;
    private final ConversionBudget budget;
    private final Set<Line> rest;
    private final List<Block> found = new ArrayList<>();

    Tables(Page page, ConversionBudget budget) {
        this.page = page;
        this.budget = budget;
        this.rest = new LinkedHashSet<>(page.phrases());
    }

    /** The phrases that are in no table, in the order of drawing. */
    List<Line> rest() {
        return new ArrayList<>(rest);
    }

    List<Block> find() {
        if (rest.size() > MAX_PHRASES) {
            take(Block.preformatted(rest()), rest());
            return found;
        }
        TaggedTables.of(rest(), budget).forEach((table, phrases) -> take(Block.table(table, phrases), phrases));
        RuledAreas.grids(page.rules(), rest()).forEach(area -> {
            if (!tryArea(area, Evidence.GRID)) {
                tryChart(area);
            }
        });
        RuledAreas.bands(page.rules(), rest()).forEach(area -> tryArea(area, Evidence.RULES));
        List<List<Line>> columns = AlignedRows.pageColumns(rest());
        if (columns.size() > 1) {
            tryAligned(rest(), Evidence.ALIGNMENT_ACROSS_COLUMNS);
        }
        for (List<Line> column : columns) {
            tryAligned(column.stream().filter(rest::contains).toList(), Evidence.ALIGNMENT);
        }
        return found;
    }

    private void tryAligned(List<Line> phrases, Evidence evidence) {
        for (List<Line> run : AlignedRows.runs(phrases)) {
            List<Line> own = run.stream().filter(rest::contains).collect(Collectors.toCollection(ArrayList::new));
            if (!own.isEmpty()) {
                tryTable(own, List.of(), Line.bounds(own), evidence);
            }
        }
    }

    private boolean tryArea(Box area, Evidence evidence) {
        List<Line> inside = rest.stream()
                .filter(phrase -> area.containsCenterOf(phrase.box))
                .collect(Collectors.toCollection(ArrayList::new));
        if (inside.isEmpty()
                || TableShapes.isBarChart(inside, area, page.rules().within(area))) {
            return false;
        }
        Map<Line, Line> sideways = sidewaysIn(area);
        boolean isTable = tryTable(inside, List.copyOf(sideways.values()), area, evidence);
        if (isTable) {
            page.turned().values().forEach(phrases -> phrases.removeAll(sideways.keySet()));
        }
        return isTable;
    }

    /** The numbers and labels of a chart mean something only where they stand, so their layout is kept. */
    private void tryChart(Box area) {
        List<Line> labels = rest.stream()
                .filter(phrase -> phrase.box.overlapX(area) > -4 * phrase.size()
                        && phrase.box.overlapY(area) > -(Math.abs(phrase.box.centerX() - area.centerX()) < 2 * phrase.size() ? 4.5f : 2.5f) * phrase.size())
                .filter(phrase -> area.containsCenterOf(phrase.box)
                        || !(phrase.isProse()
                                || Text.isCaption(phrase.text())
                                || phrase.box.bottom() < area.top() - 0.5f * phrase.size()))
                .toList();
        if (area.height() > MIN_CHART_HEIGHT
                && TableShapes.isMostlyValues(labels)
                && labels.stream().noneMatch(Line::isProse)) {
            take(Block.preformatted(labels), labels);
        }
    }

    /** For each phrase that runs up or down inside {@code area}, as a narrow column's heading does, an upright stand-in. */
    private Map<Line, Line> sidewaysIn(Box area) {
        Map<Line, Line> standIns = new LinkedHashMap<>();
        page.turned().forEach((angle, phrases) -> {
            for (Line phrase : phrases) {
                Box box = Transform.upright(-angle).apply(phrase.box);
                if (angle % 90 == 0 && area.grownBy(2).contains(box)) {
                    Word word = phrase.main;
                    standIns.put(
                            phrase,
                            new Line(List.of(new Word(
                                    phrase.text(),
                                    box.left(),
                                    box.right(),
                                    box.bottom(),
                                    word.size(),
                                    word.ink(),
                                    "",
                                    word.order(),
                                    false))));
                }
            }
        });
        return standIns;
    }

    private boolean tryTable(List<Line> phrases, List<Line> sideways, Box area, Evidence evidence) {
        budget.checkpoint();
        Rules rules = page.rules().within(area);
        List<List<Line>> lines =
                lines(Stream.concat(phrases.stream(), sideways.stream()).toList(), rules);
        if (Line.bounds(phrases).width() <= 0
                || (long) lines.size()
                                * lines.stream().mapToInt(List::size).max().orElse(0)
                        > MAX_CELLS) {
            return false;
        }
        Columns columns = new Columns(lines, rules);
        if (columns.count() < 2 || (long) columns.count() * lines.size() > MAX_CELLS) {
            return false;
        }
        Set<Line> own = new HashSet<>(phrases);
        if (evidence != Evidence.ALIGNMENT_ACROSS_COLUMNS
                && phrases.addAll(new AdjoiningRows(lines, area, columns, rules)
                        .among(rest.stream()
                                .filter(phrase -> !own.contains(phrase))
                                .toList()))) {
            rules = page.rules().within(area.union(Line.bounds(phrases)));
            lines = lines(Stream.concat(phrases.stream(), sideways.stream()).toList(), rules);
            columns = new Columns(lines, rules);
        }
        CellGrid grid = new CellGrid(lines, columns, rules);
        if (!isTable(grid, lines, area, evidence)) {
            return false;
        }
        boolean inDoubt = evidence != Evidence.GRID
                && ((grid.irregularRows() > 1 && 4 * grid.irregularRows() > grid.rows.size())
                        || grid.density() < 0.25f);
        take(
                inDoubt
                        ? Block.preformatted(
                                lines.stream().flatMap(List::stream).toList())
                        : Block.table(grid.table(), phrases),
                phrases);
        return true;
    }

    /** The lines of a table, with phrases cut at rules, and with bullets and currency signs joined to what follows them. */
    private static List<List<Line>> lines(List<Line> phrases, Rules rules) {
        List<Line> cut = new ArrayList<>();
        for (Line phrase : phrases) {
            cut.addAll(phrase.split((left, right) -> !right.attached()
                    && rules.separates(left.right() - 0.5f, right.left() + 0.5f, phrase.box.centerY())));
        }
        List<List<Line>> lines = new ArrayList<>();
        for (List<Line> row : Line.rows(cut)) {
            List<Line> joined = new ArrayList<>();
            Phrases.joinWhile(
                    row,
                    (left, right) -> isPrefix(left.text(), right.text())
                            && !rules.separates(left.right(), right.left(), left.box.centerY()),
                    joined);
            lines.add(joined);
        }
        return lines;
    }

    private static boolean isPrefix(String left, String right) {
        return left.length() == 1
                && ("$€£¥".contains(left) ? Text.isValue(right) : "•▪◦·".contains(left) && right.length() > 3);
    }

    private boolean isTable(CellGrid grid, List<List<Line>> lines, Box area, Evidence evidence) {
        List<Line> phrases = lines.stream().flatMap(List::stream).toList();
        boolean drawing = page.figures().stream()
                .anyMatch(figure -> area.grownBy(5).containsCenterOf(figure)
                        && figure.width() * figure.height() > 0.02f * area.width() * area.height()
                        && !figure.grownBy(3).contains(area));
        boolean ruledThroughout = evidence == Evidence.GRID
                && grid.rows.size() > 2
                && grid.rows.get(grid.rows.size() - 1).band == grid.rows.size() - 1
                && grid.rows.stream().skip(1).allMatch(Rows.Row::startsInFirstColumn);
        // One row is a table if it is the header of a blank form, or the last row of a table from the page before.
        boolean oneRow = grid.rows.size() == 1
                && !(evidence == Evidence.GRID
                        && (grid.columns.count() > 2 || !RuledAreas.isStripe(area, page.rules()))
                        && grid.density() == 1
                        && grid.columns.ruled
                        && !drawing);
        if (grid.columns.count() < 2
                || oneRow
                || grid.fullRows() == 0
                || (drawing && grid.density() < 0.7f && !ruledThroughout)) {
            return false;
        }
        if (evidence == Evidence.GRID) {
            return !TableShapes.isChart(grid, area, page.rules().within(area))
                    && !(grid.rows.size() < 4 && lines.size() > 30 && TableShapes.isColumnsOfProse(grid));
        }
        boolean ruledRows = evidence == Evidence.RULES && grid.rows.get(grid.rows.size() - 1).band > 0;
        boolean lookalike = TableShapes.isCode(phrases)
                || TableShapes.isFormula(phrases)
                || TableShapes.isAuthors(grid)
                || TableShapes.isList(grid);
        if (grid.fullRows() < 2
                || TableShapes.isContents(grid)
                || (lookalike && !(ruledRows && grid.rows.get(0).pieces.size() > 1))) {
            return false;
        }
        return switch (evidence) {
            case RULES ->
                (grid.rows.get(grid.rows.size() - 1).band >= 2 || !TableShapes.isColumnsOfProse(grid))
                        && !TableShapes.isChart(grid, area, page.rules().within(area));
            case ALIGNMENT ->
                (grid.fullRows() >= 3
                                || (grid.columns.count() >= 3 && grid.density() > 0.7f && grid.valueColumns() > 0))
                        && !TableShapes.isColumnsOfProse(grid)
                        && !TableShapes.isJustifiedText(lines)
                        && (grid.density() > 0.5f || grid.valueColumns() > 1);
            default ->
                grid.fullRows() >= Math.max(4, 0.8 * lines.size())
                        && grid.valueColumns() > 0
                        && grid.density() > 0.7f
                        && lines.stream()
                                .allMatch(row -> Line.bounds(row).height()
                                        < 1.15f * row.get(0).size())
                        && grid.irregularRows() == 0
                        && TableShapes.isDrawnByColumn(grid)
                        && phrases.stream().filter(Line::isProse).count() < 0.1 * phrases.size();
        };
    }

    private void take(Block block, List<Line> phrases) {
        found.add(block);
        phrases.forEach(rest::remove);
    }
}
