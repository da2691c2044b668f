package io.fetchcache.convert.html.markdown;

import java.util.Queue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes a paragraph's text and spans, with a backslash only where a parser would take text for markup. */
final class Escaper {
    /** Where the text goes, which decides what could be misread. */
    enum Place {
        BLOCK,
        HEADING,
        /** Its paragraphs share a line, so a mark in one may pair with a mark in another. */
        CELL
    }

    /** What starts a block when it starts a line. The group is where a backslash stops that. */
    private static final Pattern BLOCK_START =
            Pattern.compile("\\d{0,9}+((?<=\\d)[.)](?= |$)|(?<!\\d)(?:>|(?:#{1,6}|[-+*])(?= |$)|[-=_*:| ]++$))");

    private static final Pattern ENTITY = Pattern.compile("&#?\\w{1,32};");
    private static final Pattern MAIL_AUTOLINK = Pattern.compile("<[^ <>@]{1,64}@");

    private final String text;
    private final Queue<String> insertions;
    private final Place place;
    private final StringBuilder out;
    private final int lastUnderscore;
    private final boolean starsCanPair;
    private String linkTarget = "";
    private int blockMarker = -1;
    private boolean escapingUnderscores;

    private Escaper(String text, Queue<String> insertions, Place place) {
        this.text = text;
        this.insertions = insertions;
        this.place = place;
        this.out = new StringBuilder(text.length() + 16);
        this.lastUnderscore = text.lastIndexOf('_');
        this.starsCanPair = text.indexOf('*') != text.lastIndexOf('*')
                || text.indexOf(Span.BOLD.opener()) >= 0
                || text.indexOf(Span.ITALIC.opener()) >= 0;
    }

    /** @param insertions link targets and finished Markdown, in the order of their marks; they are used up */
    static String write(String text, Queue<String> insertions, Place place) {
        return new Escaper(text, insertions, place).write();
    }

    private String write() {
        findBlockMarker(0);
        int copied = 0;
        int i = 0;
        while (i < text.length()) {
            char c = text.charAt(i);
            if (c < ' ') {
                out.append(text, copied, i);
                i = writeMark(c, i);
                copied = i + 1;
            } else if (c < 'a' ? needsEscape(c, i) : c >= '|' && c <= '~' && needsEscape(c, i)) {
                out.append(text, copied, i).append('\\');
                copied = i;
            }
            i++;
        }
        return out.append(text, copied, text.length()).toString();
    }

    /** Returns the index of the last character that was written. */
    private int writeMark(char mark, int at) {
        if (mark == '\n') {
            out.append('\n');
            findBlockMarker(at + 1);
        } else if (mark == Span.VERBATIM) {
            out.append(insertions.remove());
        } else if (mark == Span.CODE.opener()) {
            int end = text.indexOf(Span.CODE.closer(), at);
            writeCode(text.substring(at + 1, end).replace('\n', ' '));
            return end;
        } else if (mark == Span.LINK.opener()) {
            return openLink(at);
        } else if (mark == Span.LINK.closer()) {
            out.append("](").append(linkTarget).append(')');
            linkTarget = "";
        } else {
            out.append(Span.of(mark).delimiter);
        }
        return at;
    }

    private int openLink(int at) {
        String target = insertions.remove();
        int end = at + 1 + target.length();
        if (charAt(end) == Span.LINK.closer() && text.startsWith(target, at + 1) && target.startsWith("http")) {
            out.append('<').append(target).append('>');
            return end;
        }
        linkTarget = target;
        out.append('[');
        return at;
    }

    private void writeCode(String code) {
        String ticks = "`".repeat(longestBacktickRun(code) + 1);
        String padding = code.startsWith("`") || code.endsWith("`") ? " " : "";
        out.append(ticks).append(padding).append(code).append(padding).append(ticks);
    }

    private void findBlockMarker(int lineStart) {
        if (place == Place.BLOCK && !Character.isLetter(charAt(lineStart))) {
            int lineEnd = text.indexOf('\n', lineStart);
            Matcher start = BLOCK_START.matcher(text).region(lineStart, lineEnd < 0 ? text.length() : lineEnd);
            blockMarker = start.lookingAt() ? start.start(1) : -1;
        }
    }

    private boolean needsEscape(char c, int at) {
        boolean needed = switch (c) {
            case '`' -> true;
            case '\\' -> isAsciiPunctuation(charAt(at + 1)) || charAt(at + 1) < ' ' || at == text.length() - 1;
            case '*' -> starCanPair(at);
            case '_' -> underscoreCanOpen(at);
            case '~' -> isTilde(charAt(at - 1)) || isTilde(charAt(at + 1));
            case '[' -> !linkTarget.isEmpty();
            case ']' -> !linkTarget.isEmpty() || charAt(at + 1) == '(' || (charAt(at + 1) == ':' && charAt(0) == '[');
            case '!' -> charAt(at + 1) == Span.LINK.opener();
            case '<' -> opensTag(charAt(at + 1)) || startsAt(MAIL_AUTOLINK, at);
            case '&' -> charAt(at + 1) != ' ' && startsAt(ENTITY, at);
            case '#' -> place == Place.HEADING && at == text.length() - 1 && " #".indexOf(charAt(at - 1)) >= 0;
            default -> false;
        };
        return needed || at == blockMarker;
    }

    private boolean starCanPair(int at) {
        boolean last = at == text.length() - 1;
        if (charAt(at - 1) == ' ' && charAt(at + 1) == ' ' && !last) {
            return false;
        }
        boolean endsWord = charAt(at + 1) == ' ' && Character.isLetterOrDigit(charAt(at - 1));
        return starsCanPair || (place == Place.CELL && !endsWord);
    }

    /** With no run that can open emphasis, those that could close it are harmless, and snake_case stays as it is. */
    private boolean underscoreCanOpen(int at) {
        if (charAt(at - 1) != '_' || at - 1 == blockMarker) {
            int end = at;
            while (charAt(end) == '_') {
                end++;
            }
            boolean canPair = end <= lastUnderscore || place == Place.CELL;
            escapingUnderscores = canPair
                    && (end == text.length() || charAt(end) != ' ')
                    && !Character.isLetterOrDigit(charAt(at - 1));
        }
        return escapingUnderscores;
    }

    private static boolean isTilde(char c) {
        return c == '~' || c == Span.STRUCK.opener() || c == Span.STRUCK.closer();
    }

    private static boolean opensTag(char next) {
        return (next < 0x80 && Character.isLetter(next)) || next == '/' || next == '!' || next == '?';
    }

    private boolean startsAt(Pattern pattern, int at) {
        return pattern.matcher(text).region(at, text.length()).lookingAt();
    }

    private char charAt(int at) {
        return at < 0 || at >= text.length() ? ' ' : text.charAt(at);
    }

    static boolean isAsciiPunctuation(char c) {
        return c > ' ' && c < 0x7F && !Character.isLetterOrDigit(c);
    }

    static int longestBacktickRun(String code) {
        int longest = 0;
        int run = 0;
        for (int i = 0; i < code.length(); i++) {
            run = code.charAt(i) == '`' ? run + 1 : 0;
            longest = Math.max(longest, run);
        }
        return longest;
    }
}
