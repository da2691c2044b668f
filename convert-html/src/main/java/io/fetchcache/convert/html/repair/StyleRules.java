package io.fetchcache.convert.html.repair;

import io.fetchcache.convert.html.page.PageIndex;
import java.util.ArrayList;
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
 * The rules in a page's {@code <style>} elements, indexed by the elements that they can style. A site's sheet is mostly
 * for its other pages, so a rule for a class that this page lacks is not read.
 */
final class StyleRules {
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
    /** Rules times elements can be quadratic. Real pages take a few thousand steps. */
    private static final int MAX_STEPS = 20_000_000;

    /** One selector with its declarations. */
    final class Rule {
        final String selector;
        final Style style;
        /** Whether it picks its element by a class or id, and so was written for that one. */
        final boolean named;

        private final int place = ruleCount++;
        private @Nullable Boolean possible;
        private @Nullable Predicate<Element> matcher;

        private Rule(String selector, Style style, boolean named) {
            this.selector = selector;
            this.style = style;
            this.named = named;
        }

        /** Specificity and then place in the page, which is the order in which rules override each other. */
        long rank() {
            return Selectors.specificity(selector) << 32 | place;
        }

        /** False if it needs a class that no element has, or a state such as {@code :hover}. */
        boolean isPossible() {
            if (possible == null) {
                possible = canMatch(selector);
            }
            return possible;
        }

        /** For an element that was found by one of the rule's keys. */
        boolean matches(Element element) {
            step(selector.length() / 8 + 1);
            if (matcher == null) {
                matcher = isPossible() ? Selectors.matcher(selector) : other -> false;
            }
            return matcher.test(element);
        }
    }

    private final PageIndex page;
    private final CssVariables variables;
    /** Rules by a part of the element that they style: {@code .class}, {@code #id}, {@code [attribute} or the tag. */
    private final Map<String, List<Rule>> byKey = new HashMap<>();

    private final Map<String, Style> parsed = new HashMap<>();
    private boolean hasAttributeRules;
    private int ruleCount;
    private long steps;

    StyleRules(PageIndex page) {
        this.page = page;
        this.variables = new CssVariables(page);
        CssParser.parse(CONVENTIONS, this::add);
        for (Element sheet : page.withTag("style")) {
            if (!sheet.parentNameIs("noscript")
                    && !sheet.parentNameIs("template")
                    && CssParser.applies(sheet.attr("media"))) {
                CssParser.parse(sheet.data(), this::add);
            }
        }
    }

    /** Reads declarations, such as those of an inline style. */
    Style parse(String declarations) {
        return parsed.computeIfAbsent(declarations, unused -> Style.parse(declarations, variables));
    }

    /** The background colours in all the declarations that were read so far. */
    Set<Integer> backgrounds() {
        return parsed.values().stream().map(Style::background).collect(Collectors.toSet());
    }

    /** The rules that name a part of the element. They may still not match it. */
    List<Rule> candidatesFor(Element element) {
        List<Rule> candidates = new ArrayList<>(rulesFor(element.normalName()));
        candidates.addAll(rulesFor("*"));
        if (hasAttributeRules) {
            element.attributes().forEach(attribute -> candidates.addAll(rulesFor("[" + attribute.getKey())));
        }
        candidates.addAll(rulesFor("#" + element.id()));
        PageIndex.classNames(element.className()).forEach(name -> candidates.addAll(rulesFor("." + name)));
        return candidates;
    }

    /** The elements that pass a test and that a wanted rule matches. */
    Set<Element> matchedBy(Predicate<Rule> wanted, Predicate<Element> test) {
        Set<Element> found = new LinkedHashSet<>();
        byKey.forEach((key, rules) -> {
            for (Rule rule : rules) {
                if (wanted.test(rule) && rule.isPossible()) {
                    List<Element> elements = withKey(key);
                    step(elements.size());
                    for (Element element : elements) {
                        if (test.test(element) && !found.contains(element) && rule.matches(element)) {
                            found.add(element);
                        }
                    }
                }
            }
        });
        return found;
    }

    private List<Rule> rulesFor(String key) {
        return byKey.getOrDefault(key, List.of());
    }

    private void add(String selector, String css, int start, int end) {
        if (selector.isEmpty() || selector.length() > MAX_SELECTOR_LENGTH) {
            return;
        }
        String leadingClass = Selectors.leadingClass(selector);
        boolean leadingClassIsOnPage = page.hasClass(leadingClass);
        Rule rule = null;
        for (String key : Selectors.subjectKeys(selector)) {
            boolean named = key.startsWith(".") || key.startsWith("#");
            boolean needed =
                    named ? isOnPage(key) : leadingClassIsOnPage || (leadingClass.isEmpty() && canMatch(selector));
            if (needed && rule == null) {
                page.budget().allocate(BYTES_PER_RULE, "style rules");
                step(end - start);
                rule = new Rule(selector, parse(css.substring(start, end)), named);
            }
            if (needed && rule != null && !rule.style.isEmpty()) {
                hasAttributeRules |= key.startsWith("[");
                byKey.computeIfAbsent(key, unused -> new ArrayList<>()).add(rule);
            }
        }
    }

    private boolean canMatch(String selector) {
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
        // A script takes the class no-js away before anyone sees the page.
        return (selector.contains("\\:") || !Selectors.hasState(selector))
                && !selector.contains("~")
                && !selector.contains("no-js")
                && !selector.equals("[hidden]");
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

    private void step(int count) {
        steps += count;
        page.budget().requireAtMost(steps, MAX_STEPS, "steps to apply its style sheets");
        page.budget().checkpoint();
    }
}
