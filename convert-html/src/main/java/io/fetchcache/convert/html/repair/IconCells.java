package io.fetchcache.convert.html.repair;

import io.fetchcache.convert.html.page.PageIndex;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** Spells out a tick or a cross that is a cell's only value, as a screen reader would. Otherwise yes reads like no. */
final class IconCells {
    private static final int MAX_ICON_DEPTH = 4;

    private IconCells() {}

    static void spellOut(PageIndex page) {
        for (Element cell : page.withTag("td")) {
            Element icon = onlyChild(cell);
            for (int depth = 1; icon != null && depth <= MAX_ICON_DEPTH; depth++) {
                String label = label(icon);
                if (!label.isBlank()) {
                    cell.text(label);
                    break;
                }
                icon = onlyChild(icon);
            }
        }
    }

    private static String label(Element icon) {
        if (icon.nameIs("input")) {
            return icon.attr("type").equals("checkbox") ? (icon.hasAttr("checked") ? "[x]" : "[ ]") : "";
        }
        boolean drawn = icon.nameIs("svg");
        Element first = icon.firstElementChild();
        if (drawn && first != null && first.nameIs("title")) {
            return first.ownText();
        }
        boolean glyph = (icon.nameIs("i") || icon.nameIs("span")) && icon.childNodeSize() == 0;
        return drawn || glyph ? icon.attr(icon.hasAttr("aria-label") ? "aria-label" : "title") : "";
    }

    private static @Nullable Element onlyChild(Element parent) {
        Element child = parent.firstElementChild();
        return child != null
                        && child.nextElementSibling() == null
                        && parent.ownText().isEmpty()
                ? child
                : null;
    }
}
