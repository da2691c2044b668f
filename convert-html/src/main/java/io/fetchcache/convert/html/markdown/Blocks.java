package io.fetchcache.convert.html.markdown;

import io.fetchcache.convert.ConversionBudget;
import java.util.ArrayList;
import java.util.List;
import org.jsoup.nodes.Element;

/** The Markdown so far: lines inside list items and quotes, and the gaps between them. Nothing empty is written. */
final class Blocks {
    enum Layout {
        PAGE,
        /** One line, for a table's cell. */
        CELL
    }

    enum Gap {
        LINE,
        BLANK_LINE
    }

    /** Every level lengthens every line in it, so deeper ones are written at this level. */
    private static final int MAX_INDENT_DEPTH = 16;

    /** Two bytes a character at worst, in the growing buffer and in the string that is made from it. */
    private static final int BYTES_PER_CHARACTER = 4;

    /** A list item or a quote: {@code marker} starts its first line and {@code indent} the others. */
    private record Container(String marker, String indent) {}

    private final Layout layout;
    private final ConversionBudget budget;
    private final AnchorRecorder anchors;
    private final Paragraph paragraph = new Paragraph();
    private final StringBuilder out = new StringBuilder();
    private final List<Container> containers = new ArrayList<>();
    private int started;
    private Gap gap = Gap.LINE;
    private boolean afterItem;
    private int headingLevel;

    Blocks(Layout layout, ConversionBudget budget) {
        this.layout = layout;
        this.budget = budget;
        this.anchors = new AnchorRecorder(budget);
    }

    AnchorRecorder anchors() {
        return anchors;
    }

    /** Notes that the id of {@code element}, if it has one, belongs to the text that comes next. */
    void anchor(Element element) {
        anchors.add(element, paragraph.plainText().length());
    }

    /** Keeps the ids that are waiting with the open paragraph, as a permalink at the end of a heading or term needs. */
    void anchorToParagraph() {
        if (!paragraph.isEmpty()) {
            anchors.assign(0);
        }
    }

    Paragraph paragraph() {
        return paragraph;
    }

    /** Whether tables and fenced code can be written here. */
    boolean takesBlocks() {
        return layout == Layout.PAGE && headingLevel == 0;
    }

    /** Ends the paragraph, and leaves at least {@code wanted} before whatever follows. */
    void separate(Gap wanted) {
        if (headingLevel > 0) {
            paragraph.space();
            return;
        }
        flush();
        if (wanted == Gap.BLANK_LINE && started == containers.size()) {
            gap = wanted;
        }
    }

    void lineBreak() {
        if (headingLevel > 0 || paragraph.endsWithLineBreak()) {
            separate(Gap.BLANK_LINE);
        } else {
            paragraph.lineBreak();
        }
    }

    /** Adds a block of finished Markdown. */
    void block(String markdown) {
        separate(Gap.BLANK_LINE);
        if (!markdown.isEmpty()) {
            anchors.assign(0);
            writeLines(markdown);
        }
        separate(Gap.BLANK_LINE);
    }

    /** Whether a heading was started, and so must be ended. */
    boolean startHeading(int level) {
        separate(Gap.BLANK_LINE);
        if (!takesBlocks()) {
            return false;
        }
        headingLevel = level;
        return true;
    }

    void endHeading() {
        anchorToParagraph();
        flush();
        headingLevel = 0;
        separate(Gap.BLANK_LINE);
    }

    /** Whether the container was entered, and so must be left. */
    boolean enter(String marker, String indent) {
        separate(Gap.LINE);
        return headingLevel == 0
                && containers.size() < MAX_INDENT_DEPTH
                && containers.add(new Container(marker, indent));
    }

    void leave(Gap after) {
        flush();
        if (started == containers.size()) {
            started--;
            gap = after;
            afterItem = true;
        }
        containers.remove(containers.size() - 1);
    }

    String finish() {
        flush();
        return layout == Layout.CELL ? out.toString().replace("|", "\\|") : out.toString();
    }

    private void flush() {
        if (paragraph.isEmpty()) {
            return;
        }
        anchors.assign(paragraph.plainText());
        if (headingLevel > 0) {
            writeLines("#".repeat(headingLevel) + " " + paragraph.take(Escaper.Place.HEADING));
        } else {
            writeLines(paragraph.take(layout == Layout.CELL ? Escaper.Place.CELL : Escaper.Place.BLOCK));
        }
    }

    private void writeLines(String lines) {
        if ((gap == Gap.BLANK_LINE || wouldRunOn()) && layout == Layout.PAGE && out.length() > 0) {
            writeLine("", 0, 0);
        }
        gap = Gap.LINE;
        afterItem = false;
        int start = 0;
        int line = 0;
        for (int end = lines.indexOf('\n'); end >= 0; end = lines.indexOf('\n', start)) {
            anchors.reached(line++, nextLineStart());
            writeLine(lines, start, end);
            start = end + 1;
        }
        anchors.reached(Integer.MAX_VALUE, nextLineStart());
        writeLine(lines, start, lines.length());
    }

    private int nextLineStart() {
        return out.length() == 0 ? 0 : out.length() + 1;
    }

    /** A line joins the paragraph above it unless it has a marker, and only a list that starts at 1 may interrupt one. */
    private boolean wouldRunOn() {
        for (Container entered : containers.subList(started, containers.size())) {
            String marker = entered.marker();
            if (!marker.isBlank()) {
                return !afterItem && Character.isDigit(marker.charAt(0)) && !marker.equals("1. ");
            }
        }
        return true;
    }

    private void writeLine(String lines, int start, int end) {
        if (layout == Layout.PAGE) {
            budget.allocate(BYTES_PER_CHARACTER * (end - start + 1L + 2L * containers.size()), "lines of Markdown");
        }
        if (out.length() > 0) {
            out.append(layout == Layout.CELL ? "<br>" : "\n");
        }
        for (int i = 0; i < started && layout == Layout.PAGE; i++) {
            out.append(containers.get(i).indent());
        }
        if (start == end) {
            while (out.length() > 0 && out.charAt(out.length() - 1) == ' ') {
                out.setLength(out.length() - 1);
            }
            return;
        }
        for (; started < containers.size(); started++) {
            out.append(containers.get(started).marker());
        }
        out.append(lines, start, end);
    }
}
