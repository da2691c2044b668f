package io.fetchcache.excerpt;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Finds the words in text, and the words within an identifier. */
final class Words {
    /** Longer runs of letters are data, such as Base64, and are split so that no stemmer meets them. */
    private static final int MAX_WORD_CHARS = 64;

    private static final Pattern IDENTIFIER =
            Pattern.compile("[\\w)](?:[._]|::)[a-zA-Z_]\\w|[a-z][A-Z]|^--?[a-z]|\\w\\(\\)|^`.+`$|^__");

    /** A release's number, such as "v1.2.3" or "version 2.0-rc1". The group is the number alone. */
    static final Pattern VERSION = Pattern.compile("(?i)(?:v|version )?(\\d++\\.\\d[\\w.-]*+)");

    /** Takes the words of a text in turn. */
    interface Visitor {
        void word(char[] text, int start, int end);

        /** A run of letters in a script that puts no spaces between words. */
        void unspaced(char[] text, int start, int end);
    }

    private Words() {}

    static void scan(char[] text, int from, int to, Visitor visitor) {
        int at = from;
        while (at < to) {
            int start = at++;
            if (isUnspaced(text[start])) {
                while (at < to && isUnspaced(text[at])) {
                    at++;
                }
                visitor.unspaced(text, start, at);
            } else if (isInWord(text[start]) && text[start] != '_') {
                int limit = Math.min(to, start + MAX_WORD_CHARS);
                while (at < limit && isInWord(text[at]) && !isUnspaced(text[at])) {
                    at++;
                }
                visitor.word(text, start, at);
            }
        }
    }

    private static boolean isInWord(char c) {
        if (c < 0x80) {
            return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
        }
        int type = Character.getType(c);
        return Character.isLetterOrDigit(c)
                || type == Character.NON_SPACING_MARK
                || type == Character.COMBINING_SPACING_MARK;
    }

    /** Korean has spaces, but joins particles to its words, so it is better searched as if it had none. */
    private static boolean isUnspaced(char c) {
        return c >= 0xE00 && (isSyllabic(c) || isSoutheastAsian(c)) && isInWord(c);
    }

    /** Kana, Han and Hangul, in which one character is a syllable and often a word. */
    static boolean isSyllabic(char c) {
        return (c >= 0x3040 && c <= 0x9FFF) || (c >= 0xAC00 && c <= 0xD7A3) || (c >= 0xF900 && c <= 0xFAFF);
    }

    /** Thai, Lao, Tibetan, Burmese and Khmer. */
    private static boolean isSoutheastAsian(char c) {
        return c <= 0x109F || (c >= 0x1780 && c <= 0x17FF);
    }

    /** The words that {@code stripIndent}, {@code work_mem} or {@code utf8} is made of. A plain word is its only part. */
    static List<String> parts(String word) {
        List<String> parts = new ArrayList<>(1);
        int start = 0;
        for (int at = 0; at <= word.length(); at++) {
            boolean separator = at == word.length() || word.charAt(at) == '_';
            if (separator || (at > start && startsPart(word, at))) {
                if (at > start) {
                    parts.add(word.substring(start, at));
                }
                start = separator ? at + 1 : at;
            }
        }
        return parts;
    }

    private static boolean startsPart(String word, int at) {
        char previous = word.charAt(at - 1);
        char c = word.charAt(at);
        if (Character.isDigit(previous) != Character.isDigit(c)) {
            return true;
        }
        // The S in HTTPServer starts a part, but the L in URLs does not.
        boolean endsAcronym = at + 2 < word.length() && Character.isLowerCase(word.charAt(at + 1));
        return Character.isUpperCase(c) && (Character.isLowerCase(previous) || endsAcronym);
    }

    /** Whether {@code token} is spelled as only a name in a program is, such as {@code os.path} or {@code --force}. */
    static boolean isIdentifier(String token) {
        return IDENTIFIER.matcher(token).find();
    }
}
