package io.fetchcache.excerpt;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.Text;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A document with its layout, for one request. It quotes ranges of the text, and says where in the document they are. */
final class Source {
    static final String PAGE_ANCHOR = "page=";
    /** Room for the fence that closes code which is cut off. */
    static final int MAX_CLOSING_CHARS = 40;

    /** The header of a very wide table must leave room for the row that was asked for. */
    private static final int MAX_TABLE_HEADER_CHARS = 2500;

    private static final int MAX_ITEM_LABEL_CHARS = 80;
    private static final int MAX_FENCE_LINE_CHARS = 200;
    private static final Pattern NUMBERED_PAGE = Pattern.compile(PAGE_ANCHOR + "\\d{1,9}");
    private static final Pattern OPENING_FENCE = Pattern.compile("([^`~\\n]*+)(`++|~++)[^\\n]*+");

    private final Document document;
    private final Layout layout;
    private final LinkMarkup hidden;
    private final Map<Integer, String> heads = new HashMap<>();
    private @Nullable NavigableMap<Integer, String> pages;

    /** With {@code links} false, everything that is read or measured here is without addresses. */
    Source(Document document, Layout layout, boolean links) {
        this.document = document;
        this.layout = layout;
        this.hidden = links ? LinkMarkup.NONE : layout.links();
    }

    Document document() {
        return document;
    }

    Layout layout() {
        return layout;
    }

    Range whole() {
        return new Range(0, document.text().length());
    }

    String read(Range range) {
        return hidden.read(document.text(), range);
    }

    /** Like {@link #read}, but it shares the stored bytes when nothing is left out. */
    Text slice(Range range) {
        return length(range) == range.length()
                ? document.text().slice(range.start(), range.end())
                : Text.of(read(range));
    }

    String withoutLinks(Range range) {
        return layout.links().read(document.text(), range);
    }

    /** The words of {@code range} on one line, without links or other markup. */
    String plainText(Range range) {
        return PlainText.oneLine(PlainText.withoutMarkup(withoutLinks(range)));
    }

    int length(Range range) {
        return hidden.length(range);
    }

    /** The longest beginning of {@code range} that has at most {@code maxChars}. */
    Range limit(Range range, int maxChars) {
        return hidden.limit(range, maxChars);
    }

    /** Like {@link #limit}, but it ends with a block, or else with a line or a word, unless that wastes half the room. */
    Range limitAtBoundary(Range range, int maxChars) {
        Range longest = limit(range, maxChars);
        if (longest.equals(range)) {
            return range;
        }
        int middle = range.start() + longest.length() / 2;
        int boundary = layout.blockBoundaryIn(longest);
        if (boundary > middle) {
            return new Range(range.start(), boundary);
        }
        String secondHalf = PlainText.oneCharEach(document.text().slice(middle, longest.end()));
        int lineBreak = secondHalf.lastIndexOf('\n');
        int last = lineBreak >= 0 ? lineBreak : secondHalf.lastIndexOf(' ');
        return last < 0 ? longest : new Range(range.start(), middle + last + 1);
    }

    /** The text of {@code range} under its label, with the table header or the code fences that it was cut from. */
    String labelled(Range range) {
        return heads.computeIfAbsent(range.start(), this::head) + read(range).stripTrailing() + closing(range.end());
    }

    /** The most characters that {@link #labelled} returns, found without reading the text. */
    int labelledLength(Range range) {
        return heads.computeIfAbsent(range.start(), this::head).length()
                + length(range)
                + closing(range.end()).length();
    }

    private String head(int offset) {
        return label(offset) + "\n" + opening(offset);
    }

    private String opening(int offset) {
        Block block = layout.blockAt(offset);
        if (block != null && block.type() == Block.Type.TABLE_ROW) {
            Range header = layout.headerOf(block).range();
            Range shown = limit(header, MAX_TABLE_HEADER_CHARS);
            return read(shown) + (shown.equals(header) ? "\n" : "…\n");
        }
        Matcher fence = fenceAround(offset);
        return fence == null ? "" : fence.group() + "\n";
    }

    private String closing(int offset) {
        Matcher fence = fenceAround(offset);
        return fence == null ? "" : "\n" + fence.group(1).replaceAll("[^>]", " ") + fence.group(2);
    }

    /** The opening line of the code block that a cut at {@code offset} would split, if there is one. */
    private @Nullable Matcher fenceAround(int offset) {
        Block block = layout.blockAt(offset - 1);
        if (block == null || block.type() != Block.Type.CODE || offset >= block.end()) {
            return null;
        }
        Matcher fence = OPENING_FENCE.matcher(read(limit(block.range(), MAX_FENCE_LINE_CHARS)));
        return fence.lookingAt() ? fence : null;
    }

    /** The line ahead of a quotation: the headings that it is under, its page, and the offset to read on from. */
    private String label(int offset) {
        Deque<String> path = new ArrayDeque<>();
        for (Heading heading = layout.headingAt(offset); heading != null; heading = heading.parent()) {
            path.addFirst(heading.shortTitle());
        }
        String item = listItemLabel(offset);
        if (item != null) {
            path.addLast(item);
        }
        Map.Entry<Integer, String> page = pages().floorEntry(offset);
        return "[" + (path.isEmpty() ? "" : String.join(" > ", path) + " | ")
                + (page == null ? "" : page.getValue() + " | ") + "start_char=" + offset + "]";
    }

    /** In a long list item that opens with a short line like "ada (12):", that line. It names a comment's author. */
    private @Nullable String listItemLabel(int offset) {
        List<Block> blocks = layout.blocks();
        int index = layout.blockIndexAt(offset);
        while (index > 0 && blocks.get(index).indent() > 0 && blocks.get(index).type() != Block.Type.LIST_ITEM) {
            index--;
        }
        Block item = index < 0 ? null : blocks.get(index);
        if (item == null || item.type() != Block.Type.LIST_ITEM || item.start() == offset) {
            return null;
        }
        Range beginning = layout.links().limit(item.range(), item.indent() + MAX_ITEM_LABEL_CHARS);
        String line = withoutLinks(beginning).strip().lines().findFirst().orElse("");
        int colon = (line + " ").indexOf(": ");
        return colon < 0
                ? null
                : PlainText.withoutMarkup(line.substring(Math.min(colon, line.indexOf(' ') + 1), colon));
    }

    /** The anchors of a PDF's pages by their offsets, or none. */
    NavigableMap<Integer, String> pages() {
        if (pages == null) {
            NavigableMap<Integer, String> found = new TreeMap<>();
            document.anchors().forEach((name, offset) -> {
                if (name.startsWith(PAGE_ANCHOR) && NUMBERED_PAGE.matcher(name).matches()) {
                    found.put(offset, name);
                }
            });
            pages = found;
        }
        return pages;
    }
}
