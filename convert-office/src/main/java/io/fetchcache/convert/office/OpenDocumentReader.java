package io.fetchcache.convert.office;

import java.util.BitSet;
import org.jsoup.nodes.Element;

/** Reads an ODT, ODS or ODP file. The three share their paragraphs and lists, which {@link OpenDocumentText} reads. */
final class OpenDocumentReader {
    static final String CONTENT = "content.xml";

    private static final int MAX_ROWS = 1 << 24;
    private static final int MAX_COLUMNS = 1 << 14;

    private final Archive archive;
    private final Output output;
    private final XmlElement namedStyles;
    private OpenDocumentStyles styles;
    private OpenDocumentText text;

    // The sheet that is being read. Its rows are taken one at a time, since it can be very large.
    private SheetTable sheet;
    private final BitSet hiddenColumns = new BitSet();
    private int columnCount;
    private int rowCount;

    OpenDocumentReader(Archive archive, Output output) {
        this.archive = archive;
        this.output = output;
        namedStyles = archive.xml("styles.xml").child("styles");
        styles = new OpenDocumentStyles(namedStyles, XmlElement.EMPTY);
        text = new OpenDocumentText(archive, styles, output);
        sheet = new SheetTable(output);
    }

    void read() {
        boolean spreadsheet =
                archive.has("mimetype") && archive.text("mimetype").contains("spreadsheet");
        XmlElement body = archive.xml(CONTENT, element -> {
                    if (element.is("automatic-styles")) {
                        styles = new OpenDocumentStyles(namedStyles, element);
                        text = new OpenDocumentText(archive, styles, output);
                    }
                    return spreadsheet && readSheetPart(element);
                })
                .child("body");
        text.blocks(body.child("text"), output.root());
        int number = 0;
        for (XmlElement page : body.child(body.child("drawing").exists() ? "drawing" : "presentation")
                .children("page")) {
            slide(page, ++number);
        }
    }

    private void slide(XmlElement page, int number) {
        if (output.skips(
                styles.property(page, "drawing-page-properties", "visibility").equals("hidden"))) {
            return;
        }
        Element title = output.create("div");
        page.children("frame").stream()
                .filter(frame -> frame.attr("class").equals("title"))
                .forEach(frame -> text.blocks(frame, title));
        output.slideHeading(number, title.text());
        text.blocks(page, output.root());
        output.speakerNotes(parent -> text.blocks(page.child("notes"), parent));
    }

    private boolean readSheetPart(XmlElement element) {
        switch (element.name()) {
            case "table-column" -> {
                int first = columnCount;
                columnCount = Math.min(MAX_COLUMNS, first + element.number("number-columns-repeated", 1));
                hiddenColumns.set(first, columnCount, isCollapsed(element));
            }
            case "table-row" -> row(element);
            case "text-box", "custom-shape" -> text.blocks(element, sheet.textBoxes());
            case "table" -> {
                if (!output.skips(
                        styles.property(element, "table-properties", "display").equals("false"))) {
                    sheet.writeSheet(element.attr("name"));
                }
                sheet = new SheetTable(output);
                hiddenColumns.clear();
                columnCount = 0;
                rowCount = 0;
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    private void row(XmlElement row) {
        int firstRow = rowCount;
        rowCount = Math.min(MAX_ROWS, firstRow + row.number("number-rows-repeated", 1));
        int column = 0;
        for (XmlElement cell : row.children()) {
            if (!cell.name().endsWith("table-cell")) {
                continue;
            }
            int end = Math.min(MAX_COLUMNS, column + cell.number("number-columns-repeated", 1));
            // Blank cells are often repeated to the sheet's far corner.
            boolean shown = cell.is("table-cell") && !cell.text().isBlank();
            for (int x = column; shown && x < end; x++) {
                for (int y = firstRow; y < rowCount && !output.skips(isCollapsed(row) || hiddenColumns.get(x)); y++) {
                    text.cell(cell, sheet.cell(y, x));
                    sheet.merge(
                            y,
                            x,
                            y + cell.number("number-rows-spanned", 1) - 1,
                            x + cell.number("number-columns-spanned", 1) - 1);
                }
            }
            column = end;
        }
    }

    private static boolean isCollapsed(XmlElement rowOrColumn) {
        return rowOrColumn.attr("visibility").equals("collapse")
                || rowOrColumn.attr("visibility").equals("filter");
    }
}
