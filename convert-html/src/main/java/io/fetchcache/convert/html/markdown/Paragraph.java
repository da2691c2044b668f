package io.fetchcache.convert.html.markdown;

import io.fetchcache.convert.InvisibleCharacters;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;

/**
 * Gathers inline content, collapsing white space as a browser does. Spaces and span openers wait for the next visible
 * character, so no span is empty or has a space at its edge. A span that outlasts a paragraph goes on in the next.
 */
final class Paragraph {
    private static final int MAX_SPAN_DEPTH = 12;
    private static final char SEAM = '|';

    private final StringBuilder text = new StringBuilder();
    private final Queue<String> insertions = new ArrayDeque<>();
    private final List<Span> open = new ArrayList<>();
    private int started;
    private char separator;
    private String linkTarget = "";
    private String label = "";

    boolean isEmpty() {
        return text.length() == 0;
    }

    void text(String words) {
        String source = InvisibleCharacters.strip(words);
        for (int i = 0; i < source.length(); i++) {
            char c = source.charAt(i);
            if (isSpace(c)) {
                space();
            } else if (!isInvisible(c) && !(isJoiner(c) && !isEmpty() && isJoiner(text.charAt(text.length() - 1)))) {
                if (separator == SEAM) {
                    separator = wouldFuse(c) ? ' ' : 0;
                }
                if (separator != 0 || started < open.size()) {
                    settle();
                }
                text.append(c);
            }
        }
    }

    /** Adds finished Markdown. */
    void verbatim(String markdown) {
        if (isInCode()) {
            text(markdown);
            return;
        }
        settle();
        text.append(Span.VERBATIM);
        insertions.add(markdown);
    }

    /** Puts {@code next} ahead of the text to come, in whichever paragraph that is. */
    void label(String next) {
        label = next;
        space();
    }

    void space() {
        if (separator != '\n') {
            separator = ' ';
        }
    }

    /** Marks where two elements meet that a style sheet may set apart. It is a space only if words would run together. */
    void seam() {
        if (separator == 0 && !isInCode()) {
            separator = SEAM;
        }
    }

    boolean isInCode() {
        return open.contains(Span.CODE);
    }

    boolean innermostIs(Span span) {
        return !open.isEmpty() && open.get(open.size() - 1) == span;
    }

    void lineBreak() {
        separator = '\n';
    }

    boolean endsWithLineBreak() {
        return separator == '\n';
    }

    /** Whether the span was opened, and so must be closed. One that would add nothing is not. */
    boolean open(Span span) {
        boolean redundant = !span.isScript() && (open.contains(span) || isInCode());
        return !redundant && open.size() < MAX_SPAN_DEPTH && open.add(span);
    }

    boolean openLink(String target) {
        boolean opened = open(Span.LINK);
        if (opened) {
            linkTarget = target;
        }
        return opened;
    }

    /** Closes the span that was opened last. */
    void close() {
        if (started == open.size()) {
            endInnermost();
        }
        open.remove(open.size() - 1);
    }

    /** The Markdown of what was gathered, which is then forgotten. */
    String take(Escaper.Place place) {
        while (started > 0) {
            endInnermost();
        }
        String markdown = Escaper.write(Delimiters.settle(text), insertions, place);
        text.setLength(0);
        separator = ' ';
        return markdown;
    }

    /** The text so far, not escaped, with a control character at each end of a span. */
    CharSequence plainText() {
        return text;
    }

    /** A drop capital or a highlighted part of a word is followed by a small letter, and stays in its word. */
    private boolean wouldFuse(char next) {
        char last = isEmpty() ? ' ' : text.charAt(text.length() - 1);
        return (Character.isLowerCase(last) || Character.isDigit(last))
                && (Character.isUpperCase(next) || Character.isDigit(next));
    }

    private void settle() {
        if (separator != 0 && separator != SEAM && !isEmpty()) {
            text.append(separator);
        }
        separator = 0;
        text.append(label);
        label = "";
        for (; started < open.size(); started++) {
            start(open.get(started));
        }
    }

    private void start(Span span) {
        int last = text.length() - 1;
        if (span == Span.LINK) {
            if (!linkTarget.isEmpty()) {
                text.append(span.opener());
                insertions.add(linkTarget);
            }
        } else if (last >= 0 && text.charAt(last) == span.closer() && !span.isScript()) {
            text.setLength(last);
        } else {
            text.append(span.opener());
        }
    }

    private void endInnermost() {
        Span span = open.get(--started);
        if (span != Span.LINK || !linkTarget.isEmpty()) {
            text.append(span.closer());
        }
        if (span == Span.LINK) {
            // A link around many blocks gives its address once.
            linkTarget = "";
        }
    }

    static boolean isSpace(char c) {
        return c <= ' ' ? Character.isWhitespace(c) : c >= 0x85 && (c == 0x85 || Character.isSpaceChar(c));
    }

    /** Control characters, soft hyphens, zero-width spaces and byte order marks. */
    private static boolean isInvisible(char c) {
        return c < ' '
                || (c >= 0x7F
                        && (c <= 0x9F || c == 0xAD || c == 0x200B || c == 0xFEFF || (c >= 0x2060 && c <= 0x2064)));
    }

    /** One of these shapes the letters around it. A run of them can only be a hidden message. */
    private static boolean isJoiner(char c) {
        return c == 0x200C || c == 0x200D;
    }
}
