package io.fetchcache.convert.html.markdown;

import io.fetchcache.convert.ConversionBudget;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.select.NodeFilter;
import org.jsoup.select.NodeFilter.FilterResult;

/** Reads a table element: its rows, which of them are headings, and whether it holds data or only lays out a page. */
final class Table {
    /** With more text than this, a cell is a column of a page. */
    private static final int MAX_VALUE = 1000;

    private final Element table;
    private final List<Element> captions = new ArrayList<>();
    private final List<List<Element>> rows = new ArrayList<>();
    private final List<List<Element>> footer = new ArrayList<>();
    private boolean regular = true;
    private int widest;

    Table(Element table) {
        this.table = table;
        regular = hasNoText(table);
        for (Element child = table.firstElementChild(); child != null; child = child.nextElementSibling()) {
            switch (child.normalName()) {
                case "caption" -> captions.add(child);
                case "thead", "tbody", "tfoot" -> addSection(child);
                default -> addRow(child, rows);
            }
        }
        rows.addAll(footer);
    }

    List<Element> captions() {
        return captions;
    }

    boolean holdsData() {
        if (!regular || widest < 2 || table.attr("role").equals("presentation")) {
            return false;
        }
        if (table.attr("role").equals("table") && captions.isEmpty()) {
            return true;
        }
        if (captions.stream().anyMatch(Table::holdsPageStructure)) {
            return false;
        }
        // Names down the left and values beside them, however long one value is.
        if (rows.size() > 2
                && rows.stream().allMatch(row -> row.size() == 2 && row.get(0).nameIs("th"))) {
            return true;
        }
        return (rows.size() > 1 && rows.subList(0, headingRows()).stream().anyMatch(row -> row.size() > 1))
                || ((rows.size() > 1 || headingRows() > 0)
                        && rows.stream().flatMap(List::stream).noneMatch(Table::holdsPageStructure));
    }

    /** @param content gives a cell's Markdown, on one line, and adds the cell's ids to the list */
    String write(BiFunction<Element, List<String>, String> content, AnchorRecorder anchors, ConversionBudget budget) {
        Grid grid = new Grid(budget);
        Map<Integer, List<String>> namesByRow = new HashMap<>();
        for (int i = 0; i < rows.size(); i++) {
            List<Element> row = rows.get(i);
            List<String> names = new ArrayList<>();
            grid.startRow(i == 0 || !inOneSection(rows.get(i - 1), row));
            Element rowElement = row.isEmpty() ? null : row.get(0).parent();
            if (rowElement != null && !rowElement.id().isEmpty()) {
                names.add(rowElement.id());
            }
            for (Element cell : row) {
                int down = Nearby.number(cell, "rowspan", 1);
                grid.add(content.apply(cell, names), Nearby.number(cell, "colspan", 1), down == 0 ? rows.size() : down);
            }
            if (!names.isEmpty()) {
                namesByRow.put(i, names);
            }
        }
        return grid.write(headingRows(), (row, line) -> anchors.assign(namesByRow.getOrDefault(row, List.of()), line));
    }

    private void addSection(Element section) {
        regular &= hasNoText(section);
        for (Element row = section.firstElementChild(); row != null; row = row.nextElementSibling()) {
            addRow(row, section.nameIs("tfoot") ? footer : rows);
        }
    }

    private void addRow(Element row, List<List<Element>> into) {
        if (!row.nameIs("tr")) {
            regular &= showsNothing(row);
            return;
        }
        regular &= hasNoText(row);
        List<Element> cells = new ArrayList<>();
        for (Element cell = row.firstElementChild(); cell != null; cell = cell.nextElementSibling()) {
            if (cell.nameIs("td") || cell.nameIs("th")) {
                cells.add(cell);
            } else {
                regular &= showsNothing(cell);
            }
        }
        widest = Math.max(widest, cells.size());
        into.add(cells);
    }

    private int headingRows() {
        int count = 0;
        while (count < rows.size() && isHeading(rows.get(count))) {
            count++;
        }
        return count == rows.size() ? Math.min(count, 1) : count;
    }

    private static boolean isHeading(List<Element> row) {
        return !row.isEmpty()
                && (section(row).equals("thead")
                        || (row.get(row.size() - 1).nameIs("th")
                                && row.stream().allMatch(cell -> cell.nameIs("th") || cell.childNodeSize() == 0)));
    }

    private static boolean inOneSection(List<Element> above, List<Element> row) {
        return above.isEmpty() || row.isEmpty() || section(above).equals(section(row));
    }

    private static String section(List<Element> row) {
        Element parent = row.get(0).parent();
        Element section = parent == null ? null : parent.parent();
        return section == null ? "" : section.normalName();
    }

    /** It stops at a nested table, so however deep tables nest, each node is looked at for one of them. */
    private static boolean holdsPageStructure(Element cell) {
        int[] length = {0};
        NodeFilter survey = (node, depth) -> {
            length[0] += switch (node.normalName()) {
                case "table", "pre", "h1", "h2", "blockquote" -> MAX_VALUE + 1;
                default ->
                    node instanceof TextNode text ? text.getWholeText().strip().length() : 0;
            };
            return length[0] > MAX_VALUE ? FilterResult.STOP : FilterResult.CONTINUE;
        };
        cell.filter(survey);
        return length[0] > MAX_VALUE;
    }

    private static boolean showsNothing(Element element) {
        return switch (element.normalName()) {
            case "colgroup", "script", "style", "template" -> true;
            default -> element.childNodeSize() == 0;
        };
    }

    private static boolean hasNoText(Element parent) {
        for (Node child = parent.firstChild(); child != null; child = child.nextSibling()) {
            if (child instanceof TextNode text && !text.isBlank()) {
                return false;
            }
        }
        return true;
    }
}
