package io.fetchcache.convert.html.markdown;

import io.fetchcache.convert.ConversionBudget;
import io.fetchcache.domain.Anchors;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;

/**
 * Records the line of the Markdown on which each id lands. An id waits until text follows it, so one on an empty
 * element or on a wrapper lands on the next line that is written.
 */
final class AnchorRecorder {
    private static final int BYTES_PER_ANCHOR = 160;

    /** @param place an index in the open paragraph while the name is waiting, and then a line of the next block */
    private record Name(String name, int place) {}

    private final ConversionBudget budget;
    private final Deque<Name> waiting = new ArrayDeque<>();
    private final Deque<Name> inNextBlock = new ArrayDeque<>();
    private final Map<String, Integer> indexes = new LinkedHashMap<>();

    AnchorRecorder(ConversionBudget budget) {
        this.budget = budget;
    }

    /** Notes the id of an element, and the name of a link, that starts at {@code index} in the open paragraph. */
    void add(Element element, int index) {
        if (element.attributesSize() > 0) {
            add(element.id(), index);
            add(element.nameIs("a") ? element.attr("name") : "", index);
        }
    }

    private void add(String name, int index) {
        if (!name.isEmpty()) {
            budget.allocate(BYTES_PER_ANCHOR, "anchors");
            waiting.add(new Name(name, index));
        }
    }

    /** Assigns names to lines of the paragraph that is about to be written. Those behind its text go on waiting. */
    void assign(CharSequence paragraph) {
        int line = 0;
        int index = 0;
        for (int count = waiting.size(); count > 0; count--) {
            Name next = waiting.remove();
            if (next.place >= paragraph.length()) {
                waiting.add(new Name(next.name, 0));
                continue;
            }
            for (; index <= next.place; index++) {
                line += paragraph.charAt(index) == '\n' ? 1 : 0;
            }
            inNextBlock.add(new Name(next.name, line));
        }
    }

    /** Assigns all waiting names to one line of the block that is about to be written. */
    void assign(int line) {
        for (Name next = waiting.poll(); next != null; next = waiting.poll()) {
            inNextBlock.add(new Name(next.name, line));
        }
    }

    /** Assigns {@code names} to one line of the block that is about to be written. Lines must not go backwards. */
    void assign(List<String> names, int line) {
        names.forEach(name -> inNextBlock.add(new Name(name, line)));
    }

    /** Tells that the block's lines up to {@code line} start at or before {@code index} in the Markdown. */
    void reached(int line, int index) {
        while (!inNextBlock.isEmpty() && inNextBlock.element().place <= line) {
            indexes.putIfAbsent(inNextBlock.remove().name, index);
        }
    }

    /** Every name that was noted, whether or not any text followed it. */
    List<String> names() {
        return indexes.isEmpty() && waiting.isEmpty()
                ? List.of()
                : Stream.concat(indexes.keySet().stream(), waiting.stream().map(Name::name))
                        .toList();
    }

    Anchors anchors(String markdown) {
        return Anchors.ofCharIndexes(markdown, indexes);
    }
}
