package io.fetchcache.convert.office;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jsoup.nodes.Element;

/** Reads a Word document's paragraphs, lists and tables. {@link DocxRuns} reads what is inside a paragraph. */
final class DocxReader {
    private final OoxmlPart document;
    private final Output output;
    private final DocxStyles styles;
    private final DocxNumbering numbering;
    /** Footnotes, endnotes and comments that have not been written yet, by their kind and id. */
    private final Map<String, Note> notes = new HashMap<>();

    private record Note(OoxmlPart part, XmlElement content) {}

    DocxReader(OoxmlPart document, Output output) {
        this.document = document;
        this.output = output;
        styles = new DocxStyles(document.relatedXml("styles"));
        numbering = new DocxNumbering(document.relatedXml("numbering"));
        for (String kind : List.of("footnote", "endnote", "comment")) {
            document.related(kind + "s")
                    .ifPresent(part -> part.xml()
                            .children(kind)
                            .forEach(note -> notes.put(kind + note.attr("id"), new Note(part, note))));
        }
    }

    void read() {
        ListBuilder lists = new ListBuilder(output, output.root());
        document.forEachChildOf(
                "body",
                child -> unwrapped(List.of(child)).forEach(block -> block(document, block, output.root(), lists)));
    }

    void blocks(OoxmlPart part, XmlElement container, Element parent) {
        ListBuilder lists = new ListBuilder(output, parent);
        unwrapped(container.children()).forEach(block -> block(part, block, parent, lists));
    }

    private void block(OoxmlPart part, XmlElement block, Element parent, ListBuilder lists) {
        if (block.is("p")) {
            paragraph(part, block, parent, lists);
        } else if (block.is("tbl")) {
            table(part, block, output.add(parent, "table"));
        }
    }

    /** Writes the note that {@code reference} names. One note cannot lead to another, so this cannot recurse far. */
    void note(OoxmlPart from, XmlElement reference, Element place) {
        Note note = notes.remove(reference.name().replace("Reference", "") + reference.attr("id"));
        if (note != null && from.equals(document)) {
            XmlElement content = note.content();
            blocks(
                    note.part(),
                    content,
                    content.is("comment") ? output.comment(place, content.attr("author")) : output.note(place, ""));
        }
    }

    private void paragraph(OoxmlPart part, XmlElement paragraph, Element parent, ListBuilder lists) {
        Element content = output.create("span");
        Element floating = output.create("div");
        new DocxRuns(this, styles, part, output, paragraph, floating).write(content);
        boolean deleted = paragraph.child("pPr").child("rPr").child("del").exists();
        boolean blank = !content.hasText() && content.selectFirst("script") == null;
        int depth = Math.min(styles.listProperty(paragraph, "ilvl").number("val", 0), ListCounter.LEVELS - 1);
        Optional<String> label = deleted && blank
                ? Optional.empty()
                : numbering.next(styles.listProperty(paragraph, "numId").attr("val"), depth);
        int level = styles.headingLevel(paragraph);
        if (label.isEmpty() && level == 0 && styles.isCode(paragraph)) {
            output.codeLine(parent).appendChild(content);
        } else if (blank) {
            // It may still hold a bookmark, and it must not cut a list in two.
            lists.end().appendChild(content);
        } else if (level > 0) {
            Element heading = output.heading(parent, level);
            label.ifPresent(number -> output.text(heading, number + " "));
            heading.appendChild(content);
        } else if (label.isPresent()) {
            lists.item(depth, label.get()).appendChild(content);
        } else {
            output.add(styles.isQuote(paragraph) ? output.styled(parent, List.of("blockquote")) : parent, "p")
                    .appendChild(content);
        }
        if (floating.childNodeSize() > 0) {
            parent.appendChild(floating);
        }
    }

    private void table(OoxmlPart part, XmlElement source, Element table) {
        Map<Integer, Element> cellAbove = new HashMap<>();
        for (XmlElement row : unwrapped(source.children())) {
            XmlElement properties = row.child("trPr");
            if (!row.is("tr") || properties.child("del").exists()) {
                continue;
            }
            Element tr = output.add(table, "tr");
            String tag =
                    table.childNodeSize() == 1 || properties.child("tblHeader").exists() ? "th" : "td";
            int column = properties.child("gridBefore").number("val", 0);
            if (column > 0) {
                output.cell(tr, tag, column, 1);
            }
            for (XmlElement cell : unwrapped(row.children())) {
                if (!cell.is("tc")) {
                    continue;
                }
                int width = cell.child("tcPr").child("gridSpan").number("val", 1);
                XmlElement merge = cell.child("tcPr").child("vMerge");
                Element above = cellAbove.get(column);
                if (merge.exists() && !merge.attr("val").equals("restart") && above != null) {
                    int rows = above.hasAttr("rowspan") ? Integer.parseInt(above.attr("rowspan")) : 1;
                    above.attr("rowspan", Integer.toString(rows + 1));
                } else {
                    Element td = output.cell(tr, tag, width, 1);
                    cellAbove.put(column, td);
                    blocks(part, cell, td);
                }
                column += width;
            }
        }
    }

    /** {@code elements}, with content controls and tracked insertions replaced by what they hold. */
    private static List<XmlElement> unwrapped(List<XmlElement> elements) {
        List<XmlElement> children = new ArrayList<>();
        for (XmlElement child : elements) {
            switch (child.name()) {
                case "sdt", "sdtContent", "customXml", "ins", "moveTo" -> children.addAll(unwrapped(child.children()));
                default -> children.add(child);
            }
        }
        return children;
    }
}
