package io.fetchcache.excerpt;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Splits Markdown or plain text into blocks, in one pass over its lines. It is not a full Markdown parser, because the
 * text may be anything, from a converted page to source code, and only the places where it can be cut are needed.
 */
final class BlockParser {
    /** Bounds the memory that a text of very short lines takes. What follows counts as one paragraph. */
    private static final int MAX_BLOCKS = 200_000;

    private static final int MAX_TITLE_LINE_CHARS = 8000;
    private static final int MAX_TERM_LINES = 12;
    private static final int MAX_UNDERLINED_TITLE_CHARS = 120;
    private static final Pattern LIST_MARKER = Pattern.compile("(?:[-*+]|\\d{1,9}[.)]) +");
    private static final Pattern TABLE_RULE = Pattern.compile("(?=[^|]*+\\|)(?=[^-]*+-)[-|: ]++");

    private final String text;
    private final boolean hasSubheadings;
    private final Matcher listMarker;
    private final List<Block> blocks = new ArrayList<>();

    /**
     * One line, without its line break and trailing spaces.
     *
     * @param content where its text begins, after any indentation and marks of quotes and list items
     * @param next where the next line starts
     */
    private record Line(int start, int indent, int content, int end, int next, boolean item, boolean quoted) {
        boolean isBlank() {
            return content == end;
        }
    }

    private BlockParser(String text) {
        this.text = text;
        this.hasSubheadings = text.contains("\n## ");
        this.listMarker = LIST_MARKER.matcher(text);
    }

    static List<Block> parse(String text) {
        BlockParser parser = new BlockParser(text);
        List<Block> rows = CsvParser.parse(text, MAX_BLOCKS);
        parser.blocks.addAll(rows);
        Line line = parser.lineAt(rows.isEmpty() ? 0 : rows.get(rows.size() - 1).end());
        while (line.start < text.length() && parser.blocks.size() < MAX_BLOCKS) {
            line = line.isBlank() ? parser.after(line) : parser.readBlock(line);
        }
        if (line.start < text.length()) {
            parser.blocks.add(new Block(Block.Type.PARAGRAPH, line.start, text.length(), 0));
        }
        return parser.blocks;
    }

    /** Adds the block that opens with {@code first}, and returns the line after it. */
    private Line readBlock(Line first) {
        Line second = after(first);
        if (fenceLength(first) > 0) {
            return add(Block.Type.CODE, first, closingFence(first));
        }
        if (isHeading(first, second)) {
            return add(Block.Type.HEADING, first, first);
        }
        if (isUnderlined(first, second)) {
            return add(Block.Type.HEADING, first, second);
        }
        Line lastOfTerm = lastLineOfTerm(first);
        if (lastOfTerm != null) {
            return add(Block.Type.TERM, first, lastOfTerm);
        }
        if (isTableRule(second)) {
            return readTable(first, second);
        }
        Line last = first;
        Line line = second;
        while (!line.isBlank() && !line.item && fenceLength(line) == 0) {
            Line following = after(line);
            if (isHeading(line, following) || isTableRule(following)) {
                break;
            }
            last = line;
            line = following;
        }
        return add(first.item ? Block.Type.LIST_ITEM : Block.Type.PARAGRAPH, first, last);
    }

    private Line readTable(Line header, Line rule) {
        Line row = add(Block.Type.TABLE_HEADER, header, rule);
        while (!row.isBlank() && blocks.size() < MAX_BLOCKS && contains(row, '|')) {
            row = add(Block.Type.TABLE_ROW, row, row);
        }
        return row;
    }

    private Line add(Block.Type type, Line first, Line last) {
        blocks.add(new Block(type, first.start, last.end, first.indent));
        return after(last);
    }

    private int fenceLength(Line line) {
        char mark = line.isBlank() ? ' ' : text.charAt(line.content);
        if (mark != '`' && mark != '~') {
            return 0;
        }
        int length = run(line, mark);
        String info = text.substring(line.content + length, line.end);
        // Plain text draws rules with tildes, and ```code``` within one line is not a fence.
        return length < 3 || (mark == '~' && length > 4) || info.indexOf(mark) >= 0 ? 0 : length;
    }

    /** The line that closes a fence. One that is left open ends with its quote, or else with the text. */
    private Line closingFence(Line opening) {
        char mark = text.charAt(opening.content);
        int length = fenceLength(opening);
        Line last = opening;
        while (last.next < text.length()) {
            Line line = after(last);
            if (opening.quoted && !line.quoted) {
                break;
            }
            last = line;
            int run = run(line, mark);
            if (run >= length && line.content + run == line.end && !line.item && line.quoted == opening.quoted) {
                break;
            }
        }
        return last;
    }

    private boolean isHeading(Line line, Line next) {
        int level = run(line, '#');
        int space = line.content + level;
        if (level < 1 || level > 6 || space == line.end || text.charAt(space) != ' ' || !canBeTitle(line)) {
            return false;
        }
        // Source code has comments that look like first-level headings, but they are indented or lack blank lines.
        boolean blankBefore = blocks.isEmpty() || followsBlankLine(line);
        boolean blankAfter = next.isBlank() || (run(next, '#') != 1 && (hasSubheadings || blocks.isEmpty()));
        return level > 1 || line.item || (line.indent == 0 && blankBefore && blankAfter);
    }

    private boolean followsBlankLine(Line line) {
        int at = line.start - 2;
        while (at >= 0 && text.charAt(at) != '\n' && Character.isWhitespace(text.charAt(at))) {
            at--;
        }
        return at < 0 || text.charAt(at) == '\n';
    }

    private boolean isUnderlined(Line line, Line next) {
        int length = next.end - next.start;
        int titleLength = line.end - line.start;
        char mark = length < 3 ? ' ' : text.charAt(next.start);
        if ("=-~^*".indexOf(mark) < 0 || run(next, mark) != length || titleLength > MAX_UNDERLINED_TITLE_CHARS) {
            return false;
        }
        // "1. Scope" could be a list item and "~~~" a fence, unless the underline is exactly as long as the title.
        if (line.content > line.start || fenceLength(next) > 0) {
            return length == titleLength && Character.isLetterOrDigit(text.charAt(line.start));
        }
        return mark == '=' || 2 * length >= titleLength;
    }

    /** Where the bold term that opens {@code first} ends, or null if there is none. It may have a line for each spelling. */
    private @Nullable Line lastLineOfTerm(Line first) {
        if (!text.startsWith("**", first.content) || first.end - first.content <= 2) {
            return null;
        }
        Line line = first;
        for (int i = 0; i < MAX_TERM_LINES && !line.isBlank() && canBeTitle(line); i++) {
            String words = text.substring(i == 0 ? line.content + 2 : line.content, line.end);
            if (words.contains("**")) {
                // A label such as "Parameters:" is part of a definition, and does not open one.
                return words.endsWith("**") && !words.endsWith(":**") ? line : null;
            }
            line = after(line);
        }
        return null;
    }

    /** What is quoted, such as a comment in a thread, is not part of the document's own structure. */
    private static boolean canBeTitle(Line line) {
        return !line.quoted && line.end - line.start <= MAX_TITLE_LINE_CHARS;
    }

    private boolean isTableRule(Line line) {
        return !line.isBlank()
                && "|:-".indexOf(text.charAt(line.content)) >= 0
                && TABLE_RULE.matcher(text).region(line.content, line.end).matches();
    }

    private boolean contains(Line line, char c) {
        int at = line.content;
        while (at < line.end && text.charAt(at) != c) {
            at++;
        }
        return at < line.end;
    }

    /** How many times {@code mark} is repeated at the beginning of a line's content. */
    private int run(Line line, char mark) {
        int at = line.content;
        while (at < line.end && text.charAt(at) == mark) {
            at++;
        }
        return at - line.content;
    }

    private Line after(Line line) {
        return lineAt(line.next);
    }

    private Line lineAt(int start) {
        int lineBreak = text.indexOf('\n', start);
        int end = lineBreak < 0 ? text.length() : lineBreak;
        int next = Math.min(end + 1, text.length());
        while (end > start && Character.isWhitespace(text.charAt(end - 1))) {
            end--;
        }
        int content = skipSpaces(start, end);
        int indent = content - start;
        boolean item = false;
        boolean quoted = false;
        while (content < end) {
            char c = text.charAt(content);
            if (c == '>') {
                quoted = true;
                content = skipSpaces(content + 1, end);
            } else if (c <= '9' && listMarker.region(content, end).lookingAt()) {
                item |= !quoted;
                content = listMarker.end();
            } else {
                break;
            }
        }
        return new Line(start, indent, content, end, next, item, quoted);
    }

    private int skipSpaces(int from, int end) {
        int at = from;
        while (at < end && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
        return at;
    }
}
