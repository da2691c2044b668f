package io.fetchcache.convert.html.repair;

import io.fetchcache.convert.html.page.PageIndex;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;

/** Makes real tables of those that are built from {@code div}s, so that each value stays under its heading. */
final class DivTables {
    private static final Set<String> CELL_ROLES = Set.of("cell", "gridcell", "columnheader", "rowheader");

    private DivTables() {}

    static void convert(PageIndex page) {
        Set<Element> grids = new LinkedHashSet<>();
        page.withClass("table-header").stream()
                .map(Element::parent)
                .filter(Objects::nonNull)
                .forEach(grids::add);
        grids.forEach(DivTables::convertGrid);
        page.withAttribute("role", "table").forEach(DivTables::convertRoles);
        page.withAttribute("role", "grid").forEach(DivTables::convertRoles);
    }

    /** A CSS grid has no rows: its children are the headings and then all the cells. */
    private static void convertGrid(Element grid) {
        List<Element> cells = grid.children();
        int columns = (int) cells.stream()
                .takeWhile(cell -> cell.nameIs("div") && cell.hasClass("table-header"))
                .count();
        if (columns < 2 || cells.size() % columns != 0 || !grid.ownText().isEmpty()) {
            return;
        }
        Element row = grid.empty().tagName("table");
        for (int i = 0; i < cells.size(); i++) {
            row = i % columns == 0 ? grid.appendElement("tr") : row;
            row.appendChild(cells.get(i).tagName(i < columns ? "th" : "td"));
        }
    }

    /** Only a table of rows and cells alone is converted, since anything else in it would have no place. */
    private static void convertRoles(Element table) {
        List<Element> rows = table.children().stream()
                .flatMap(child -> child.attr("role").equals("rowgroup") ? child.children().stream() : Stream.of(child))
                .toList();
        if (table.nameIs("table") || !rows.stream().allMatch(DivTables::isRow)) {
            return;
        }
        table.tagName("table").removeAttr("role");
        table.children().stream()
                .filter(child -> child.attr("role").equals("rowgroup"))
                .forEach(group -> group.tagName("tbody"));
        for (Element row : rows) {
            row.tagName("tr")
                    .children()
                    .forEach(cell -> cell.tagName(cell.attr("role").equals("columnheader") ? "th" : "td"));
        }
    }

    private static boolean isRow(Element row) {
        return row.attr("role").equals("row")
                && row.children().stream().allMatch(cell -> CELL_ROLES.contains(cell.attr("role")));
    }
}
