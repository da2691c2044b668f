package io.fetchcache.convert.html.repair;

import io.fetchcache.convert.html.page.PageIndex;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;

/**
 * Finds text in the colour of its background. Light text on a picture or on a colour from a linked sheet looks the
 * same in the markup, so text counts only where the background is certain, or where ordinary text stands beside it.
 */
final class TextColors {
    private static final int MAX_NEARBY = 8;
    private static final int MIN_PROSE = 20;
    private static final Pattern BACKGROUND_CLASS = Pattern.compile("background|\\bbg\\b");

    private final StyleSheet styles;
    private final boolean linkedSheet;

    TextColors(PageIndex page, StyleSheet styles) {
        this.styles = styles;
        linkedSheet = page.hasLinkedSheet();
    }

    boolean matchesBackground(Element element) {
        if (!styles.mayBlendIn(element) || element.nameIs("a") || element.nameIs("button")) {
            return false;
        }
        Style style = styles.colorsOf(element);
        if (style.has(Effect.OUTLINED)
                || (linkedSheet && BACKGROUND_CLASS.matcher(element.className()).find())) {
            return false;
        }
        int color = style.color();
        boolean matches;
        if (color == Colors.TRANSPARENT) {
            // Transparent letters with a background of their own are filled with a gradient.
            matches = !style.has(Effect.BACKGROUND)
                    && !(linkedSheet && element.hasAttr("class") && !isBesideProse(element, color));
        } else if (style.has(Effect.BACKGROUND)) {
            matches = Colors.areAlike(color, style.background());
        } else {
            matches = (isInPlainBox(element) || isBesideProse(element, color))
                    && Colors.areAlike(color, backgroundBehind(element));
        }
        return matches && element.stream().skip(1).limit(4L * MAX_NEARBY).noneMatch(inner -> mayRecolor(inner, color));
    }

    private int backgroundBehind(Element element) {
        for (Element outer = element.parent(); outer != null; outer = outer.parent()) {
            if (styles.colorsOf(outer).has(Effect.BACKGROUND)) {
                return styles.colorsOf(outer).background();
            }
            if (outer.hasAttr("bgcolor")) {
                return Colors.parse(outer.attr("bgcolor").toLowerCase(Locale.ROOT));
            }
        }
        return linkedSheet ? Colors.UNKNOWN : Colors.WHITE;
    }

    /** Whether the parent sets the background, and holds no picture that could lie between that and the text. */
    private boolean isInPlainBox(Element element) {
        Element parent = element.parent();
        return parent != null
                && !linkedSheet
                && styles.colorsOf(parent).has(Effect.BACKGROUND)
                && parent.stream()
                        .limit(4L * MAX_NEARBY)
                        .noneMatch(inner -> inner.nameIs("img") || inner.nameIs("video"));
    }

    private boolean mayRecolor(Element inner, int color) {
        Style style = styles.colorsOf(inner);
        return (style.has(Effect.COLOR) && style.color() != color)
                || style.has(Effect.BACKGROUND)
                || inner.nameIs("img")
                || (linkedSheet && inner.hasAttr("class"));
    }

    /** Whether a neighbour has running text in another colour. The only child of a paragraph has that one's neighbours. */
    private boolean isBesideProse(Element element, int color) {
        Element parent = element.parent();
        if (parent == null
                || (linkedSheet && element.hasAttr("class") && !element.nameIs("p") && !element.nameIs("span"))) {
            return false;
        }
        Element self = parent.childNodeSize() == 1 && parent.nameIs("p") ? parent : element;
        Element holder = Objects.requireNonNullElse(self.parent(), parent);
        int end = Math.min(holder.childNodeSize(), self.siblingIndex() + MAX_NEARBY);
        for (int i = Math.max(0, self.siblingIndex() - MAX_NEARBY); i < end; i++) {
            Node neighbour = holder.childNode(i);
            boolean prose = neighbour instanceof TextNode text
                    ? text.getWholeText().strip().length() >= MIN_PROSE
                    : neighbour instanceof Element paragraph
                            && i != self.siblingIndex()
                            && paragraph.nameIs("p")
                            && styles.colorsOf(paragraph).color() != color
                            && paragraph.ownText().length() >= MIN_PROSE;
            if (prose) {
                return !Colors.areAlike(inheritedColor(holder), color);
            }
        }
        return false;
    }

    private int inheritedColor(Element element) {
        Element at = element;
        while (at != null && !styles.colorsOf(at).has(Effect.COLOR)) {
            at = at.parent();
        }
        return at == null ? Colors.UNKNOWN : styles.colorsOf(at).color();
    }
}
