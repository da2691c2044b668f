package io.fetchcache.convert.html.markdown;

import java.util.function.Predicate;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** Looks at an element and its first few descendants. The bound keeps a question asked at every level linear. */
final class Nearby {
    private static final int MAX_VISITED = 24;

    private Nearby() {}

    static @Nullable Element find(Element root, Predicate<Element> wanted) {
        Element at = root;
        for (int visited = 0; at != null && visited < MAX_VISITED; visited++) {
            if (wanted.test(at)) {
                return at;
            }
            at = following(at, root);
        }
        return null;
    }

    @SuppressWarnings("ReferenceEquality") // Nodes are the same only if identical.
    private static @Nullable Element following(Element from, Element root) {
        Element next = from.firstElementChild();
        for (Element at = from; next == null && at != null && at != root; at = at.parent()) {
            next = at.nextElementSibling();
        }
        return next;
    }

    /** An attribute's whole number, read as a browser does: digits count up to the first other character. */
    static int number(Element element, String attribute, int otherwise) {
        String text = element.attr(attribute).strip();
        int first = text.startsWith("-") ? 1 : 0;
        int end = first;
        while (end < text.length() && end < first + 9 && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
            end++;
        }
        return end == first ? otherwise : Integer.parseInt(text, 0, end, 10);
    }
}
