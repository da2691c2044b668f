package io.fetchcache.convert.html.markdown;

import java.util.Set;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;
import org.jspecify.annotations.Nullable;

/** What can be told of an element's look from its markup, without the style sheet. */
final class Styling {
    private static final Set<String> CELL_ROLES = Set.of("cell", "gridcell", "columnheader", "rowheader");
    private static final Set<String> SLASHES = Set.of("/", "⁄");

    private Styling() {}

    static boolean isCell(Element element) {
        return CELL_ROLES.contains(element.attr("role"));
    }

    /** Neighbours of different classes are often a label and its value, or a price and its cents. */
    static boolean maySetApart(Element before, Element element) {
        String classes = element.attr("class");
        return !before.attr("class").equals(classes) && !isNumberedStyle(classes);
    }

    /** Word processors export a run of text as {@code c12} or {@code T3}, and start one in the middle of any word. */
    private static boolean isNumberedStyle(String classes) {
        return classes.length() > 1 && Character.isDigit(classes.charAt(1));
    }

    /** Whether this is the top of a fraction that is set as a raised number, a slash and a lowered one. */
    static boolean isNumerator(@Nullable Element raised) {
        return raised != null
                && raised.nameIs("sup")
                && raised.nextSibling() instanceof TextNode slash
                && SLASHES.contains(slash.getWholeText())
                && slash.nextSibling() instanceof Element lowered
                && lowered.nameIs("sub");
    }

    /** Comments, chats and poems often leave their line breaks to a style. */
    static boolean keepsLines(Element element) {
        String style = element.attr("style");
        return style.contains("white-space: pre")
                || style.contains("white-space:pre")
                || element.attr("class").contains("whitespace-pre");
    }
}
