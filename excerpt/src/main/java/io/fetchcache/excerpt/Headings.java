package io.fetchcache.excerpt;

import io.fetchcache.domain.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a document's headings and terms from its blocks, and nests their sections. */
final class Headings {
    private static final int MAX_HEADINGS = 50_000;
    private static final int MAX_BADGE_CHARS = 60;
    private static final int MAX_TITLE_CHARS = 200;
    private static final int MAX_PLAIN_TITLE_CHARS = 90;

    /** The marks ahead of a title: those of any list items that it is in, and then its own. */
    private static final Pattern PREFIX = Pattern.compile("\\s*+(?:(?:[-*+]|\\d+[.)]) ++){0,16}(#*+)");

    /** How plain text writes a heading: "4.2. Ports" in an RFC, "Chapter 7" in a book, "OPTIONS" in a manual. */
    private static final Pattern PLAIN_TITLE = Pattern.compile(" {0,4}(?:"
            + "((?:\\d{1,3}|[A-Z])(?:\\.\\d{1,3}){1,5})\\.? ++[\\p{Lu}/].*[^,;:]"
            + "|(?:\\d{1,3}\\.?|[A-Z]\\.) ++\\p{Lu}(?:.*[^.,;:]|\\S*+(?: \\p{Ll}{1,4}| \\p{Lu}\\S*)* \\p{Lu}\\S*\\.|\\p{L}+\\.)"
            + "|(?i:chapter|appendix|part|book|article|section) (?:[\\dIVXLC]++|[A-Z])\\b[^,\\n]*"
            + "|\\p{Lu}{3}[\\p{Lu} ]*)");

    private static final Pattern ANCHOR_TAG = Pattern.compile("<a (?:id|name)=[^<>]*+>(?:</a>)?");

    /** Manuals set these over a box in running text. The text after the box is not under them. */
    private static final Set<String> CALLOUTS = Set.of("note", "tip", "warning", "caution", "important", "hint");

    private final String text;
    private final List<Block> blocks;
    private final boolean plain;
    /** The characters that underline headings, in the order of their first use, which gives their levels. */
    private String underlines = "";

    private Headings(String text, List<Block> blocks) {
        this.text = text;
        this.blocks = blocks;
        this.plain = blocks.stream()
                        .filter(block -> block.type() == Block.Type.HEADING)
                        .count()
                < 2;
    }

    /** It also corrects the types of {@code blocks}, so that each title among them has a heading in the result. */
    static List<Heading> read(Text source, String text, List<Block> blocks, LinkMarkup links) {
        Headings reader = new Headings(text, blocks);
        List<Heading> headings = new ArrayList<>();
        Heading open = null;
        int next = 0;
        while (next < blocks.size()) {
            int first = next;
            int i = reader.isLeadIn(first, links) ? first + 1 : first;
            next = i + 1;
            Block block = blocks.get(i);
            int level = headings.size() < MAX_HEADINGS ? reader.level(i) : 0;
            String title = level == 0 ? "" : title(links.read(source, block.range()), block);
            if (title.isEmpty() || (level > 2 && CALLOUTS.contains(title.toLowerCase(Locale.ROOT)))) {
                blocks.subList(first, i + 1).replaceAll(each -> each.isTitle() ? each.as(Block.Type.PARAGRAPH) : each);
                continue;
            }
            blocks.set(i, block.isTitle() ? block : block.as(Block.Type.HEADING));
            open = closeSections(
                    open, level, first == 0 ? 0 : blocks.get(first - 1).end());
            open = new Heading(title, level, blocks.get(first).start(), open);
            headings.add(open);
        }
        closeSections(
                open, 0, blocks.isEmpty() ? 0 : blocks.get(blocks.size() - 1).end());
        return headings;
    }

    /**
     * Whether a block belongs to the section of the heading after it. Reference manuals put a bold line such as
     * "1.5.0 · source" there, and Markdown files an anchor.
     */
    private boolean isLeadIn(int index, LinkMarkup links) {
        if (index + 1 == blocks.size() || blocks.get(index + 1).type() != Block.Type.HEADING) {
            return false;
        }
        Range line = blocks.get(index).range();
        return blocks.get(index).type() == Block.Type.TERM
                ? links.length(line) < Math.min(line.length(), MAX_BADGE_CHARS)
                : ANCHOR_TAG.matcher(text).region(line.start(), line.end()).matches();
    }

    /** The level of a block's heading, or 0 if it is none. */
    private int level(int index) {
        Block block = blocks.get(index);
        return block.isTitle() ? markedLevel(block) : plain ? plainLevel(index) : 0;
    }

    /** Ends the open sections of {@code level} and deeper, and returns the innermost that stays open. */
    private static @Nullable Heading closeSections(@Nullable Heading innermost, int level, int offset) {
        Heading open = innermost;
        while (open != null && open.level() >= level) {
            open.endSectionAt(offset);
            open = open.parent();
        }
        return open;
    }

    private int markedLevel(Block block) {
        if (block.type() == Block.Type.TERM) {
            return Heading.TERM_LEVEL;
        }
        Matcher prefix = PREFIX.matcher(text).region(block.start(), block.end());
        int marks = prefix.lookingAt() ? prefix.end(1) - prefix.start(1) : 0;
        if (marks > 0) {
            return Math.min(marks, 6);
        }
        char underline = text.charAt(block.end() - 1);
        underlines += underlines.indexOf(underline) < 0 ? String.valueOf(underline) : "";
        // Markdown's "---" is the second level even where it comes first.
        return Math.min(6, Math.max(underline == '-' ? 2 : 1, underlines.indexOf(underline) + 1));
    }

    /** The level of a block that plain text means as a heading, or 0. It must stand alone, between blank lines. */
    private int plainLevel(int index) {
        Block block = blocks.get(index);
        if (block.end() - block.start() > MAX_PLAIN_TITLE_CHARS
                || index + 1 == blocks.size()
                || blocks.get(index + 1).start() - block.end() < 2
                || (index > 0 && block.start() - blocks.get(index - 1).end() < 2)) {
            return 0;
        }
        Matcher title = PLAIN_TITLE.matcher(text).region(block.start(), block.end());
        if (!title.matches()) {
            return 0;
        }
        String number = title.group(1);
        return number == null ? 1 : (int) number.chars().filter(c -> c == '.').count() + 1;
    }

    private static String title(String lines, Block block) {
        String line = block.type() == Block.Type.TERM
                ? lines.replace("\n", ", ")
                : lines.lines().findFirst().orElse("");
        Matcher prefix = PREFIX.matcher(line);
        boolean marked = prefix.lookingAt() && (block.type() == Block.Type.TERM || prefix.end(1) > prefix.start(1));
        String title = PlainText.oneLine(PlainText.withoutMarkup(marked ? line.substring(prefix.end()) : line));
        return PlainText.shorten(title, MAX_TITLE_CHARS);
    }
}
