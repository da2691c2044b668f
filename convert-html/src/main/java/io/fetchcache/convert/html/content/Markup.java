package io.fetchcache.convert.html.content;

import java.util.HashMap;
import java.util.Map;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.Element;

/** Makes the boxes of one page from its elements' tags and attributes. */
final class Markup {
    /** A page uses the same few class lists over and over. */
    private final Map<String, Long> hintsByName = new HashMap<>();

    /** A bare span or cell says nothing, and a large table has a great many. */
    static boolean needsBox(Element element, Kind kind) {
        return kind != Kind.INLINE || element.attributesSize() > 0 || isEmphasis(element) || element.nameIs("noscript");
    }

    Box box(Element element, Kind kind, Box parent, int firstBlock) {
        Kind around = parent.line.kind;
        boolean inline =
                kind == Kind.INLINE || around == Kind.HEADING || (kind == Kind.CONTROL && around == Kind.PARAGRAPH);
        Box box = new Box(element, inline ? Kind.INLINE : kind, parent, firstBlock);
        String tag = element.normalName();
        box.line = inline ? parent.line : box;
        box.veil = parent.veil;
        box.inMain = parent.inMain || tag.equals("main") || tag.equals("article");
        box.linked = parent.linked;
        box.emphasised = parent.emphasised || isEmphasis(element);
        box.styling = parent.styling;
        box.entries = kind == Kind.ITEM || kind == Kind.ROW ? 1 : 0;
        box.landmarks = tag.equals("h1") || tag.equals("main") ? 1 : 0;
        box.hints = hintsIn(tag);
        box.shape = tag.hashCode();
        hideIf(tag.equals("noscript"), box);
        if (element.attributesSize() > 0) {
            for (Attribute attribute : element.attributes()) {
                read(attribute.getKey(), attribute.getValue(), box);
            }
        }
        box.path = parent.path * 31 + box.shape;
        return box;
    }

    private void read(String attribute, String value, Box box) {
        switch (attribute) {
            case "class" -> {
                box.styling++;
                box.hints |= hintsIn(value);
                box.shape = box.shape * 31 + firstWordHash(value);
            }
            case "id" -> box.hints |= isNamedAfterItsTitle(box) ? 0 : Hint.LEXICON.find(value);
            case "role", "itemprop", "data-testid" -> box.hints |= hintsIn(value);
            case "href" -> box.linked = true;
            case "hidden" -> hideIf(true, box);
            case "style" -> hideIf(value.contains("display:none") || value.contains("display: none"), box);
            case "aria-hidden" -> box.hints |= value.equals("true") ? Hint.OFF_SCREEN.bit() : 0;
            default -> {}
        }
    }

    private static void hideIf(boolean hidden, Box box) {
        if (hidden && box.veil == null) {
            box.veil = box;
        }
    }

    private long hintsIn(String name) {
        return hintsByName.computeIfAbsent(name, Hint.LEXICON::find);
    }

    /** The id of a heading or a section is made of its words, and a manual may well have a chapter on comments. */
    private static boolean isNamedAfterItsTitle(Box box) {
        return (box.kind != Kind.CONTAINER && box.kind != Kind.LIST)
                || box.element.nameIs("section")
                || box.element.className().equals("section");
    }

    private static boolean isEmphasis(Element element) {
        return switch (element.normalName()) {
            case "strong", "b", "em", "i" -> true;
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
