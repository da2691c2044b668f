package io.fetchcache.convert.html.repair;

import io.fetchcache.convert.ConversionBudget;
import io.fetchcache.convert.html.page.PageIndex;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/**
 * The styles that a page gives its own elements, in {@code <style>} and inline. Linked sheets are not fetched. Working
 * out every element's style would cost several times the parse, so only the rules for classes that occur are read, and
 * only the elements that a {@linkplain Style#isNotable notable} declaration may reach are looked at.
 */
final class StyleSheet {
    /** What these classes mean in nearly every linked sheet. */
    private static final String CONVENTIONS = """
            .sr-only, .visually-hidden, .visuallyhidden, .screen-reader-text, .screen-reader-only, .a-offscreen,
            .show-for-sr, .element-invisible, .offscreen { clip-path: inset(50%) }
            .hidden, .hide, .d-none, .is-hidden, .ttc, dialog { display: none }
            dialog[open] { display: block }
            .invisible { visibility: hidden }
            .line-through, .text-decoration-line-through { text-decoration: line-through }
            .whitespace-pre, .whitespace-pre-wrap { white-space: pre }
            .font-mono, .font-monospace { font-family: monospace }
            """;

    private static final int BYTES_PER_RULE = 300;
    private static final int MAX_SELECTOR_LENGTH = 300;
    private static final int MAX_LEVELS_UP = 3;
    /** Rules times elements can be quadratic. Real pages take a few thousand steps. */
    private static final int MAX_STEPS = 20_000_000;

    private static final class Rule {
        final String selector;
        final Style style;
        /** Specificity and then place in the page, which is the order in which rules override each other. */
        final long rank;

        /** False if it needs a class that no element has, or a state such as {@code :hover}. */
        final boolean possible;
        /** Whether it picks its element by a class or id, and so was written for that one. */
        final boolean named;

        @Nullable
        Predicate<Element> matcher;

        Rule(String selector, Style style, long rank, boolean possible, boolean named) {
            this.named = named;
            this.possible = possible;
            this.selector = selector;
            this.style = style;
            this.rank = rank;
        }
    }

    private final PageIndex page;
    private final ConversionBudget budget;
    private final CssVariables variables;
    /** Rules by a part of the element that they style: {@code .class}, {@code #id}, {@code [attribute} or the tag. */
    private final Map<String, List<Rule>> rules = new HashMap<>();

    private final Map<String, Style> parsed = new HashMap<>();
    private final Map<Element, Style> effects = new HashMap<>();
    private final Map<Element, Style> colors = new HashMap<>();
    private final Set<Element> blending = new LinkedHashSet<>();
    private final Set<Element> notable = new LinkedHashSet<>();
    private boolean hasAttributeRules;
    private int ruleCount;
    private long steps;

    StyleSheet(PageIndex page) {
        this.page = page;
        this.budget = page.budget();
        this.variables = new CssVariables(page);
        CssParser.parse(CONVENTIONS, this::add);
        for (Element sheet : page.withTag("style")) {
            if (!sheet.parentNameIs("noscript")
                    && !sheet.parentNameIs("template")
                    && CssParser.applies(sheet.attr("media"))) {
                CssParser.parse(sheet.data(), this::add);
            }
        }
        List<Element> styled = new ArrayList<>(page.withAttribute("style"));
        for (Element font : page.withTag("font")) {
            styled.add(font.attr("style", "color:" + font.attr("color") + ";" + font.attr("style")));
        }
        styled.forEach(element -> parse(element.attr("style")));
        Set<Integer> backgrounds =
                parsed.values().stream().map(Style::background).collect(Collectors.toSet());
        Predicate<Style> mayBlendIn = style -> style.color() == Colors.TRANSPARENT
                || (style.color() != Colors.UNKNOWN && backgrounds.contains(style.color()))
                || Colors.areAlike(style.color(), Colors.WHITE);
        for (Element element : styled) {
            Style style = parse(element.attr("style"));
            if (style.isNotable()) {
                notable.add(element);
            }
            if (mayBlendIn.test(style)) {
                blending.add(element);
            }
        }
        rules.forEach((key, keyed) -> {
            for (Rule rule : keyed) {
                if (rule.style.isNotable()) {
                    addMatching(key, rule, notable);
                }
                // A theme colours links and headings by their tag. Text is hidden by a class or id of its own.
                if (rule.named && mayBlendIn.test(rule.style)) {
                    addMatching(key, rule, blending);
                }
            }
        });
        notable.addAll(blending);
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
        budget.allocate(80, "styles");
        List<Rule> candidates = new ArrayList<>(rulesFor(element.normalName()));
        candidates.addAll(rulesFor("*"));
        if (hasAttributeRules) {
            element.attributes().forEach(attribute -> candidates.addAll(rulesFor("[" + attribute.getKey())));
        }
        candidates.addAll(rulesFor("#" + element.id()));
        PageIndex.classNames(element.className()).forEach(name -> candidates.addAll(rulesFor("." + name)));
        Style inline = parse(element.attr("style"));
        long relevant = wanted == 0 ? effectsInQuestion(inline, candidates) : wanted;
        candidates.removeIf(rule -> !rule.style.declares(relevant));
        candidates.sort(Comparator.comparingLong(rule -> rule.rank));
        Style style = new Style();
        for (Rule rule : candidates) {
            if (matches(rule, element)) {
                style.cascade(rule.style);
            } else if (rule.named || (!rule.possible && isInside(element, Selectors.leadingClass(rule.selector)))) {
                style.mayBecome(rule.style);
            }
        }
        style.cascadeInline(inline);
        return style;
    }

    private static long effectsInQuestion(Style inline, List<Rule> candidates) {
        long effects = inline.effectsInQuestion();
        for (Rule rule : candidates) {
            effects |= rule.possible ? rule.style.effectsInQuestion() : 0;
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

    private List<Rule> rulesFor(String key) {
        return rules.getOrDefault(key, List.of());
    }

    private Style parse(String declarations) {
        return parsed.computeIfAbsent(declarations, unused -> Style.parse(declarations, variables));
    }

    private void add(String selector, String css, int start, int end) {
        if (selector.isEmpty() || selector.length() > MAX_SELECTOR_LENGTH) {
            return;
        }
        Rule rule = null;
        for (String key : Selectors.subjectKeys(selector)) {
            boolean named = key.startsWith(".") || key.startsWith("#");
            if (named ? !isOnPage(key) : !page.hasClass(Selectors.leadingClass(selector)) && !isPossible(selector)) {
                continue;
            }
            if (rule == null) {
                budget.allocate(BYTES_PER_RULE, "style rules");
                step(end - start);
                rule = new Rule(
                        selector,
                        parse(css.substring(start, end)),
                        Selectors.specificity(selector) << 32 | ruleCount++,
                        isPossible(selector),
                        named);
            }
            if (!rule.style.isEmpty()) {
                hasAttributeRules |= key.startsWith("[");
                rules.computeIfAbsent(key, unused -> new ArrayList<>()).add(rule);
            }
        }
    }

    private void addMatching(String key, Rule rule, Set<Element> found) {
        if (rule.possible) {
            for (Element element : withKey(key)) {
                if (!found.contains(element) && matches(rule, element)) {
                    found.add(element);
                }
            }
        }
    }

    private boolean isOnPage(String key) {
        return key.startsWith(".")
                ? page.hasClass(key.substring(1))
                : key.equals("[class") || !withKey(key).isEmpty();
    }

    private List<Element> withKey(String key) {
        if (key.startsWith(".")) {
            return page.withClass(key.substring(1));
        }
        if (key.startsWith("#")) {
            Element element = page.withId(key.substring(1));
            return element == null ? List.of() : List.of(element);
        }
        if (key.startsWith("[")) {
            return page.withAttribute(key.substring(1));
        }
        return key.equals("*") ? page.elements() : page.withTag(key);
    }

    private boolean matches(Rule rule, Element element) {
        step(rule.selector.length() / 8 + 1);
        if (!rule.possible) {
            return false;
        }
        if (rule.matcher == null) {
            rule.matcher = Selectors.matcher(rule.selector);
        }
        return rule.matcher.test(element);
    }

    private void step(int count) {
        steps += count;
        budget.requireAtMost(steps, MAX_STEPS, "steps to apply its style sheets");
        budget.checkpoint();
    }

    private boolean isPossible(String selector) {
        // A script takes the class no-js away before anyone sees the page.
        if ((Selectors.hasState(selector) && !selector.contains("\\:"))
                || selector.contains("~")
                || selector.contains("no-js")
                || selector.equals("[hidden]")) {
            return false;
        }
        for (int at = 0; at < selector.length(); at++) {
            char c = selector.charAt(at);
            if (c == '(') {
                at = Math.max(at, selector.indexOf(')', at));
            } else if (c == '.' || c == '#' || c == '[') {
                int end = Selectors.endOfName(selector, at + 1);
                if (!isOnPage(selector.substring(at, end).replace("\\", ""))) {
                    return false;
                }
                at = c == '[' ? Math.max(end, selector.indexOf(']', end)) : end - 1;
            }
        }
        return true;
    }
}
