package io.fetchcache.convert.html.page;

import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;
import org.jsoup.select.NodeFilter.FilterResult;

/** Reads the start of an element's text. The bounds keep a question that is asked of nested elements linear. */
public final class Texts {
    private static final int MIN_NODES = 64;

    private Texts() {}

    /** The text with white space collapsed. It is longer than {@code limit} only if the whole text is. */
    public static String start(Element element, int limit) {
        StringBuilder text = new StringBuilder();
        int[] nodesLeft = {MIN_NODES + limit};
        element.filter((node, depth) -> {
            if (node instanceof TextNode words) {
                // Where a small letter meets a capital at an element's edge, a style sets them apart.
                String next = words.getWholeText();
                if (!next.isEmpty()
                        && text.length() > 0
                        && Character.isUpperCase(next.charAt(0))
                        && Character.isLowerCase(text.charAt(text.length() - 1))) {
                    text.append(' ');
                }
                append(next, text, limit);
            } else if (node.nameIs("svg") || node.nameIs("template")) {
                return FilterResult.SKIP_ENTIRELY;
            } else if (node instanceof Element inner && (inner.isBlock() || inner.nameIs("br"))) {
                append(" ", text, limit);
            }
            return text.length() > limit + 1 || --nodesLeft[0] < 0 ? FilterResult.STOP : FilterResult.CONTINUE;
        });
        return text.toString().strip();
    }

    /** The whole text if it has at most {@code limit} characters, and otherwise an empty string. */
    public static String ifShort(Element element, int limit) {
        String text = start(element, limit);
        return text.length() <= limit ? text : "";
    }

    /** Only the letters and digits, in lower case, so that texts compare whatever their markup and punctuation. */
    public static String letters(String text) {
        StringBuilder letters = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            if (Character.isLetterOrDigit(text.charAt(i))) {
                letters.append(Character.toLowerCase(text.charAt(i)));
            }
        }
        return letters.toString();
    }

    private static void append(String words, StringBuilder text, int limit) {
        for (int i = 0; i < words.length() && text.length() <= limit + 1; i++) {
            char c = words.charAt(i);
            if (c == '\u00AD') {
                continue;
            }
            if (c > ' ' && c != '\u00A0') {
                text.append(c);
            } else if (text.length() > 0 && text.charAt(text.length() - 1) != ' ') {
                text.append(' ');
            }
        }
    }
}
