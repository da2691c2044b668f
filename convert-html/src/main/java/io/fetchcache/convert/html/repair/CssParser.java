package io.fetchcache.convert.html.repair;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a style sheet into the rules that apply on a desktop screen. It accepts any text, in linear time. */
final class CssParser {
    private static final int SCREEN_PIXELS = 1280;
    private static final Pattern WIDTH = Pattern.compile("(min|max)-(?:device-)?width: *(\\d{1,6})[\\d.]*(r?em)?");
    private static final Pattern OTHER_MEDIUM =
            Pattern.compile("print|not |prefers-|portrait|forced-|hover: *none|coarse|-ms-|<|max-height");

    /** Takes one selector of a rule, and the place of the rule's declarations in {@code css}. */
    @FunctionalInterface
    interface RuleHandler {
        void accept(String selector, String css, int start, int end);
    }

    private CssParser() {}

    static void parse(String sheet, RuleHandler handler) {
        String css = withoutComments(sheet);
        int at = 0;
        for (int open; (open = css.indexOf('{', at)) >= 0; ) {
            // A semicolon ends a statement such as @import, and a brace ends the @media block that was entered.
            int start = open;
            while (start > at && css.charAt(start - 1) != '}' && css.charAt(start - 1) != ';') {
                start--;
            }
            String prelude = css.substring(start, open).strip();
            if (prelude.startsWith("@")) {
                boolean enter = prelude.startsWith("@layer") || (prelude.startsWith("@media") && applies(prelude));
                at = enter ? open + 1 : endOfBlock(css, open);
            } else {
                at = endOfBlock(css, open);
                int nested = css.indexOf('{', open + 1);
                split(
                        prelude,
                        css,
                        open + 1,
                        Math.max(open + 1, nested < 0 || nested >= at ? at - 1 : nested),
                        handler);
            }
        }
    }

    /** Whether a media query holds on a desktop screen. */
    static boolean applies(String query) {
        if (query.isEmpty() || query.equals("all")) {
            return true;
        }
        Matcher width = WIDTH.matcher(query);
        while (width.find()) {
            int pixels = Integer.parseInt(width.group(2)) * (width.group(3) == null ? 1 : 16);
            if (width.group(1).equals("min") ? pixels > SCREEN_PIXELS : pixels < SCREEN_PIXELS) {
                return false;
            }
        }
        return !OTHER_MEDIUM.matcher(query).find();
    }

    private static void split(String selectors, String css, int start, int end, RuleHandler handler) {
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

    private static int endOfBlock(String css, int open) {
        int close = open;
        int nextOpen = open;
        do {
            close = css.indexOf('}', close + 1);
            nextOpen = css.indexOf('{', nextOpen + 1);
        } while (close >= 0 && nextOpen >= 0 && nextOpen < close);
        return close < 0 ? css.length() + 1 : close + 1;
    }

    private static String withoutComments(String css) {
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
