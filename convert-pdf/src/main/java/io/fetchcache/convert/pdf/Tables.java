package io.fetchcache.convert.pdf;

import io.fetchcache.convert.ConversionBudget;
import io.fetchcache.convert.pdf.TableCandidate.Evidence;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the tables of a page, from the surest sign to the least: tags, a grid, level rules, and then alignment alone. */
final class Tables {
    /** A page with more is a map or a drawing, and keeps its layout. */
    private static final int MAX_PHRASES = 8_000;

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
            keepLayout(rest());
            return found;
        }
        TaggedTables.of(rest(), budget).forEach((table, phrases) -> take(Block.table(table, phrases), phrases));
        for (Box area : RuledAreas.grids(page.rules(), rest())) {
            if (!tryArea(area, Evidence.GRID)) {
                keepLayout(Charts.labels(area, rest));
            }
        }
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
            List<Line> own = run.stream().filter(rest::contains).toList();
            if (!own.isEmpty()) {
                tryTable(own, Line.bounds(own), evidence);
            }
        }
    }

    private boolean tryArea(Box area, Evidence evidence) {
        List<Line> inside = rest.stream()
                .filter(phrase -> area.containsCenterOf(phrase.box))
                .toList();
        if (inside.isEmpty() || Charts.hasBars(inside, area, page.rules().within(area))) {
            return false;
        }
        Map<Line, Line> sideways = sidewaysIn(area);
        boolean isTable = tryTable(
                Stream.concat(inside.stream(), sideways.values().stream()).toList(), area, evidence);
        if (isTable) {
            page.turned().values().forEach(phrases -> phrases.removeAll(sideways.keySet()));
        }
        return isTable;
    }

    /** For each phrase that runs up or down inside {@code area}, as a narrow column's heading does, an upright stand-in. */
    private Map<Line, Line> sidewaysIn(Box area) {
        Map<Line, Line> standIns = new LinkedHashMap<>();
        page.turned().forEach((angle, phrases) -> {
            for (Line phrase : phrases) {
                Box box = Transform.upright(-angle).apply(phrase.box);
                if (angle % 90 == 0 && area.grownBy(2).contains(box)) {
                    Word word = new Word(
                            phrase.text(),
                            box.left(),
                            box.right(),
                            box.bottom(),
                            phrase.size(),
                            phrase.main.ink(),
                            "",
                            phrase.order,
                            false);
                    standIns.put(phrase, new Line(List.of(word)));
                }
            }
        });
        return standIns;
    }

    private boolean tryTable(List<Line> inside, Box area, Evidence evidence) {
        budget.checkpoint();
        Set<Line> phrases = new LinkedHashSet<>(inside);
        Optional<TableCandidate> candidate = TableCandidate.of(inside, area, page.rules());
        if (candidate.isPresent() && evidence != Evidence.ALIGNMENT_ACROSS_COLUMNS) {
            List<Line> others =
                    rest.stream().filter(phrase -> !phrases.contains(phrase)).toList();
            if (phrases.addAll(new AdjoiningRows(candidate.get(), area).among(others))) {
                candidate = TableCandidate.of(List.copyOf(phrases), area, page.rules());
            }
        }
        Optional<Block> block = candidate.flatMap(table -> table.block(evidence, page.figures()));
        block.ifPresent(table -> take(table, phrases));
        return block.isPresent();
    }

    private void keepLayout(List<Line> phrases) {
        if (!phrases.isEmpty()) {
            take(Block.preformatted(phrases), phrases);
        }
    }

    private void take(Block block, Collection<Line> phrases) {
        found.add(block);
        phrases.forEach(rest::remove);
    }
}
