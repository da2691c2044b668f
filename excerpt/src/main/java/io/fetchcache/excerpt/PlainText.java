package io.fetchcache.excerpt;

import io.fetchcache.domain.Text;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** Small conversions of text that parsing, looking up and labelling share. */
final class PlainText {
    private static final char PLACEHOLDER = '\uFFFD';
    private static final Pattern SPACES = Pattern.compile("[\\s\\p{Z}]+");

    private PlainText() {}

    /**
     * The text with one char for each code point, so that an index into it is an offset into the document. A character
     * that needs two chars, such as an emoji, is replaced. This copy is only analysed, and never shown.
     */
    static String oneCharEach(Text text) {
        return oneCharEach(text.toString());
    }

    static String oneCharEach(String text) {
        int length = length(text);
        if (length == text.length()) {
            return text;
        }
        StringBuilder copy = new StringBuilder(length);
        text.codePoints().forEach(c -> copy.append(Character.isBmpCodePoint(c) ? (char) c : PLACEHOLDER));
        return copy.toString();
    }

    static int length(String text) {
        return text.codePointCount(0, text.length());
    }

    /** Markdown without the marks for emphasis, code and escapes. */
    static String withoutMarkup(String markdown) {
        StringBuilder plain = new StringBuilder(markdown.length());
        boolean inCode = false;
        for (int i = 0; i < markdown.length(); i++) {
            char c = markdown.charAt(i);
            if (c == '`') {
                inCode = !inCode;
            } else if (c == '\\' && !inCode && i + 1 < markdown.length()) {
                plain.append(markdown.charAt(++i));
            } else if (c != '*' || inCode) {
                plain.append(c);
            }
        }
        return plain.toString();
    }

    static String oneLine(String text) {
        return SPACES.matcher(text).replaceAll(" ").strip();
    }

    static String shorten(String text, int maxChars) {
        return length(text) <= maxChars ? text : text.substring(0, text.offsetByCodePoints(0, maxChars - 1)) + "…";
    }

    /** Letters and digits in lower case. A heading and the anchor that a site derives from it have the same key. */
    static String key(String text) {
        String lower = Normalizer.normalize(text, Normalizer.Form.NFKD).toLowerCase(Locale.ROOT);
        StringBuilder key = new StringBuilder(lower.length());
        for (int i = 0; i < lower.length(); i++) {
            if (Character.isLetterOrDigit(lower.charAt(i))) {
                key.append(lower.charAt(i));
            }
        }
        return key.toString();
    }
}
