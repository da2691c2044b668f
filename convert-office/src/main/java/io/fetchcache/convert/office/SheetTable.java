package io.fetchcache.convert.office;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;

/**
 * The cells of a sheet, written as one table. A sheet is sparse: only rows and columns that hold something are written,
 * and within those every blank cell stays, so that each value is under its own heading.
 */
final class SheetTable {
    private static final int BYTES_PER_CELL = 80;

    private record Cell(Element content, int lastRow, int lastColumn) {}

    private final Output output;
    private final Element textBoxes;
    private final NavigableMap<Integer, NavigableMap<Integer, Cell>> rows = new TreeMap<>();

    SheetTable(Output output) {
        this.output = output;
        textBoxes = output.create("div");
    }

    /** Takes the text that floats over the sheet, which is written after its cells. */
    Element textBoxes() {
        return textBoxes;
    }

    void put(int row, int column, String text) {
        if (!text.isBlank()) {
            Element cell = cell(row, column);
            text.lines().forEach(line -> {
                if (cell.childNodeSize() > 0) {
                    output.add(cell, "br");
                }
                output.text(cell, line);
            });
        }
    }

    /** The element of a cell, which is made if it is new. */
    Element cell(int row, int column) {
        return rows.computeIfAbsent(row, key -> new TreeMap<>())
                .computeIfAbsent(column, key -> {
                    output.budget().allocate(BYTES_PER_CELL, "cells");
                    return new Cell(output.create("td"), row, column);
                })
                .content();
    }

    /** Makes what a cell holds a link, if it holds anything. */
    void link(int row, int column, String address) {
        Cell cell = rows.containsKey(row) ? rows.get(row).get(column) : null;
        if (cell != null) {
            List<Node> content = List.copyOf(cell.content().childNodes());
            content.forEach(output.link(cell.content().empty(), address)::appendChild);
        }
    }

    void merge(int row, int column, int lastRow, int lastColumn) {
        if (lastRow >= row && lastColumn >= column && rows.containsKey(row)) {
            rows.get(row).computeIfPresent(column, (key, cell) -> new Cell(cell.content(), lastRow, lastColumn));
        }
    }

    /** Writes a section for the sheet, unless it is empty. */
    void writeSheet(String name) {
        if (rows.isEmpty() && !textBoxes.hasText()) {
            return;
        }
        output.add(output.root(), "h2", name).id(name);
        // Lone cells at the top are a title or remarks, and would otherwise become the table's headings.
        while (!rows.isEmpty() && rows.firstEntry().getValue().size() == 1) {
            output.root()
                    .appendChild(rows.pollFirstEntry()
                            .getValue()
                            .firstEntry()
                            .getValue()
                            .content()
                            .tagName("div"));
        }
        writeTable(output.root());
        output.root().appendChild(textBoxes);
    }

    void writeTable(Element parent) {
        NavigableSet<Integer> used = new TreeSet<>();
        rows.values().forEach(cells -> used.addAll(cells.keySet()));
        int[] columns = used.stream().mapToInt(Integer::intValue).toArray();
        int[] rowNumbers = rows.keySet().stream().mapToInt(Integer::intValue).toArray();
        int[] coveredUntil = new int[columns.length];
        Element table = output.add(parent, "table");
        for (int y = 0; y < rowNumbers.length; y++) {
            Map<Integer, Cell> cells = Objects.requireNonNull(rows.get(rowNumbers[y]));
            Element tr = output.add(table, "tr");
            String tag = y == 0 ? "th" : "td";
            for (int x = 0; x < columns.length; x++) {
                Cell cell = cells.get(columns[x]);
                if (coveredUntil[x] > y) {
                    output.budget().checkpoint();
                } else if (cell == null) {
                    output.add(tr, tag);
                } else {
                    int width = countUpTo(columns, cell.lastColumn()) - x;
                    int height = countUpTo(rowNumbers, cell.lastRow()) - y;
                    tr.appendChild(
                            Output.spanning(y == 0 ? cell.content().tagName(tag) : cell.content(), width, height));
                    Arrays.fill(coveredUntil, x, x + width, y + height);
                }
            }
        }
    }

    private static int countUpTo(int[] sorted, int last) {
        int found = Arrays.binarySearch(sorted, last);
        return found >= 0 ? found + 1 : -found - 1;
    }
}
