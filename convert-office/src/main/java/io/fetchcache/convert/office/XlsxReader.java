package io.fetchcache.convert.office;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.poi.ss.util.CellReference;

/** Reads an Excel workbook, a section for each sheet. Rows are read one at a time, since a sheet can be very large. */
final class XlsxReader {
    private static final Pattern ADDRESS = Pattern.compile("\\$?([A-Z]{1,3})\\$?(\\d{1,7})");
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");
    /** What Excel puts ahead of a threaded comment, for older versions of itself. */
    private static final Pattern THREAD_PREAMBLE = Pattern.compile("(?s)^\\[.{0,400}?linkid=870924\\s*(Comment:)?");

    private static final int MAX_COLUMNS = 16_384;

    private final OoxmlPart workbook;
    private final Output output;
    private final List<String> sharedStrings = new ArrayList<>();
    private final Map<Integer, String> customFormats = new HashMap<>();
    private final List<XmlElement> cellStyles;

    XlsxReader(OoxmlPart workbook, Output output) {
        this.workbook = workbook;
        this.output = output;
        XmlElement styles = workbook.relatedXml("styles");
        cellStyles = styles.child("cellXfs").children("xf");
        styles.child("numFmts")
                .children("numFmt")
                .forEach(format -> customFormats.put(format.number("numFmtId", 0), format.attr("formatCode")));
        workbook.related("sharedStrings").ifPresent(part -> part.xml(this::readSharedString));
    }

    void read() {
        XmlElement xml = workbook.xml();
        CellFormatter formatter = new CellFormatter(xml.child("workbookPr").isOn("date1904"));
        for (XmlElement sheet : xml.child("sheets").children("sheet")) {
            if (!output.skips(sheet.attr("state").toLowerCase(Locale.ROOT).endsWith("hidden"))) {
                new Sheet(workbook.part(sheet.attr("r:id")), formatter).read(sheet.attr("name"));
            }
        }
    }

    private boolean readSharedString(XmlElement element) {
        if (element.is("si")) {
            String text = text(element);
            output.budget().allocate(64 + 2L * text.length(), "strings");
            sharedStrings.add(text);
        }
        return element.is("si");
    }

    private int formatId(XmlElement cell) {
        int style = cell.number("s", 0);
        return style < cellStyles.size() ? cellStyles.get(style).number("numFmtId", 0) : 0;
    }

    private String customFormat(XmlElement cell) {
        return customFormats.getOrDefault(formatId(cell), "");
    }

    /** Excel writes a character that XML cannot hold, such as a carriage return, as {@code _x000D_}. */
    private static String text(XmlElement string) {
        String text = OoxmlGraphics.plainText(string);
        return text.contains("_x")
                ? ESCAPE.matcher(text)
                        .replaceAll(code ->
                                Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))))
                : text;
    }

    /** A cell's place, with rows and columns counted from 1. */
    private record Address(int row, int column) {
        /** The addresses in a reference: one for {@code B2}, and two for {@code B2:D3}. */
        static List<Address> in(String reference) {
            return ADDRESS.matcher(reference)
                    .results()
                    .map(match -> new Address(
                            Integer.parseInt(match.group(2)),
                            CellReference.convertColStringToIndex(match.group(1)) + 1))
                    .toList();
        }
    }

    private final class Sheet {
        private final OoxmlPart part;
        private final CellFormatter formatter;
        private final SheetTable table = new SheetTable(output);
        private final BitSet hiddenColumns = new BitSet();
        private int row;

        Sheet(OoxmlPart part, CellFormatter formatter) {
            this.part = part;
            this.formatter = formatter;
        }

        void read(String name) {
            XmlElement rest = part.xml(this::readColumnOrRow);
            for (XmlElement merge : rest.child("mergeCells").children("mergeCell")) {
                List<Address> corners = Address.in(merge.attr("ref"));
                if (corners.size() == 2) {
                    table.merge(
                            corners.get(0).row(),
                            corners.get(0).column(),
                            corners.get(1).row(),
                            corners.get(1).column());
                }
            }
            for (XmlElement link : rest.child("hyperlinks").children("hyperlink")) {
                firstCell(link).ifPresent(at -> table.link(at.row(), at.column(), part.target(link.attr("r:id"))));
            }
            for (XmlElement comment : part.relatedXml("comments").findAll("comment")) {
                firstCell(comment)
                        .ifPresent(at -> output.text(
                                output.comment(table.cell(at.row(), at.column()), ""),
                                THREAD_PREAMBLE.matcher(text(comment)).replaceFirst("")));
            }
            part.related("drawing").ifPresent(drawing -> drawing.xml(this::readTextBox));
            table.writeSheet(name);
        }

        private boolean readTextBox(XmlElement element) {
            // A fallback repeats its shape for older programs.
            if (element.is("sp")
                    && !element.isChildOf("Fallback")
                    && !element.find("cNvPr").isOn("hidden")) {
                element.findAll("p").forEach(line -> output.add(table.textBoxes(), "p", text(line)));
            }
            return element.is("sp");
        }

        private Optional<Address> firstCell(XmlElement element) {
            return Address.in(element.attr("ref")).stream().findFirst();
        }

        private boolean readColumnOrRow(XmlElement element) {
            if (element.is("col") && element.isOn("hidden")) {
                int last = Math.min(element.number("max", 0), MAX_COLUMNS);
                hiddenColumns.set(Math.min(element.number("min", 0), last), last + 1);
            }
            if (!element.is("row")) {
                return false;
            }
            row = element.number("r", row + 1);
            int column = 0;
            for (XmlElement cell : element.children("c")) {
                List<Address> stated = Address.in(cell.attr("r"));
                column = stated.isEmpty() ? column + 1 : stated.get(0).column();
                String shown = display(cell);
                boolean hidden = element.isOn("hidden")
                        || hiddenColumns.get(column)
                        || CellFormatter.hidesValue(customFormat(cell));
                if (!shown.isBlank() && !output.skips(hidden)) {
                    table.put(row, column, shown);
                }
            }
            return true;
        }

        private String display(XmlElement cell) {
            String value = cell.child("v").text();
            String type = cell.attr("t");
            if (type.equals("inlineStr")) {
                return text(cell.child("is"));
            }
            if (value.isEmpty()) {
                // A program that writes a formula may leave it to Excel to work out.
                String formula = cell.child("f").text();
                return formula.isEmpty() || type.equals("str") ? "" : "=" + formula;
            }
            return switch (type) {
                case "s" -> sharedString(value);
                case "b" -> value.equals("1") ? "TRUE" : "FALSE";
                case "str", "e", "d" -> value;
                default -> formatter.format(value, formatId(cell), customFormat(cell));
            };
        }

        private String sharedString(String index) {
            try {
                return sharedStrings.get(Integer.parseInt(index.strip()));
            } catch (NumberFormatException | IndexOutOfBoundsException e) {
                throw new FetchException(
                        Reason.ERROR, "The workbook is damaged: a cell's text is missing. Look for another copy.", e);
            }
        }
    }
}
