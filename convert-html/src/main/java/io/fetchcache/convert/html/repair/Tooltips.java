package io.fetchcache.convert.html.repair;

import io.fetchcache.convert.html.page.Cue;
import io.fetchcache.convert.html.page.PageIndex;
import io.fetchcache.convert.html.page.Texts;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;

/** Puts a tooltip in a sentence in parentheses, once. In code it is left out, or the code would not run. */
final class Tooltips {
    private static final int MAX_TOOLTIP = 1000;

    private Tooltips() {}

    static void setApart(PageIndex page, StyleSheet styles) {
        Set<Element> tooltips = page.withCues(cues -> Cue.TOOLTIP.isIn(cues) && Cue.TOOLTIP_BODY.isIn(cues));
        tooltips.addAll(page.withAttribute("role", "tooltip"));
        // Without such a name, a tooltip is known by being a hidden span that touches its word.
        Stream.of(page.withClass("tooltip"), page.withClass("absolute"), styles.notable())
                .flatMap(Collection::stream)
                .filter(element -> touchesItsTerm(element) && showsOnHover(element, styles))
                .forEach(tooltips::add);
        Set<String> seen = new HashSet<>();
        for (Element tooltip : tooltips) {
            Element term = tooltip.parent();
            boolean follows = tooltip.previousSibling() != null && term != null && !term.isBlock();
            if (term == null || (!follows && !tooltip.hasAttr("role"))) {
                continue;
            }
            String text = Texts.ifShort(tooltip, MAX_TOOLTIP);
            boolean inCode = isIn(tooltip, "pre", "code");
            boolean wanted = follows
                    && !inCode
                    && !text.isEmpty()
                    && !styles.of(tooltip).has(Effect.TINY_FONT)
                    && (seen.add(text) || isIn(tooltip, "h2", "h3", "h4"));
            tooltip.replaceWith(new Element("small").attr("role", "note").text(wanted ? " (" + text + ")" : ""));
        }
    }

    private static boolean touchesItsTerm(Element element) {
        return element.nameIs("span")
                && element.parentNameIs("span")
                && element.nextSibling() == null
                && element.previousSibling() instanceof TextNode term
                && !term.isBlank()
                && !term.text().endsWith(" ");
    }

    private static boolean showsOnHover(Element element, StyleSheet styles) {
        Style style = styles.of(element);
        return (Cue.TOOLTIP.isOn(element) && Cue.TOOLTIP.isOn(element.parent()))
                || element.className().contains("group-hover:")
                || (style.isSwitchedOff() && style.canBeSwitchedOn() && !Cue.PANEL.isOn(element));
    }

    private static boolean isIn(Element element, String... tags) {
        return element.parents().stream().anyMatch(outer -> List.of(tags).contains(outer.normalName()));
    }
}
