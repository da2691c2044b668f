package io.fetchcache.convert.html.repair;

import io.fetchcache.convert.ConversionBudget;
import io.fetchcache.convert.html.page.PageIndex;
import io.fetchcache.convert.html.repair.StyleRules.Rule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jsoup.nodes.Element;

/**
 * The styles that a page gives its own elements, in {@code <style>} and inline. Linked sheets are not fetched. Working
 * out every element's style would cost several times the parse, so only the elements that a
 * {@linkplain Style#isNotable notable} declaration may reach are looked at.
 */
final class StyleSheet {
    private static final int MAX_LEVELS_UP = 3;
    private static final int BYTES_PER_STYLE = 80;
    private static final Set<String> EMBEDS = Set.of("img", "iframe", "video", "audio", "embed", "object");

    private final ConversionBudget budget;
    private final StyleRules rules;
    private final Map<Element, Style> effects = new HashMap<>();
    private final Map<Element, Style> colors = new HashMap<>();
    private final Set<Element> blending;
    private final Set<Element> notable;

    StyleSheet(PageIndex page) {
        budget = page.budget();
        rules = new StyleRules(page);
        List<Element> styled = new ArrayList<>(page.withAttribute("style"));
        for (Element font : page.withTag("font")) {
            styled.add(font.attr("style", "color:" + font.attr("color") + ";" + font.attr("style")));
        }
        List<Style> inline = styled.stream()
                .map(element -> rules.parse(element.attr("style")))
                .toList();
        Set<Integer> backgrounds = rules.backgrounds();
        notable = rules.matchedBy(rule -> rule.style.isNotable(), StyleSheet::hasContent);
        // A theme colours links and headings by their tag. Text is hidden by a class or id of its own.
        blending = rules.matchedBy(rule -> rule.named && mayBlendIn(rule.style, backgrounds), StyleSheet::hasContent);
        for (int i = 0; i < styled.size(); i++) {
            if (inline.get(i).isNotable() && hasContent(styled.get(i))) {
                notable.add(styled.get(i));
            }
            if (mayBlendIn(inline.get(i), backgrounds)) {
                blending.add(styled.get(i));
            }
        }
        notable.addAll(blending);
    }

    private static boolean mayBlendIn(Style style, Set<Integer> backgrounds) {
        int color = style.color();
        return color != Colors.UNKNOWN
                && (color == Colors.TRANSPARENT || backgrounds.contains(color) || Colors.areAlike(color, Colors.WHITE));
    }

    /** Whether the element shows a picture or another document, and not its children. */
    static boolean isEmbed(Element element) {
        return EMBEDS.contains(element.normalName());
    }

    static boolean hasContent(Element element) {
        return element.childNodeSize() > 0 || isEmbed(element);
    }

    /** The elements that may be hidden, struck out or set as code. */
    Set<Element> notable() {
        return notable;
    }

    /** Whether a declaration gives the element a colour that is also some background's. */
    boolean mayBlendIn(Element element) {
        return blending.contains(element);
    }

    /** The element's own notable effects. What it inherits, and its colours, are not worked out. */
    Style of(Element element) {
        return effects.computeIfAbsent(element, unused -> compute(element, 0));
    }

    /** The element's own colour and background. */
    Style colorsOf(Element element) {
        return colors.computeIfAbsent(
                element, unused -> compute(element, Effect.bits(Effect.COLOR, Effect.BACKGROUND, Effect.OUTLINED)));
    }

    /** Whether the element declares a value that ends an inherited effect. */
    boolean turnsOff(Element element, Effect effect) {
        return compute(element, Effect.bits(effect)).turnsOff(effect);
    }

    /**
     * Testing a selector is the costly part, so only rules that can change the answer are tested.
     *
     * @param wanted the effects that are asked about, or 0 for the notable ones that anything may turn on
     */
    private Style compute(Element element, long wanted) {
        budget.allocate(BYTES_PER_STYLE, "styles");
        List<Rule> candidates = rules.candidatesFor(element);
        Style inline = rules.parse(element.attr("style"));
        long relevant = wanted == 0 ? effectsInQuestion(inline, candidates) : wanted;
        candidates.removeIf(rule -> !rule.style.declares(relevant));
        candidates.sort(Comparator.comparingLong(Rule::rank));
        Style style = new Style();
        for (Rule rule : candidates) {
            if (rule.matches(element)) {
                style.cascade(rule.style);
            } else if (rule.named || (!rule.isPossible() && isInside(element, Selectors.leadingClass(rule.selector)))) {
                style.mayBecome(rule.style);
            }
        }
        style.cascadeInline(inline);
        return style;
    }

    private static long effectsInQuestion(Style inline, List<Rule> candidates) {
        long effects = inline.effectsInQuestion();
        for (Rule rule : candidates) {
            effects |= rule.style.isNotable() && rule.isPossible() ? rule.style.effectsInQuestion() : 0;
        }
        return effects;
    }

    /** A rule such as {@code .faq.open p} was written for the paragraphs just inside a {@code .faq}. */
    private static boolean isInside(Element element, String className) {
        Element outer = element.parent();
        for (int up = 0; up < MAX_LEVELS_UP && outer != null; up++, outer = outer.parent()) {
            if (outer.hasClass(className)) {
                return true;
            }
        }
        return false;
    }
}
