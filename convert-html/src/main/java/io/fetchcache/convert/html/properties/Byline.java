package io.fetchcache.convert.html.properties;

import io.fetchcache.convert.html.page.Cue;
import io.fetchcache.convert.html.page.PageIndex;
import io.fetchcache.convert.html.page.Texts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jspecify.annotations.Nullable;

/** The part of a page where a reader looks for its author and date: the elements around its headline. */
final class Byline {
    private static final int ELEMENTS_BEFORE = 25;
    private static final int ELEMENTS_JUST_ABOVE = 6;
    private static final int ELEMENTS_AFTER = 120;
    private static final int MAX_LINE = 120;

    private final PageIndex page;
    private final @Nullable Element headline;
    private @Nullable List<Element> elements;
    private final Map<Element, Long> cues = new HashMap<>();

    Byline(PageIndex page, @Nullable Element headline) {
        this.page = page;
        this.headline = headline;
    }

    /** The elements near the headline, the likeliest first, without comments, teasers and sidebars. */
    List<Element> elements() {
        if (elements == null) {
            List<Element> all = page.elements();
            Element start = headline != null
                    ? headline
                    : Stream.of("article", "main", "body")
                            .flatMap(tag -> page.withTag(tag).stream())
                            .findFirst()
                            .orElse(page.document());
            int at = Math.max(0, all.indexOf(start));
            Set<Element> others = new HashSet<>();
            Set<Element> around = new HashSet<>(start.parents());
            elements = new ArrayList<>();
            for (Element element :
                    all.subList(Math.max(0, at - ELEMENTS_BEFORE), Math.min(all.size(), at + ELEMENTS_AFTER))) {
                if (others.contains(element.parent()) || (!around.contains(element) && isOtherText(element))) {
                    others.add(element);
                } else if (!around.contains(element)) {
                    elements.add(element);
                }
            }
            // A date or a name can stand just above the headline. What is further up is more likely the site's own.
            Collections.rotate(elements, -Math.max(0, elements.indexOf(start) - ELEMENTS_JUST_ABOVE));
        }
        return elements;
    }

    boolean has(Element element, Cue cue) {
        return element.attributesSize() > 0 && cue.isIn(cues.computeIfAbsent(element, Cue::find));
    }

    /** The text of each element that has a short line of its own, with that of its children. */
    Stream<String> lines(int count) {
        return elements().stream()
                .filter(Byline::hasOwnText)
                .filter(element -> !element.equals(headline))
                .limit(count)
                .map(element -> Texts.ifShort(element, MAX_LINE))
                .filter(line -> !line.isEmpty());
    }

    private static boolean hasOwnText(Element element) {
        for (Node child = element.firstChild(); child != null; child = child.nextSibling()) {
            if (child instanceof TextNode text && !text.isBlank()) {
                return true;
            }
        }
        return false;
    }

    private boolean isOtherText(Element element) {
        return switch (element.normalName()) {
            case "nav", "svg", "figcaption", "blockquote", "pre" -> true;
            default -> has(element, Cue.OTHER_TEXT);
        };
    }
}
