package io.fetchcache.excerpt;

import io.fetchcache.domain.Anchors;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;

/** Works out where a section ends. An anchor marks only a start, so the end follows from the blocks that come after. */
final class SectionBounds {
    /** How much follows an anchor in running text, where nothing marks an end. */
    private static final int RUNNING_TEXT_CHARS = 1500;
    /** Text up to this long between an anchor and a heading, such as a version badge, belongs to the heading. */
    private static final int MAX_LEAD_IN_CHARS = 80;
    /** The longest definition that is taken to include the unanchored terms after it. */
    private static final int MAX_NESTING_DEFINITION_CHARS = 8000;

    private final DocumentView view;
    private final Layout layout;
    private final List<Block> blocks;
    private final Anchors anchors;

    SectionBounds(DocumentView view) {
        this.view = view;
        this.layout = view.layout();
        this.blocks = layout.blocks();
        this.anchors = view.document().anchors();
    }

    /** The section that an anchor at {@code offset} opens, if any text follows it. */
    Optional<Range> at(int offset) {
        int index = layout.blockIndexAt(offset);
        if (index < 0 || (offset >= blocks.get(index).end() && !endsTitle(blocks.get(index), offset))) {
            index++;
        }
        if (index == blocks.size()) {
            return Optional.empty();
        }
        Block block = blocks.get(index);
        // In a very long block, such as a page of a PDF that has no paragraphs, the anchor's own place is the start.
        int start = offset - block.start() > RUNNING_TEXT_CHARS && !block.isTitle() ? offset : block.start();
        return Optional.of(new Range(start, end(index, start)));
    }

    private static boolean endsTitle(Block block, int offset) {
        return block.isTitle() && offset == block.end();
    }

    Range of(Heading heading) {
        return new Range(heading.start(), titleEnd(layout.blockIndexAt(heading.start())));
    }

    boolean isEmpty(Heading heading) {
        return heading.section().end()
                == blocks.get(layout.blockIndexAt(heading.start())).end();
    }

    Optional<Range> ofPages(int first, int last) {
        OptionalInt start = anchors.offsetOf(DocumentView.PAGE_ANCHOR + first);
        if (start.isEmpty()) {
            return Optional.empty();
        }
        int end = view.pages().entrySet().stream()
                .filter(page -> Integer.parseInt(page.getValue().substring(DocumentView.PAGE_ANCHOR.length())) > last)
                .mapToInt(page -> page.getKey())
                .findFirst()
                .orElse(view.whole().end());
        return Optional.of(new Range(start.getAsInt(), Math.max(start.getAsInt(), end)));
    }

    /**
     * Lines are counted from the anchor L1. In a text of several files, each has its own, such as "file-a-L1". In a text
     * that has no anchors, such as a raw file, they are counted from the start.
     */
    Optional<Range> ofLines(String prefix, int first, int last) {
        OptionalInt anchor = anchors.offsetOf(prefix + "L1");
        if (anchor.isEmpty() && (anchors.size() > 0 || !prefix.isEmpty())) {
            return Optional.empty();
        }
        int origin = anchor.orElse(0);
        String text = PlainText.oneCharEach(view.document().text());
        Block block = anchor.isPresent() ? layout.blockAt(origin) : null;
        int limit = block != null && block.type() == Block.Type.CODE
                ? text.lastIndexOf('\n', block.end() - 1)
                : text.length();
        int start = skipLines(text, origin, first - 1, limit);
        return start < limit
                ? Optional.of(new Range(start, skipLines(text, start, last - first + 1, limit)))
                : Optional.empty();
    }

    private static int skipLines(String text, int from, int count, int limit) {
        int at = from;
        for (int i = 0; i < count && at < limit; i++) {
            int lineBreak = text.indexOf('\n', at);
            at = lineBreak < 0 ? limit : lineBreak + 1;
        }
        return Math.min(at, limit);
    }

    private int end(int index, int start) {
        Block block = blocks.get(index);
        return switch (block.type()) {
            case HEADING, TERM -> titleEnd(index);
            case LIST_ITEM -> endWhile(index, next -> next.indent() > block.indent());
            case TABLE_HEADER -> endWhile(index, next -> next.type() == Block.Type.TABLE_ROW);
            case TABLE_ROW -> block.end();
            case PARAGRAPH, CODE ->
                leadsToTitle(index)
                        ? titleEnd(index + 1)
                        : endWhile(index, next -> !next.isTitle() && next.start() - start < RUNNING_TEXT_CHARS);
        };
    }

    private boolean leadsToTitle(int index) {
        return index + 1 < blocks.size()
                && blocks.get(index + 1).type() == Block.Type.HEADING
                && layout.links().length(blocks.get(index).range()) <= MAX_LEAD_IN_CHARS;
    }

    /** A title with no text of its own shares that of the next, as "-f" does with "--force". */
    private int titleEnd(int first) {
        int index = first;
        Heading heading = headingOf(index);
        while (isEmpty(heading)
                && index + 1 < blocks.size()
                && (heading.isTerm() || headingOf(index + 1).level() == heading.level())) {
            heading = headingOf(++index);
        }
        return heading.isTerm() ? definitionEnd(heading) : heading.section().end();
    }

    /**
     * Markdown cannot nest definition lists, so a function's parameters follow it as terms of their own. Where the
     * function has an anchor and they have none, they are kept with it.
     */
    private int definitionEnd(Heading term) {
        int own = term.section().end();
        int index = layout.blockIndexAt(term.start());
        if (anchors.offsets().noneMatch(blocks.get(index).range()::contains)) {
            return own;
        }
        int nextAnchored = anchors.offsets()
                .filter(offset -> offset > own && isInTerm(offset))
                .min()
                .orElse(Integer.MAX_VALUE);
        int end = endWhile(index, next -> next.type() != Block.Type.HEADING && next.end() <= nextAnchored);
        return end - term.start() <= MAX_NESTING_DEFINITION_CHARS ? Math.max(own, end) : own;
    }

    private boolean isInTerm(int offset) {
        return blocks.get(layout.blockIndexAt(offset)).type() == Block.Type.TERM;
    }

    private Heading headingOf(int titleIndex) {
        return Objects.requireNonNull(layout.headingAt(blocks.get(titleIndex).start()));
    }

    private int endWhile(int first, Predicate<Block> belongs) {
        int last = first;
        while (last + 1 < blocks.size() && belongs.test(blocks.get(last + 1))) {
            last++;
        }
        return blocks.get(last).end();
    }
}
