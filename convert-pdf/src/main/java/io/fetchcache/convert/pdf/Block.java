package io.fetchcache.convert.pdf;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A paragraph, heading, list item, listing or table. The later steps of the pipeline refine its kind and join it to others. */
final class Block {
    enum Kind {
        PARAGRAPH,
        HEADING,
        LIST_ITEM,
        /** A line of a table of contents or an index. */
        ENTRY,
        CAPTION,
        /** Text that stands outside the flow, such as a footnote or the label of an axis. */
        ASIDE,
        /** Text whose layout is kept: code, or a table whose cells are in doubt. */
        PREFORMATTED,
        TABLE,
        /** The start of a page. */
        PAGE_MARKER
    }

    private static final int MAX_HEADING_LEVEL = 6;

    Kind kind;
    Box box;
    /** Where its last part is, once it has been joined to what follows in the next column. */
    Box lastBox;

    final float size;
    final Glyph.Ink ink;
    final int order;
    final List<Span> spans = new ArrayList<>();
    /** The names of the places that lead to its start. */
    final List<String> anchors = new ArrayList<>();

    int lineCount;
    boolean bold;
    /** Whether all of it is in one font. */
    boolean uniform;

    boolean indented;
    /** Whether its last line is as long as the others, as it is when the paragraph goes on elsewhere. */
    boolean endsFull;
    /** Whether it has a wide gap, as a line with a title at the left and a date at the right does. */
    boolean spread;

    boolean inFigure;
    /** The depth of a heading, from 1. */
    int level;
    /** The bullet or number of a list item, which is also the start of its text. */
    String marker = "";

    @Nullable
    Table table;

    private Block(Kind kind, Box box, float size, Glyph.Ink ink, int order) {
        this.kind = kind;
        this.box = box;
        this.lastBox = box;
        this.size = size;
        this.ink = ink;
        this.order = order;
    }

    private static Block around(Kind kind, List<Line> lines) {
        Line longest = Collections.max(lines, Comparator.comparingDouble(line -> line.box.width()));
        int order = lines.stream().mapToInt(line -> line.order).min().orElseThrow();
        Block block = new Block(kind, Line.bounds(lines), longest.size(), longest.main.ink(), order);
        block.lineCount = lines.size();
        return block;
    }

    /** A block of running text. */
    static Block of(Kind kind, List<Line> lines) {
        Block block = around(kind, lines);
        if (kind == Kind.PARAGRAPH && areSeparateLines(lines)) {
            for (Line line : lines) {
                block.spans.add(Span.BREAK);
                block.spans.addAll(Spans.of(List.of(line)));
            }
            block.spans.remove(0);
        } else {
            block.spans.addAll(Spans.of(lines));
        }
        block.bold = lines.stream().allMatch(Line::isBold);
        block.uniform =
                lines.stream().allMatch(line -> line.share(word -> word.style().equals(block.ink.style())) > 0.85f);
        block.indented = lines.size() > 1 && lines.get(0).left() > lines.get(1).left() + 0.5f * block.size;
        block.spread = lines.stream()
                .anyMatch(line -> line.split((left, right) -> right.left() - left.right() > 6 * line.size())
                                .size()
                        > 1);
        block.endsFull = lines.size() > 1 && lines.get(lines.size() - 1).right() > block.box.right() - 3 * block.size;
        return block;
    }

    /** Whether short lines each start afresh, as those of an address do. */
    private static boolean areSeparateLines(List<Line> lines) {
        return lines.size() > 2
                && lines.stream()
                        .noneMatch(line -> line.isProse()
                                || line.text().endsWith("-")
                                || Text.isUnspaced(line.text().charAt(0))
                                || RightToLeft.isIn(line.text()))
                && lines.stream()
                                .filter(line -> Text.startsInLowerCase(line.text()))
                                .count()
                        < 0.3 * lines.size();
    }

    static Block pageMarker(List<Span> spans) {
        Block block = new Block(Kind.PAGE_MARKER, new Box(0, 0, 0, 0), 0, Glyph.Ink.PLAIN, 0);
        block.spans.addAll(spans);
        return block;
    }

    static Block preformatted(List<Line> lines) {
        Block block = around(Kind.PREFORMATTED, lines);
        block.spans.add(Span.text(FixedLayout.of(lines)));
        return block;
    }

    static Block table(Table table, List<Line> phrases) {
        Block block = around(Kind.TABLE, phrases);
        block.table = table;
        return block;
    }

    String text() {
        return Span.plain(spans);
    }

    void makeHeading(int depth) {
        kind = Kind.HEADING;
        level = Math.min(depth, MAX_HEADING_LEVEL);
    }

    boolean hasSizeOf(Block other) {
        return Math.abs(size - other.size) < 0.06f * size;
    }

    /** About how many bytes of heap it takes. */
    long footprint() {
        return 250
                + footprint(spans)
                + (table == null
                        ? 0
                        : table.rows.stream()
                                .flatMap(List::stream)
                                .mapToLong(cell -> 60 + footprint(cell.spans()))
                                .sum());
    }

    private static long footprint(List<Span> spans) {
        return spans.stream()
                .mapToLong(span -> 70 + 3L * span.text().length() / 2)
                .sum();
    }
}
