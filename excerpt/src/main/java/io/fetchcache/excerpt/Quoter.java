package io.fetchcache.excerpt;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Quotes a range of a document so that it can be understood alone. For one request. */
final class Quoter {
    /** Room for the fence that closes code which is cut off. */
    static final int MAX_CLOSING_CHARS = 40;

    /** The header of a very wide table must leave room for the row that was asked for. */
    private static final int MAX_TABLE_HEADER_CHARS = 2500;

    private static final int MAX_ITEM_LABEL_CHARS = 80;
    private static final int MAX_FENCE_LINE_CHARS = 200;
    private static final Pattern OPENING_FENCE = Pattern.compile("([^`~\\n]*+)(`++|~++)[^\\n]*+");

    private final DocumentView view;
    private final Layout layout;
    private final Map<Integer, String> heads = new HashMap<>();

    Quoter(DocumentView view) {
        this.view = view;
        this.layout = view.layout();
    }

    /** The text of {@code range} under its label, with the table header or the code fences that it was cut from. */
    String quote(Range range) {
        return head(range.start()) + view.read(range).stripTrailing() + closing(range.end());
    }

    /** The most characters that {@link #quote} returns, found without reading the text. */
    int length(Range range) {
        return head(range.start()).length()
                + view.length(range)
                + closing(range.end()).length();
    }

    private String head(int offset) {
        return heads.computeIfAbsent(offset, at -> label(at) + "\n" + opening(at));
    }

    private String opening(int offset) {
        Block block = layout.blockAt(offset);
        if (block != null && block.type() == Block.Type.TABLE_ROW) {
            Range header = layout.headerOf(block).range();
            Range shown = view.limit(header, MAX_TABLE_HEADER_CHARS);
            return view.read(shown) + (shown.equals(header) ? "\n" : "…\n");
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
        Matcher fence = OPENING_FENCE.matcher(view.read(view.limit(block.range(), MAX_FENCE_LINE_CHARS)));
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
        Map.Entry<Integer, String> page = view.pages().floorEntry(offset);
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
        String line = view.withoutLinks(beginning).strip().lines().findFirst().orElse("");
        int colon = (line + " ").indexOf(": ");
        return colon < 0
                ? null
                : PlainText.withoutMarkup(line.substring(Math.min(colon, line.indexOf(' ') + 1), colon));
    }
}
