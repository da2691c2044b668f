package io.fetchcache.convert.pdf;

import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/** Undoes the wrapping of lines. Whether a hyphen at the end of one belongs to the word is told from the document's other words. */
final class LineBreaks {
    private static final int MAX_WORDS = 100_000;
    private static final int MAX_WORD_LENGTH = 40;
    private static final Set<String> HYPHENATED_PREFIXES =
            Set.of("self", "non", "well", "cross", "half", "high", "low", "long", "short", "ill");
    private static final Set<String> CONJUNCTIONS = Set.of("and", "or", "und", "oder", "bzw", "en", "och", "og");

    private final Set<String> words = new HashSet<>();

    /** Notes the words of {@code text}, except the halves of those that a line break cuts. */
    void learn(String text) {
        int start = 0;
        for (int i = 0; i <= text.length() && words.size() < MAX_WORDS; i++) {
            if (i == text.length() || !(Character.isLetter(text.charAt(i)) || text.charAt(i) == '-')) {
                if (i - start > 2 && i - start < MAX_WORD_LENGTH && !text.startsWith("-\n", start - 2)) {
                    words.add(text.substring(start, i).toLowerCase(Locale.ROOT));
                }
                start = i + 1;
            }
        }
    }

    String unwrap(Span span) {
        String text = span.text();
        StringBuilder joined = new StringBuilder(text.length());
        int start = 0;
        for (int end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', start)) {
            joined.append(text, start, end);
            start = end + 1;
            if (end == 0 || start == text.length()) {
                joined.append(end > 0 && text.charAt(end - 1) == '-' ? "" : " ");
            } else {
                join(joined, text.substring(start, Math.min(text.length(), start + MAX_WORD_LENGTH)), span);
            }
        }
        return joined.append(text, start, text.length()).toString();
    }

    private void join(StringBuilder before, String after, Span span) {
        int from = before.length();
        while (from > 0 && before.length() - from < 300 && before.charAt(from - 1) != ' ') {
            from--;
        }
        String token = before.substring(from);
        char last = token.isEmpty() ? ' ' : token.charAt(token.length() - 1);
        if (token.contains("://") || token.startsWith("www.") || token.endsWith("http:") || token.endsWith("https:")) {
            before.append(addressGoesOn(token, after.split("\\s", 2)[0], span.link()) ? "" : " ");
        } else if (last == '-' && token.length() > 1) {
            joinAtHyphen(before, token, after, span);
        } else if (!(Text.isUnspaced(last) && Text.isUnspaced(after.charAt(0)))
                && !(token.length() > 1 && "—–/".indexOf(last) >= 0)) {
            before.append(' ');
        }
    }

    /** Whether {@code next} is the rest of the web address that {@code start} begins. A link over both settles it. */
    private static boolean addressGoesOn(String start, String next, String link) {
        String end = start.substring(Math.max(0, start.length() - 8));
        if (link.contains(end)) {
            return link.contains(end + next.substring(0, Math.min(3, next.length())));
        }
        char last = end.charAt(end.length() - 1);
        return "-_=?&#:".indexOf(last) >= 0
                || ("/.".indexOf(last) >= 0 && next.matches("[a-z0-9~].*[/.=_-].+|[a-z]+/|.+/.+"));
    }

    private void joinAtHyphen(StringBuilder before, String token, String after, Span span) {
        int start = token.length() - 1;
        while (start > 0 && Character.isLetter(token.charAt(start - 1))) {
            start--;
        }
        int end = 0;
        while (end < after.length() && Character.isLetter(after.charAt(end))) {
            end++;
        }
        String head = token.substring(start, token.length() - 1).toLowerCase(Locale.ROOT);
        String tail = after.substring(0, end).toLowerCase(Locale.ROOT);
        if (head.length() < 2 || tail.length() < 2 || words.contains(head + "-" + tail)) {
            return;
        }
        boolean known = words.contains(head + tail);
        if (!known && CONJUNCTIONS.contains(tail) && words.contains(head)) {
            before.append(' ');
            return;
        }
        boolean compound = HYPHENATED_PREFIXES.contains(head)
                || (head.length() > 2 && tail.length() > 3 && words.contains(head) && words.contains(tail))
                || (start > 0 && token.charAt(start - 1) == '-')
                || after.startsWith("-", end)
                || span.kind() == Span.Kind.CODE
                || Character.isUpperCase(after.charAt(0)) != Character.isUpperCase(token.charAt(token.length() - 2));
        if (known || !compound) {
            before.setLength(before.length() - 1);
        }
    }
}
