package io.fetchcache.convert.html.markdown;

import java.util.regex.Pattern;

/** Decides the marks that depend on their neighbours: which emphasis Markdown can express, and how a script is set. */
final class Delimiters {
    private static final char DROPPED = 2;
    private static final int MAX_BARE_SCRIPT = 12;
    /** Raised only for the look of it: note marks, signs and the decimals of a price. */
    private static final Pattern DECORATION = Pattern.compile("\\[.*]|[®™©℠°*†‡§◊,$€£]+|TM|SM|\\.\\d\\d");

    private static final Pattern ORDINAL = Pattern.compile("st|nd|rd|th|er|re|e|ème");
    private static final Pattern ONE_TERM = Pattern.compile("[-−+]?\\d+|\\p{L}");

    private Delimiters() {}

    /** {@code text} with scripts spelled out and without the emphasis that a parser would show as asterisks. */
    static String settle(StringBuilder text) {
        StringBuilder settled = new StringBuilder(text.length());
        int copied = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ') {
                int last = settled.append(text, copied, i).length() - 1;
                if (c == Span.CODE.opener() && last >= 0 && settled.charAt(last) == Span.CODE.closer()) {
                    // Only dropped emphasis stood between two code spans, whose backticks would now run together.
                    settled.setLength(last);
                } else {
                    settled.append(replacement(text, i));
                }
                copied = i + 1;
            }
        }
        return settled.append(text, copied, text.length()).toString();
    }

    private static String replacement(StringBuilder text, int at) {
        char c = text.charAt(at);
        if (!Span.isMark(c)) {
            return c == DROPPED ? "" : String.valueOf(c);
        }
        Span span = Span.of(c);
        if (span.isScript()) {
            return c == span.opener() ? scriptOpener(text, at, span) : "}";
        }
        if (c == Span.BOLD.opener() || c == Span.ITALIC.opener()) {
            int end = text.indexOf(String.valueOf(span.closer()), at);
            char before = neighbour(text, at, -1);
            // Between two signs a mark could as well close emphasis as open it.
            boolean opens = before == ' '
                    || before == '\n'
                    || (isBoundary(before) && Character.isLetterOrDigit(neighbour(text, at, 1)));
            if (!opens || !isBoundary(neighbour(text, end, 1))) {
                text.setCharAt(end, DROPPED);
                return "";
            }
        }
        return String.valueOf(c);
    }

    /** Scripts are set as in TeX, so that ten cubed never reads as 103: {@code 10^3}, {@code H_{2}O}. */
    private static String scriptOpener(StringBuilder text, int at, Span span) {
        StringBuilder content = new StringBuilder();
        for (int end = at + 1; end < Math.min(text.length(), at + MAX_BARE_SCRIPT); end++) {
            char c = text.charAt(end);
            if (c == span.closer()) {
                boolean plain = DECORATION.matcher(content).matches()
                        || (span == Span.SUPERSCRIPT && isOrdinal(neighbour(text, at, -1), content));
                if (plain || (ONE_TERM.matcher(content).matches() && endsTerm(text, end))) {
                    text.setCharAt(end, DROPPED);
                    return plain ? "" : span.delimiter;
                }
                break;
            } else if (!Span.isMark(c)) {
                content.append(c);
            } else if (Span.of(c).isScript()) {
                break;
            }
        }
        return span.delimiter + "{";
    }

    private static boolean isOrdinal(char before, CharSequence ending) {
        return Character.isDigit(before) && ORDINAL.matcher(ending).matches();
    }

    private static boolean endsTerm(StringBuilder text, int end) {
        char next = neighbour(text, end, 1);
        boolean decimal = (next == '.' || next == ',') && Character.isDigit(neighbour(text, end + 1, 1));
        return isBoundary(next) && !decimal;
    }

    /** The nearest character on one side that is certain to be written. */
    private static char neighbour(StringBuilder text, int from, int step) {
        for (int i = from + step; i >= 0 && i < text.length(); i += step) {
            char c = text.charAt(i);
            if (c != DROPPED && !Span.isMark(c)) {
                return c;
            } else if (c != DROPPED && (Span.of(c) == Span.LINK || Span.of(c) == Span.CODE)) {
                return '`';
            }
        }
        return ' ';
    }

    private static boolean isBoundary(char c) {
        int type = Character.getType(c);
        return c <= ' '
                || Escaper.isAsciiPunctuation(c)
                || (type >= Character.DASH_PUNCTUATION && type <= Character.OTHER_PUNCTUATION)
                || type == Character.INITIAL_QUOTE_PUNCTUATION
                || type == Character.FINAL_QUOTE_PUNCTUATION;
    }
}
