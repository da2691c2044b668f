package io.fetchcache.convert.pdf;

import io.fetchcache.convert.ConversionBudget;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;
import org.jspecify.annotations.Nullable;

/** Builds HTML elements from blocks, for the writer that also turns web pages into Markdown. */
final class HtmlTree {
    private static final int BYTES_PER_NODE = 110;
    private static final int MAX_LIST_DEPTH = 6;
    private static final Pattern NUMBER = Pattern.compile("\\d+\\.");

    private record OpenList(Element element, float left) {}

    private final Element root = new Element("div");
    private final LineBreaks lineBreaks = new LineBreaks();
    private final Deque<OpenList> lists = new ArrayDeque<>();
    private final ConversionBudget budget;
    private @Nullable Element entries;

    private HtmlTree(ConversionBudget budget) {
        this.budget = budget;
    }

    /** Takes the blocks out of {@code blocks} as it goes, so that a long document is not held twice. */
    static Element of(Deque<Block> blocks, ConversionBudget budget) {
        HtmlTree tree = new HtmlTree(budget);
        for (Block block : blocks) {
            budget.checkpoint();
            if (block.kind != Block.Kind.PREFORMATTED) {
                block.spans.forEach(span -> tree.lineBreaks.learn(span.text()));
            }
        }
        for (Block block = blocks.poll(); block != null; block = blocks.poll()) {
            tree.add(block);
            budget.release(block.footprint());
        }
        return tree.root;
    }

    private void add(Block block) {
        if (block.kind != Block.Kind.LIST_ITEM) {
            lists.clear();
        }
        entries = block.kind == Block.Kind.ENTRY ? entries : null;
        switch (block.kind) {
            case LIST_ITEM -> addItem(block);
            case ENTRY -> addEntry(block);
            case HEADING -> addText(block, child(root, "h" + block.level));
            case PREFORMATTED -> {
                addAnchors(block, root);
                text(child(root, "pre"), block.spans.get(0).text());
            }
            case TABLE -> {
                addAnchors(block, root);
                addTable(Objects.requireNonNull(block.table));
            }
            default -> addText(block, child(root, "p"));
        }
    }

    /** The lines of a table of contents are one paragraph, with a line each. */
    private void addEntry(Block block) {
        if (entries == null) {
            entries = child(root, "p");
        } else {
            child(entries, "br");
        }
        addText(block, entries);
    }

    private void addItem(Block item) {
        boolean numbered = NUMBER.matcher(item.marker).matches();
        String kind = numbered ? "ol" : "ul";
        float left = item.box.left();
        while (lists.size() > 1 && left < lists.element().left() - 0.7f * item.size) {
            lists.pop();
        }
        OpenList list = lists.peek();
        float indent = list == null ? 0 : (left - list.left()) / item.size;
        boolean deeper = indent > 0.7f && indent < 8 && lists.size() < MAX_LIST_DEPTH;
        if (list != null && !deeper && (!list.element().nameIs(kind) || Math.abs(indent) > 0.7f)) {
            lists.pop();
            Element element = list.element().nameIs(kind)
                    ? list.element()
                    : child(Objects.requireNonNull(list.element().parent()), kind);
            lists.push(new OpenList(element, left));
        } else if (list == null || deeper) {
            lists.push(new OpenList(
                    child(
                            list == null
                                    ? root
                                    : Objects.requireNonNull(list.element().lastElementChild()),
                            kind),
                    left));
        }
        Element element = child(lists.element().element(), "li");
        if (numbered) {
            element.attr("value", item.marker.substring(0, item.marker.length() - 1));
        }
        addAnchors(item, element);
        List<Span> spans = new ArrayList<>(item.spans);
        // Markdown has no letters or brackets for its lists, so such a label stays in the text, as does a tick.
        if ((numbered || !(Text.isEnumerator(item.marker) || "✓✔□".contains(item.marker)))
                && spans.get(0).text().startsWith(item.marker)) {
            spans.set(0, spans.get(0).withText(spans.get(0).text().substring(item.marker.length())));
        }
        addSpans(spans, element);
    }

    private void addTable(Table table) {
        Element element = child(root, "table").attr("role", "table");
        for (int i = 0; i < table.rows.size(); i++) {
            Element row = child(element, "tr");
            for (Table.Cell cell : table.rows.get(i)) {
                Element child = child(row, i < table.headerRows ? "th" : "td");
                if (cell.columns() > 1 || cell.rows() > 1) {
                    child.attr("colspan", Integer.toString(cell.columns()))
                            .attr("rowspan", Integer.toString(cell.rows()));
                }
                addSpans(cell.spans(), child);
            }
        }
    }

    private void addText(Block block, Element element) {
        addAnchors(block, element);
        addSpans(block.spans, element);
    }

    private void addAnchors(Block block, Element parent) {
        block.anchors.forEach(name -> child(parent, "span").id(name));
    }

    private void addSpans(List<Span> spans, Element parent) {
        Element holder = parent;
        String link = "";
        for (Span span : spans) {
            if (!span.link().equals(link)) {
                link = span.link();
                // An address that is its own text needs no link.
                boolean shown = link.isEmpty() || Text.key(link).equals(Text.key(span.text()));
                holder = shown ? parent : child(parent, "a").attr("href", link);
                budget.allocate(link.length(), "links");
            }
            switch (span.kind()) {
                case TEXT -> text(holder, lineBreaks.unwrap(span));
                case CODE -> text(child(holder, "code"), lineBreaks.unwrap(span));
                case SUPERSCRIPT -> text(child(holder, "sup"), lineBreaks.unwrap(span));
                case SUBSCRIPT -> text(child(holder, "sub"), lineBreaks.unwrap(span));
                case BREAK -> child(holder, "br");
                case ANCHOR -> child(holder, "span").id(span.text());
            }
        }
    }

    private Element child(Element parent, String name) {
        budget.allocate(BYTES_PER_NODE, "text");
        return parent.appendElement(name);
    }

    private void text(Element parent, String text) {
        budget.allocate(BYTES_PER_NODE / 2 + 3L * text.length() / 2, "text");
        parent.appendChild(new TextNode(text));
    }
}
