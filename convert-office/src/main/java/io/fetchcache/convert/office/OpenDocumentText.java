package io.fetchcache.convert.office;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jsoup.nodes.Element;

/** Reads OpenDocument's paragraphs, lists, tables, notes and frames. */
final class OpenDocumentText {
    /** A slide's title is its heading, and a layout repeats the others on every slide. */
    private static final Set<String> SKIPPED_FRAMES = Set.of("title", "page-number", "date-time", "footer", "header");

    private static final int MAX_SPACES = 200;

    private final Archive archive;
    private final OpenDocumentStyles styles;
    private final Output output;
    private final ListCounter headings = new ListCounter();
    private final Map<String, ListCounter> countersByStyle = new HashMap<>();

    OpenDocumentText(Archive archive, OpenDocumentStyles styles, Output output) {
        this.archive = archive;
        this.styles = styles;
        this.output = output;
    }

    void blocks(XmlElement container, Element parent) {
        container.children().forEach(child -> block(child, parent));
    }

    /** Writes a spreadsheet's cell, whose paragraphs hold its value as it is displayed. */
    void cell(XmlElement cell, Element td) {
        for (XmlElement paragraph : cell.children("p")) {
            if (td.childNodeSize() > 0) {
                output.add(td, "br");
            }
            inline(paragraph, td, td);
        }
        cell.children("annotation").forEach(annotation -> comment(annotation, td));
    }

    private void block(XmlElement block, Element parent) {
        switch (styles.isHidden(block) ? "" : block.name()) {
            // Deleted text is kept among the tracked changes, and an index keeps its template beside its entries.
            case "", "tracked-changes", "notes", "forms", "table-of-content-source", "annotation" -> {}
            case "h" -> heading(block, parent, Optional.empty());
            case "p" -> paragraph(block, parent);
            case "list" -> list(block, parent);
            case "table" -> rows(block, output.add(parent, "table"));
            case "frame" -> {
                if (!SKIPPED_FRAMES.contains(block.attr("class"))) {
                    frame(block, output.add(parent, "div"), parent);
                }
            }
            default -> blocks(block, parent);
        }
    }

    private void heading(XmlElement source, Element parent, Optional<String> listLabel) {
        int level = Math.max(1, Math.min(source.number("outline-level", 1), ListCounter.LEVELS));
        String label = listLabel.orElseGet(() -> source.isOn("is-list-header")
                ? ""
                : OpenDocumentStyles.nextLabel(styles.outlineStyle(), level - 1, headings, -1));
        Element heading = output.heading(parent, level);
        output.text(heading, label + " ");
        inline(source, heading, parent);
    }

    private void paragraph(XmlElement source, Element parent) {
        if (styles.isTitle(source)) {
            inline(source, output.heading(parent, 1), parent);
        } else if (styles.isMonospace(source)) {
            inline(source, output.codeLine(parent), parent);
        } else {
            Element holder = styles.isQuote(source) ? output.styled(parent, List.of("blockquote")) : parent;
            inline(source, output.styled(output.add(holder, "p"), styles.tags(source)), parent);
        }
    }

    private void list(XmlElement list, Element parent) {
        String style = list.attr("style-name");
        if (!list.isOn("continue-numbering") && list.attr("continue-list").isEmpty()) {
            countersByStyle.remove(style);
        }
        ListCounter counter = countersByStyle.computeIfAbsent(style, name -> new ListCounter());
        items(list, 0, styles.listStyle(style), counter, new ListBuilder(output, parent), parent);
    }

    private void items(
            XmlElement list, int level, XmlElement style, ListCounter counter, ListBuilder lists, Element parent) {
        for (XmlElement item : list.children()) {
            // An item that only holds a deeper list is not counted, and a list's header has no label.
            boolean labelled = !item.is("list-item");
            Element holder = parent;
            for (XmlElement child : item.children()) {
                if (child.is("list")) {
                    items(child, Math.min(level + 1, ListCounter.LEVELS - 1), style, counter, lists, parent);
                } else if (!labelled
                        && !child.is(XmlElement.TEXT)
                        && !child.text().isBlank()) {
                    labelled = true;
                    String label = OpenDocumentStyles.nextLabel(style, level, counter, item.number("start-value", -1));
                    if (child.is("h")) {
                        heading(child, parent, Optional.of(label));
                    } else {
                        holder = lists.item(level, label);
                        if (!styles.isHidden(child)) {
                            inline(child, output.styled(holder, styles.tags(child)), holder);
                        }
                    }
                } else {
                    block(child, holder);
                }
            }
        }
    }

    private void rows(XmlElement container, Element table) {
        for (XmlElement row : container.children()) {
            if (!row.is("table-row")) {
                rows(row, table);
                continue;
            }
            Element tr = output.add(table, "tr");
            String tag = table.childNodeSize() == 1 || container.is("table-header-rows") ? "th" : "td";
            for (XmlElement cell : row.children("table-cell")) {
                for (int i = 0; i < cell.number("number-columns-repeated", 1); i++) {
                    blocks(
                            cell,
                            output.cell(
                                    tr,
                                    tag,
                                    cell.number("number-columns-spanned", 1),
                                    cell.number("number-rows-spanned", 1)));
                }
            }
        }
    }

    /** @param floating takes text boxes, which are written after the paragraph that they are tied to */
    private void inline(XmlElement container, Element parent, Element floating) {
        for (XmlElement child : container.children()) {
            switch (child.name()) {
                case XmlElement.TEXT -> output.text(parent, SymbolFonts.decode(styles.font(container), child.text()));
                case "s" -> output.text(parent, " ".repeat(Math.min(child.number("c", 1), MAX_SPACES)));
                case "tab" -> output.text(parent, "\t");
                case "line-break" -> output.add(parent, "br");
                case "a" -> inline(child, output.link(parent, child.attr("href")), floating);
                case "bookmark", "bookmark-start" -> output.anchor(parent, child.attr("name"));
                case "note" -> blocks(child.child("note-body"), output.note(parent, ""));
                case "annotation" -> comment(child, parent);
                case "frame" -> frame(child, parent, floating);
                case "custom-shape", "g", "rect" -> blocks(child, floating);
                case "ruby-text", "hidden-text", "script" -> {}
                default -> {
                    if (!styles.isHidden(child)) {
                        inline(child, output.styled(parent, styles.tags(child)), floating);
                    }
                }
            }
        }
    }

    private void comment(XmlElement annotation, Element place) {
        blocks(annotation, output.comment(place, annotation.child("creator").text()));
    }

    private void frame(XmlElement frame, Element place, Element floating) {
        XmlElement description = frame.child(frame.child("desc").exists() ? "desc" : "title");
        XmlElement object = frame.child("object").exists()
                ? archive.xml(
                        Archive.resolve("", frame.child("object").attr("href") + "/" + OpenDocumentReader.CONTENT))
                : XmlElement.EMPTY;
        if (object.is("math")) {
            copyMathMl(object, place);
            return;
        }
        output.image(place, description.text());
        blocks(frame, floating);
        XmlElement chart = object.child("body").child("chart").child("chart");
        if (chart.exists()) {
            output.chartCaption(floating, chart.child("title").text());
            SheetTable values = new SheetTable(output);
            List<XmlElement> rows = chart.child("table").findAll("table-row");
            for (int y = 0; y < rows.size(); y++) {
                List<XmlElement> cells = rows.get(y).children("table-cell");
                for (int x = 0; x < cells.size(); x++) {
                    values.put(y, x, cells.get(x).child("p").text());
                }
            }
            values.writeTable(floating);
        }
    }

    private void copyMathMl(XmlElement source, Element parent) {
        if (source.is(XmlElement.TEXT)) {
            output.text(parent, source.text());
        } else {
            Element copy = output.add(parent, source.name());
            source.attributes().forEach(copy::attr);
            source.children().forEach(child -> copyMathMl(child, copy));
        }
    }
}
