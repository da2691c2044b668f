package io.fetchcache.excerpt;

import io.fetchcache.domain.Text;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The structure of one text: its blocks, headings and links. It holds offsets and titles, not the text. Immutable. */
final class Layout {
    private static final int BYTES_PER_BLOCK = 40;
    private static final int BYTES_PER_HEADING = 144;

    private final List<Block> blocks;
    private final int[] blockStarts;
    private final int[] tableStarts;
    private final List<Heading> headings;
    private final int[] headingStarts;
    private final List<Heading> headingsByRank;
    private final LinkMarkup links;

    Layout(Text source) {
        String text = PlainText.oneCharEach(source);
        blocks = BlockParser.parse(text);
        links = LinkMarkup.find(text, blocks);
        headings = Headings.read(source, text, blocks, links);
        blockStarts = blocks.stream().mapToInt(Block::start).toArray();
        tableStarts = blocks.stream()
                .filter(block -> block.type() == Block.Type.TABLE_HEADER)
                .mapToInt(Block::start)
                .toArray();
        headingStarts = headings.stream().mapToInt(Heading::start).toArray();
        headingsByRank = headings.stream()
                .sorted(Comparator.comparingInt(Heading::level)
                        .thenComparingInt(heading -> -heading.section().length()))
                .toList();
    }

    List<Block> blocks() {
        return blocks;
    }

    /** Where the last block ends. Only white space follows. */
    int end() {
        return blocks.isEmpty() ? 0 : blocks.get(blocks.size() - 1).end();
    }

    /** The index of the last block that starts at or before {@code offset}, or -1. */
    int blockIndexAt(int offset) {
        return IntList.floor(blockStarts, offset);
    }

    /** The last block that starts at or before {@code offset}. */
    @Nullable
    Block blockAt(int offset) {
        int index = blockIndexAt(offset);
        return index < 0 ? null : blocks.get(index);
    }

    Block headerOf(Block row) {
        return blocks.get(blockIndexAt(tableStarts[IntList.floor(tableStarts, row.start())]));
    }

    /** Headings and terms, in document order. */
    List<Heading> headings() {
        return headings;
    }

    /** Headings and terms, the highest level first, and within a level the longest section first. */
    List<Heading> headingsByRank() {
        return headingsByRank;
    }

    /** The innermost heading or term that {@code offset} is under. */
    @Nullable
    Heading headingAt(int offset) {
        int index = IntList.floor(headingStarts, offset);
        return index < 0 ? null : headings.get(index);
    }

    LinkMarkup links() {
        return links;
    }

    /**
     * Where to cut {@code range} so that no block is split, and no heading is parted from its text.
     *
     * @return the start of the first block to leave out, or the range's start if not even one block fits
     */
    int blockBoundaryIn(Range range) {
        int index = blockIndexAt(range.end());
        while (index > 0
                && blocks.get(index - 1).introducesNext()
                && blocks.get(index).start() > range.start()) {
            index--;
        }
        return index < 0
                ? range.start()
                : Math.max(range.start(), blocks.get(index).start());
    }

    long footprint() {
        return (long) BYTES_PER_BLOCK * blocks.size()
                + links.footprint()
                + headings.stream()
                        .mapToLong(heading ->
                                BYTES_PER_HEADING + 4L * heading.title().length())
                        .sum();
    }
}
