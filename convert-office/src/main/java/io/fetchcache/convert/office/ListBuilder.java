package io.fetchcache.convert.office;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import org.jsoup.nodes.Element;

/** Nests paragraphs that each state their own list level, as those of Word and PowerPoint do. */
final class ListBuilder {
    private record Level(int depth, Element list) {}

    private final Output output;
    private final Element parent;
    private final Deque<Level> open = new ArrayDeque<>();

    ListBuilder(Output output, Element parent) {
        this.output = output;
        this.parent = parent;
    }

    /**
     * Adds an item, and returns the element that takes its text.
     *
     * @param label such as {@code 3.} or {@code (b)}, or empty for a bullet
     */
    Element item(int depth, String label) {
        boolean numbered = label.matches("\\d{1,9}\\.");
        String tag = numbered ? "ol" : "ul";
        closeIfInterrupted();
        while (!open.isEmpty()
                && (open.element().depth() > depth
                        || (open.element().depth() == depth
                                && !open.element().list().nameIs(tag)))) {
            open.pop();
        }
        if (open.isEmpty() || open.element().depth() < depth) {
            open.push(new Level(depth, output.add(end(), tag)));
        }
        Element item = output.add(open.element().list(), "li");
        if (numbered) {
            item.attr("value", label.substring(0, label.length() - 1));
        } else if (!label.isEmpty()) {
            // Markdown cannot count like this, and other text may refer to "(b)".
            output.text(item, label + " ");
        }
        return item;
    }

    /** The last item if a list is still open, and otherwise the element that holds the lists. */
    Element end() {
        closeIfInterrupted();
        return open.isEmpty()
                ? parent
                : Objects.requireNonNull(open.element().list().lastElementChild());
    }

    /** A paragraph or table that has come since the last item ends the list. */
    private void closeIfInterrupted() {
        if (!open.isEmpty() && !open.getLast().list().equals(parent.lastChild())) {
            open.clear();
        }
    }
}
