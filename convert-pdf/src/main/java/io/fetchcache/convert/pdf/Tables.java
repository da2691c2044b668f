package io.fetchcache.convert.pdf;

import io.fetchcache.convert.ConversionBudget;
import java.util.ArrayList;
import java.util.Collections;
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
        RuledAreas.grids(page.rules()).forEach(area -> tryArea(area, Evidence.GRID));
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

    private void tryArea(Box area, Evidence evidence) {
        List<Line> inside = rest.stream()
                .filter(phrase -> area.containsCenterOf(phrase.box))
                .collect(Collectors.toCollection(ArrayList::new));
        if (inside.isEmpty()) {
            return;
        }
        Map<Line, Line> sideways = sidewaysIn(area);
        if (tryTable(inside, List.copyOf(sideways.values()), area, evidence)) {
            page.turned().values().forEach(phrases -> phrases.removeAll(sideways.keySet()));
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
        int count = phrases.size();
        if (evidence != Evidence.ALIGNMENT_ACROSS_COLUMNS) {
            extend(phrases, area, columns, -1);
            extend(phrases, area, columns, 1);
        }
        if (phrases.size() > count) {
            rules = page.rules().within(area.union(Line.bounds(phrases)));
            lines = lines(Stream.concat(phrases.stream(), sideways.stream()).toList(), rules);
            columns = new Columns(lines, rules);
        }
        CellGrid grid = new CellGrid(lines, columns, rules);
        if (!isTable(grid, lines, area, evidence)) {
            return false;
        }
        boolean inDoubt =
                evidence != Evidence.GRID && (4 * grid.irregularRows() > grid.rows.size() || grid.density() < 0.35f);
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

    /** Adds the rows just above or below that fit the columns, such as a header over the first rule. */
    private void extend(List<Line> phrases, Box area, Columns columns, int direction) {
        Box reach = area.union(Line.bounds(phrases));
        float em = phrases.get(0).size();
        Set<Line> own = new HashSet<>(phrases);
        List<List<Line>> rows = Line.rows(rest.stream()
                .filter(phrase -> !own.contains(phrase)
                        && phrase.box.overlapX(reach) > 0
                        && (direction < 0 ? phrase.box.centerY() < reach.top() : phrase.box.centerY() > reach.bottom()))
                .toList());
        if (direction < 0) {
            Collections.reverse(rows);
        }
        Box covered = reach;
        for (List<Line> row : rows) {
            Box box = Line.bounds(row);
            List<Columns.Piece> pieces = columns.place(row);
            boolean near = -box.overlapY(covered) < 1.1f * em
                    && box.left() > reach.left() - 2 * em
                    && box.right() < reach.right() + 2 * em
                    && Math.abs(row.get(0).size() - em) < 0.25f * em;
            boolean fits = pieces.size() > 1
                    && pieces.stream().noneMatch(Columns.Piece::spans)
                    && pieces.stream().map(Columns.Piece::first).distinct().count() == pieces.size();
            // A heading over some columns stands off the table's centre, where its title would be.
            boolean overColumns = direction < 0
                    && pieces.get(0).first() > 0
                    && box.right() < reach.right() + em
                    && box.centerX() > reach.centerX() + em
                    && !row.get(0).isProse()
                    && pieces.stream().anyMatch(Columns.Piece::spans);
            if (!near
                    || !(fits || overColumns)
                    || Text.isCaption(row.get(0).text())
                    || (Text.isMarker(row.get(0).text()) && row.size() == 2 && columns.count() > 2)) {
                break;
            }
            phrases.addAll(row);
            covered = covered.union(box);
        }
    }

    private boolean isTable(CellGrid grid, List<List<Line>> lines, Box area, Evidence evidence) {
        List<Line> phrases = lines.stream().flatMap(List::stream).toList();
        boolean drawing = page.figures().stream()
                .anyMatch(figure -> area.grownBy(5).containsCenterOf(figure)
                        && figure.width() * figure.height() > 0.02f * area.width() * area.height()
                        && !figure.grownBy(3).contains(area));
        if (grid.columns.count() < 2
                || grid.rows.size() < 2
                || grid.fullRows() == 0
                || (drawing && grid.density() < 0.7f)) {
            return false;
        }
        if (evidence == Evidence.GRID) {
            return !TableShapes.isChart(grid, area, page.rules().within(area))
                    && !(grid.rows.size() < 4 && lines.size() > 30 && TableShapes.isColumnsOfProse(grid));
        }
        if (grid.fullRows() < 2
                || TableShapes.isCode(phrases)
                || TableShapes.isContents(grid)
                || (TableShapes.isFormula(phrases)
                        && (evidence != Evidence.RULES || grid.rows.get(grid.rows.size() - 1).band == 0))
                || TableShapes.isAuthors(grid)
                || TableShapes.isList(grid)) {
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
