package io.fetchcache.convert.html.repair;

import io.fetchcache.convert.ConversionBudget;
import io.fetchcache.convert.html.page.PageIndex;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jsoup.nodes.Element;
import org.jsoup.select.Evaluator;
import org.jsoup.select.Selector;
import org.jspecify.annotations.Nullable;

/**
 * The styles that a page gives its own elements, in {@code <style>} and inline. Linked sheets are not fetched. Working
 * out every element's style would cost several times the parse, so only the rules for classes that occur are read, and
 * only the elements that a {@linkplain Style#NOTABLE notable} declaration may reach are looked at.
 */
final class StyleSheet {
    /** What these classes mean in nearly every linked sheet. */
    private static final String CONVENTIONS = """
            .sr-only, .visually-hidden, .visuallyhidden, .screen-reader-text, .screen-reader-only, .a-offscreen,
            .show-for-sr, .element-invisible, .offscreen { clip-path: inset(50%) }
            .hidden, .d-none, .is-hidden, dialog { display: none }
            dialog[open] { display: block }
            .line-through, .text-decoration-line-through { text-decoration: line-through }
            .whitespace-pre, .whitespace-pre-wrap { white-space: pre }
            .font-mono, .font-monospace { font-family: monospace }
            """;

    private static final Pattern PLACE = Pattern.compile(":(first|last|nth)-(child|of-type)(\\(\\d{1,4}\\)|(?!\\())");
    private static final int BYTES_PER_RULE = 300;
    private static final int MAX_SELECTOR_LENGTH = 300;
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
    /** Rules by a part of the element that they style: {@code .class}, {@code #id}, {@code [attribute} or the tag. */
    private final Map<String, List<Rule>> rules = new HashMap<>();

    private final Map<String, Style> parsed = new HashMap<>();
    private final Map<Element, Style> computed = new HashMap<>();
    private final Set<Element> notable = new LinkedHashSet<>();
    private boolean hasAttributeRules;
    private int ruleCount;
    private long steps;

    StyleSheet(PageIndex page) {
        this.page = page;
        this.budget = page.budget();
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
            if (style.has(Style.NOTABLE) || mayBlendIn.test(style)) {
                notable.add(element);
            }
        }
        rules.forEach((key, keyed) -> {
            for (Rule rule : keyed) {
                // A theme colours links and headings by their tag. Text is hidden by a class or id of its own.
                if (rule.style.has(Style.NOTABLE) || (rule.named && mayBlendIn.test(rule.style))) {
                    addNotable(key, rule);
                }
            }
        });
    }

    /** The elements that may be hidden, struck out or set as code. */
    Set<Element> notable() {
        return notable;
    }

    /** The element's own style, without what it inherits. */
    Style of(Element element) {
        return computed.computeIfAbsent(element, this::compute);
    }

    private Style compute(Element element) {
        budget.allocate(80, "styles");
        List<Rule> candidates = new ArrayList<>(rulesFor(element.normalName()));
        candidates.addAll(rulesFor("*"));
        if (hasAttributeRules) {
            element.attributes().forEach(attribute -> candidates.addAll(rulesFor("[" + attribute.getKey())));
        }
        candidates.addAll(rulesFor("#" + element.id()));
        PageIndex.classNames(element.className()).forEach(name -> candidates.addAll(rulesFor("." + name)));
        candidates.sort(Comparator.comparingLong(rule -> rule.rank));
        Style style = new Style();
        for (Rule rule : candidates) {
            if (matches(rule, element)) {
                style.cascade(rule.style);
            } else if (rule.named) {
                style.mayBecome(rule.style);
            }
        }
        Style inline = parse(element.attr("style"));
        style.cascade(inline);
        style.pin(inline);
        return style;
    }

    private List<Rule> rulesFor(String key) {
        return rules.getOrDefault(key, List.of());
    }

    private Style parse(String declarations) {
        return parsed.computeIfAbsent(declarations, Style::parse);
    }

    private void add(String selector, String css, int start, int end) {
        if (selector.isEmpty() || selector.length() > MAX_SELECTOR_LENGTH) {
            return;
        }
        Rule rule = null;
        for (String key : subjectKeys(selector)) {
            boolean named = key.startsWith(".") || key.startsWith("#");
            if (named ? !isOnPage(key) : !isPossible(selector)) {
                continue;
            }
            if (rule == null) {
                budget.allocate(BYTES_PER_RULE, "style rules");
                step(end - start);
                rule = new Rule(
                        selector,
                        parse(css.substring(start, end)),
                        specificity(selector) << 32 | ruleCount++,
                        isPossible(selector),
                        named);
            }
            if (!rule.style.isEmpty()) {
                hasAttributeRules |= key.startsWith("[");
                rules.computeIfAbsent(key, unused -> new ArrayList<>()).add(rule);
            }
        }
    }

    private void addNotable(String key, Rule rule) {
        if (rule.possible) {
            for (Element element : withKey(key)) {
                if (!notable.contains(element) && matches(rule, element)) {
                    notable.add(element);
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
            rule.matcher = matcher(rule.selector);
        }
        return rule.matcher.test(element);
    }

    private static Predicate<Element> matcher(String selector) {
        if (endOfName(selector, selector.startsWith(".") || selector.startsWith("#") ? 1 : 0) == selector.length()) {
            // One class, id or tag: the element was found by it.
            return element -> true;
        }
        if (hasState(selector)) {
            return element -> false;
        }
        try {
            Evaluator evaluator = Selector.evaluatorOf(selector);
            return element -> element.is(evaluator);
        } catch (Selector.SelectorParseException | IllegalArgumentException unreadable) {
            return element -> false;
        }
    }

    private void step(int count) {
        steps += count;
        budget.requireAtMost(steps, MAX_STEPS, "steps to apply its style sheets");
        budget.checkpoint();
    }

    /** The classes and id of the element that a selector styles, or else its tag or attribute. A pseudo-element has none. */
    private static List<String> subjectKeys(String selector) {
        int start = selector.length();
        for (int depth = 0; start > 0; start--) {
            char c = selector.charAt(start - 1);
            depth += c == ')' || c == ']' ? 1 : c == '(' || c == '[' ? -1 : 0;
            if (depth == 0 && (c <= ' ' || c == '>' || c == '+' || c == '~')) {
                break;
            }
        }
        int tagEnd = endOfName(selector, start);
        List<String> keys = new ArrayList<>(2);
        int at = tagEnd;
        while (selector.startsWith(".", at) || selector.startsWith("#", at)) {
            int end = endOfName(selector, at + 1);
            keys.add(selector.substring(at, end).replace("\\", ""));
            at = end;
        }
        if (at < selector.length()
                && (selector.contains("::") || selector.endsWith(":before") || selector.endsWith(":after"))) {
            return List.of();
        }
        if (keys.isEmpty() && !hasState(selector.substring(at))) {
            String other = selector.startsWith("[", at) ? selector.substring(at, endOfName(selector, at + 1)) : "*";
            keys.add(tagEnd == start ? other : selector.substring(start, tagEnd).toLowerCase(Locale.ROOT));
        }
        return keys;
    }

    private boolean isPossible(String selector) {
        // A script takes the class no-js away before anyone sees the page.
        if ((hasState(selector) && !selector.contains("\\:"))
                || selector.contains("~")
                || selector.contains("no-js")
                || selector.equals("[hidden]")) {
            return false;
        }
        for (int at = 0; at < selector.length(); at++) {
            char c = selector.charAt(at);
            if (c == '.' || c == '#' || c == '[') {
                int end = endOfName(selector, at + 1);
                if (!isOnPage(selector.substring(at, end).replace("\\", ""))) {
                    return false;
                }
                at = c == '[' ? Math.max(end, selector.indexOf(']', end)) : end - 1;
            }
        }
        return true;
    }

    /** Whether a selector has a pseudo-class other than those that name one place among siblings. */
    private static boolean hasState(String selector) {
        return selector.indexOf(':') >= 0
                && PLACE.matcher(selector).replaceAll("").indexOf(':') >= 0;
    }

    private static int endOfName(String selector, int start) {
        int end = start;
        while (end < selector.length()) {
            char c = selector.charAt(end);
            if (c == '\\') {
                end++;
            } else if (c != '-' && c != '_' && !Character.isLetterOrDigit(c)) {
                break;
            }
            end++;
        }
        return Math.min(end, selector.length());
    }

    private static long specificity(String selector) {
        long specificity = 0;
        for (int i = 0; i < selector.length(); i++) {
            char c = selector.charAt(i);
            specificity += c == '#' ? 100 : c == '.' || c == '[' ? 1 : 0;
        }
        return specificity;
    }
}
