package io.fetchcache.convert.html.content;

import java.util.HashMap;
import java.util.Map;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.Element;

/** Makes the {@link Subtree}s of one page from its elements' tags and attributes. */
final class SubtreeFactory {
    /** A page uses the same few class lists over and over. */
    private final Map<String, Name> names = new HashMap<>();

    /** What a tag, a role or a list of classes says. */
    private record Name(long hints, int firstWordHash) {}

    /** A bare span or cell says nothing, and a large table has a great many. */
    static boolean needsSubtree(Element element, ElementType type) {
        return type != ElementType.INLINE
                || element.attributesSize() > 0
                || isEmphasis(element)
                || isMonospaced(element)
                || element.nameIs("noscript");
    }

    Subtree create(Element element, ElementType type, Subtree parent, int index, int firstBlock) {
        ElementType around = parent.line.type;
        boolean inline = type == ElementType.INLINE
                || around == ElementType.HEADING
                || (type == ElementType.CONTROL && around == ElementType.PARAGRAPH);
        Subtree subtree = new Subtree(element, inline ? ElementType.INLINE : type, parent, index, firstBlock);
        String tag = element.normalName();
        subtree.line = inline ? parent.line : subtree;
        subtree.hiddenRoot = parent.hiddenRoot;
        subtree.link = parent.link;
        subtree.emphasised = parent.emphasised || isEmphasis(element);
        subtree.monospaced = parent.monospaced || type == ElementType.CODE || isMonospaced(element);
        subtree.classDepth = parent.classDepth;
        subtree.entries = type == ElementType.ITEM || type == ElementType.ROW ? 1 : 0;
        subtree.hints = name(tag).hints | landmarkHint(tag);
        subtree.shape = tag.hashCode();
        hideIf(tag.equals("noscript"), subtree);
        if (element.attributesSize() > 0) {
            for (Attribute attribute : element.attributes()) {
                read(attribute.getKey(), attribute.getValue(), subtree);
            }
        }
        if (subtree.has(MarkupHint.FOOTNOTES)) {
            // Footnotes are often marked up as an aside, but they belong to the text.
            subtree.hints &= ~MarkupHint.SIDEBAR.bit();
        }
        subtree.landmarks = tag.equals("h1") || subtree.has(MarkupHint.MAIN_LANDMARK) ? 1 : 0;
        subtree.path = parent.path * 31 + subtree.shape;
        return subtree;
    }

    private void read(String attribute, String value, Subtree subtree) {
        switch (attribute) {
            case "class" -> {
                Name classes = name(value);
                subtree.classDepth++;
                subtree.hints |= classes.hints;
                subtree.shape = subtree.shape * 31 + classes.firstWordHash;
            }
            case "id" -> subtree.hints |= isNamedAfterItsText(subtree) ? 0 : MarkupHint.LEXICON.find(value);
            case "role" -> subtree.hints |= name(value).hints | landmarkHint(value);
            case "itemprop", "data-testid", "rel" -> subtree.hints |= name(value).hints;
            case "href" -> subtree.link = value.startsWith("#") ? Subtree.Link.SAME_PAGE : Subtree.Link.OTHER_PAGE;
            case "accesskey" -> subtree.hints |= MarkupHint.PAGER.bit();
            case "hidden" -> hideIf(true, subtree);
            case "style" -> hideIf(value.contains("display:none") || value.contains("display: none"), subtree);
            case "aria-hidden" -> subtree.hints |= value.equals("true") ? MarkupHint.OFF_SCREEN.bit() : 0;
            default -> {}
        }
    }

    /** A tag or a role states what a part of the page is, where a class only suggests it. */
    private static long landmarkHint(String tagOrRole) {
        return switch (tagOrRole) {
            case "main" -> MarkupHint.MAIN_LANDMARK.bit();
            case "article" -> MarkupHint.ARTICLE_LANDMARK.bit();
            case "nav", "navigation", "footer", "contentinfo", "banner", "search", "dialog" ->
                MarkupHint.SITE_LANDMARK.bit();
            default -> 0;
        };
    }

    private static void hideIf(boolean hidden, Subtree subtree) {
        if (hidden && subtree.hiddenRoot == null) {
            subtree.hiddenRoot = subtree;
        }
    }

    private Name name(String text) {
        Name name = names.get(text);
        if (name == null) {
            name = new Name(MarkupHint.LEXICON.find(text), firstWordHash(text));
            names.put(text, name);
        }
        return name;
    }

    /** The id of a heading or a section is made of its words, and a manual may well have a chapter on comments. */
    private static boolean isNamedAfterItsText(Subtree subtree) {
        return (subtree.type != ElementType.CONTAINER && subtree.type != ElementType.LIST)
                || subtree.element.nameIs("section")
                || subtree.element.className().startsWith("sect");
    }

    private static boolean isEmphasis(Element element) {
        return switch (element.normalName()) {
            case "strong", "b", "em", "i" -> true;
            default -> false;
        };
    }

    private static boolean isMonospaced(Element element) {
        return switch (element.normalName()) {
            case "code", "tt", "kbd", "samp", "var" -> true;
            default -> false;
        };
    }

    /** Stops at a digit too, since what follows tends to number the element. */
    private static int firstWordHash(String classes) {
        int hash = 0;
        for (int i = 0; i < classes.length(); i++) {
            char c = classes.charAt(i);
            if (c > '9' || c == '-') {
                hash = hash * 31 + c;
            } else if (hash != 0) {
                break;
            }
        }
        return hash;
    }
}
