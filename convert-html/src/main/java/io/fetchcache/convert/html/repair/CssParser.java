package io.fetchcache.convert.html.repair;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Splits a style sheet into the rules that apply on a desktop screen. It accepts any text, in linear time. */
final class CssParser {
    private static final int SCREEN_PIXELS = 1280;
    private static final int MAX_NESTING = 4;
    private static final int MAX_NESTED_LENGTH = 100;
    private static final Pattern WIDTH =
            Pattern.compile("(?:(min|max)-(?:device-)?width:|width ?([<>])=?) *(\\d{1,6})[\\d.]*(r?em)?");
    private static final Pattern OTHER_MEDIUM =
            Pattern.compile("print|not |prefers-|portrait|forced-|hover: *none|coarse|-ms-|height|\\d\\w* ?<");

    /** Takes one selector of a rule, and the place of the rule's declarations in {@code css}. */
    @FunctionalInterface
    interface RuleHandler {
        void accept(String selector, String css, int start, int end);
    }

    private CssParser() {}

    static void parse(String sheet, RuleHandler handler) {
        parse(withoutComments(sheet), "", 0, handler);
    }

    /** Reads the rules in {@code css}. They are nested in one for {@code parent}, unless {@code depth} is 0. */
    private static void parse(String css, String parent, int depth, RuleHandler handler) {
        int at = 0;
        for (int open; (open = css.indexOf('{', at)) >= 0; ) {
            // A semicolon ends a statement such as @import, and a brace ends the @media block that was entered.
            int start = open;
            while (start > at && css.charAt(start - 1) != '}' && css.charAt(start - 1) != ';') {
                start--;
            }
            String prelude = css.substring(start, open).strip();
            boolean atRule = prelude.startsWith("@");
            if (atRule && !holds(prelude)) {
                at = endOfBlock(css, open);
            } else if (atRule && depth == 0) {
                at = open + 1;
            } else {
                at = endOfBlock(css, open);
                String selectors = depth == 0 ? prelude : atRule ? parent : nest(parent, prelude);
                int nested = css.indexOf('{', open + 1);
                boolean flat = nested < 0 || nested >= at;
                split(selectors, css, open + 1, flat ? at - 1 : nested, handler);
                if (!flat && depth < MAX_NESTING && !selectors.isEmpty() && selectors.length() <= MAX_NESTED_LENGTH) {
                    parse(css.substring(open + 1, at - 1), selectors, depth + 1, handler);
                }
            }
        }
    }

    /** The selectors that a nested list stands for. There are none if it is too long to be worth spelling out. */
    private static String nest(String parent, String list) {
        if (list.length() > MAX_NESTED_LENGTH || (list.contains(",") && list.contains("("))) {
            return "";
        }
        String one = parent.contains(",") ? ":is(" + parent + ")" : parent;
        return Stream.of(list.split(","))
                .map(selector -> selector.contains("&") ? selector.replace("&", one) : one + " " + selector.strip())
                .collect(Collectors.joining(","));
    }

    private static boolean holds(String atRule) {
        return atRule.startsWith("@layer")
                || (atRule.startsWith("@supports") && !atRule.contains("not") && !atRule.contains("(-"))
                || (atRule.startsWith("@media") && applies(atRule));
    }

    /** Whether any of a list of media queries holds on a desktop screen. */
    static boolean applies(String queries) {
        for (String query : queries.split(",", -1)) {
            if (fitsWidth(query) && !OTHER_MEDIUM.matcher(query).find()) {
                return true;
            }
        }
        return false;
    }

    private static boolean fitsWidth(String query) {
        Matcher width = WIDTH.matcher(query);
        while (width.find()) {
            int pixels = Integer.parseInt(width.group(3)) * (width.group(4) == null ? 1 : 16);
            boolean least = "min".equals(width.group(1)) || ">".equals(width.group(2));
            if (least ? pixels > SCREEN_PIXELS : pixels < SCREEN_PIXELS) {
                return false;
            }
        }
        return true;
    }

    private static void split(String list, String css, int start, int end, RuleHandler handler) {
        String selectors = withoutGrouping(list);
        int from = 0;
        int depth = 0;
        for (int i = selectors.indexOf(',') < 0 ? selectors.length() : 0; i <= selectors.length(); i++) {
            char c = i < selectors.length() ? selectors.charAt(i) : ',';
            depth += c == '(' ? 1 : c == ')' ? -1 : 0;
            if (c == ',' && depth == 0) {
                handler.accept(selectors.substring(from, i).strip(), css, start, end);
                from = i + 1;
            }
        }
    }

    /** {@code :is(a, b)} alone selects what {@code a, b} does. */
    private static String withoutGrouping(String list) {
        boolean grouped =
                (list.startsWith(":is(") || list.startsWith(":where(")) && list.indexOf(')') == list.length() - 1;
        return grouped ? list.substring(list.indexOf('(') + 1, list.length() - 1) : list;
    }

    private static int endOfBlock(String css, int open) {
        int close = open;
        int nextOpen = open;
        do {
            close = css.indexOf('}', close + 1);
            nextOpen = css.indexOf('{', nextOpen + 1);
        } while (close >= 0 && nextOpen >= 0 && nextOpen < close);
        return close < 0 ? css.length() + 1 : close + 1;
    }

    static String withoutComments(String css) {
        StringBuilder kept = new StringBuilder();
        int at = 0;
        for (int open; at < css.length() && (open = css.indexOf("/*", at)) >= 0; ) {
            kept.append(css, at, open);
            int close = css.indexOf("*/", open + 2);
            at = close < 0 ? css.length() : close + 2;
        }
        return at == 0 ? css : kept.append(css, at, css.length()).toString();
    }
}
