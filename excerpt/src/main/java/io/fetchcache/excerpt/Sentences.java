package io.fetchcache.excerpt;

import java.util.BitSet;
import java.util.List;

/**
 * The smallest pieces that a passage is made of. In prose they are sentences. A heading, a table row and any short block
 * count as one, and long code is split at its lines. Immutable.
 */
final class Sentences {
    private static final int MIN_CHARS = 50;
    private static final int MAX_CHARS = 500;
    /** Prose up to this long is not split. */
    private static final int SHORT_BLOCK_CHARS = 400;
    /** Half a table row would stand under the wrong columns, so only a row longer than this is split. */
    private static final int MAX_ROW_CHARS = 2500;
    /** Where there are no full stops, as in Thai, a log or code, a sentence ends at the first break after this many. */
    private static final int LINE_CHARS = 250;

    /** Two sentences whose middles are this far apart have a {@link #closeness} of one half. */
    private static final float HALF_CLOSE_CHARS = 400;

    private static final String FULL_STOPS = ".!?؟।";
    private static final String WIDE_FULL_STOPS = "。！？";

    private final int[] starts;
    private final int[] ends;
    private final int[] blockIndexes;
    private final boolean[] titles;
    private final float[] closeness;
    private final BitSet introductions = new BitSet();

    /** The {@code text} has spaces in place of its links' markup. */
    Sentences(char[] text, Layout layout) {
        IntList from = new IntList();
        IntList to = new IntList();
        IntList inBlock = new IntList();
        List<Block> blocks = layout.blocks();
        for (int i = 0; i < blocks.size(); i++) {
            Block block = blocks.get(i);
            for (int start = block.start(); start < block.end(); start = to.get(to.size() - 1)) {
                from.add(start);
                to.add(end(text, block, start, layout.links()));
                inBlock.add(i);
            }
            char last = text[block.end() - 1];
            boolean beforeCode = i + 1 < blocks.size() && blocks.get(i + 1).type() == Block.Type.CODE;
            if (block.introducesNext() || last == ':' || (beforeCode && Character.isLetter(last))) {
                introductions.set(from.size() - 1);
            }
        }
        starts = from.toArray();
        ends = to.toArray();
        blockIndexes = inBlock.toArray();
        titles = new boolean[starts.length];
        closeness = new float[starts.length];
        for (int i = 0; i < starts.length; i++) {
            titles[i] = blocks.get(blockIndexes[i]).isTitle();
            if (i > 0 && !titles[i]) {
                float distance = (ends[i] - starts[i - 1]) / 2f;
                closeness[i] = HALF_CLOSE_CHARS
                        / (HALF_CLOSE_CHARS + distance)
                        / (blockIndexes[i] == blockIndexes[i - 1] ? 1 : 2);
            }
        }
    }

    private static int end(char[] text, Block block, int start, LinkMarkup links) {
        boolean prose = block.type() == Block.Type.PARAGRAPH || block.type() == Block.Type.LIST_ITEM;
        Range rest = new Range(start, block.end());
        if (links.length(rest) <= (start == block.start() ? maxUnsplitChars(block) : 2 * MIN_CHARS)) {
            return block.end();
        }
        int limit = Math.min(links.limit(rest, MAX_CHARS).end(), block.end() - MIN_CHARS / 2);
        int lineBreak = 0;
        int space = 0;
        for (int at = start + MIN_CHARS; at < limit; at++) {
            char previous = text[at - 1];
            if (prose
                    && (previous == ' ' || previous == '\n' || previous >= '\u3000')
                    && startsSentence(text, at)
                    && !links.isInLink(at)) {
                return at;
            }
            if (at - start >= LINE_CHARS && lineBreak == 0 && previous == '\n') {
                lineBreak = at;
            } else if (at - start >= LINE_CHARS && space == 0 && previous == ' ' && !links.isInLink(at)) {
                space = at;
            }
        }
        return links.length(rest) <= MAX_CHARS ? block.end() : lineBreak > 0 ? lineBreak : space > 0 ? space : limit;
    }

    private static int maxUnsplitChars(Block block) {
        return switch (block.type()) {
            case PARAGRAPH, LIST_ITEM -> SHORT_BLOCK_CHARS;
            case CODE -> MAX_CHARS;
            case HEADING, TERM, TABLE_HEADER, TABLE_ROW -> MAX_ROW_CHARS;
        };
    }

    private static boolean startsSentence(char[] text, int at) {
        if (text[at - 1] >= '\u3000') {
            return WIDE_FULL_STOPS.indexOf(text[at - 1]) >= 0 && text[at] != '\n';
        }
        int stop = at - 2;
        while (stop > at - 5 && "\"”’)\r ".indexOf(text[stop]) >= 0) {
            stop--;
        }
        return FULL_STOPS.indexOf(text[stop]) >= 0
                && (text[at - 1] == '\n' || text[at] != ' ')
                && !Character.isLowerCase(text[at]);
    }

    int size() {
        return starts.length;
    }

    int start(int sentence) {
        return starts[sentence];
    }

    int end(int sentence) {
        return ends[sentence];
    }

    Range range(int sentence) {
        return new Range(starts[sentence], ends[sentence]);
    }

    int blockIndex(int sentence) {
        return blockIndexes[sentence];
    }

    boolean isTitle(int sentence) {
        return titles[sentence];
    }

    /** How closely a sentence follows the one before, from 0 for a heading to almost 1 for short ones in a paragraph. */
    float closeness(int sentence) {
        return closeness[sentence];
    }

    /** Whether it means little without the next, as a heading or a sentence that leads into a list or code does. */
    boolean introducesNext(int sentence) {
        return introductions.get(sentence);
    }

    /** The first sentence that ends after {@code offset}, or {@link #size} if none does. */
    int firstFrom(int offset) {
        return IntList.floor(ends, offset) + 1;
    }

    /** How many sentences start before {@code offset}. */
    int countBefore(int offset) {
        return IntList.floor(starts, offset - 1) + 1;
    }

    long footprint() {
        return (4L * Integer.BYTES + 2) * starts.length;
    }
}
