package io.fetchcache.convert.html.repair;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jsoup.nodes.Element;
import org.jsoup.select.Evaluator;
import org.jsoup.select.Selector;

/** Takes CSS selectors apart far enough to index them, and leaves matching to jsoup. */
final class Selectors {
    /** A {@code :not()} that names a class such as {@code active} is a state, which a script changes. */
    private static final Pattern STATELESS = Pattern.compile(
            ":root|:(first|last|nth)-(child|of-type)(\\(\\d{1,4}\\)|(?!\\())"
                    + "|:not\\((?![^)]*(?i:activ|open|show|select|visib|current|expand|load|ready|init|anim|\\bin\\b))[.#]?[\\w-]+\\)");

    private Selectors() {}

    static Predicate<Element> matcher(String selector) {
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

    /** The classes and id of the element that a selector styles, or else its tag or attribute. A pseudo-element has none. */
    static List<String> subjectKeys(String selector) {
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

    /** Whether a selector has a pseudo-class that the markup alone does not settle, such as {@code :hover}. */
    static boolean hasState(String selector) {
        return selector.indexOf(':') >= 0
                && STATELESS.matcher(selector).replaceAll("").indexOf(':') >= 0;
    }

    /** The class that a selector starts with, or an empty string. */
    static String leadingClass(String selector) {
        return selector.startsWith(".")
                ? selector.substring(1, endOfName(selector, 1)).replace("\\", "")
                : "";
    }

    static int endOfName(String selector, int start) {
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

    static long specificity(String selector) {
        long specificity = 0;
        for (int i = 0; i < selector.length(); i++) {
            char c = selector.charAt(i);
            specificity += c == '#' ? 100 : c == '.' || c == '[' ? 1 : 0;
        }
        return specificity;
    }
}
