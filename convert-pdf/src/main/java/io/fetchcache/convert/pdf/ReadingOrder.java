package io.fetchcache.convert.pdf;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Orders a page's blocks. Sorting by position would interleave columns, and the order of the tags, or else of drawing,
 * is nearly always the order of reading. So that order is kept, except where a block plainly stands before another.
 */
final class ReadingOrder {
    /** With more blocks than this the page is a map or a chart, which has no order to find. */
    private static final int MAX_BLOCKS = 600;
    /** The share of the page's height, at the top and at the bottom, that holds its header and footer. */
    private static final float MARGIN = 0.1f;

    private ReadingOrder() {}

    static List<Block> of(List<Block> unordered, Box page) {
        List<Block> blocks = new ArrayList<>(unordered);
        boolean tagged =
                blocks.stream().filter(block -> block.ink.tag().isPresent()).count() > 0.8 * blocks.size();
        blocks.sort(
                Comparator.<Block>comparingInt(block -> tagged ? block.ink.tag().order() & Integer.MAX_VALUE : 0)
                        .thenComparingInt(block -> block.order));
        if (blocks.size() > MAX_BLOCKS) {
            return blocks;
        }
        boolean rightToLeft = 2
                        * blocks.stream()
                                .filter(block -> !block.spans.isEmpty()
                                        && RightToLeft.isIn(block.spans.get(0).text()))
                                .count()
                > blocks.size();
        int count = blocks.size();
        boolean[][] before = new boolean[count][count];
        int[] waitingFor = new int[count];
        for (int i = 0; i < count; i++) {
            for (int j = 0; j < count; j++) {
                before[i][j] = i != j && standsBefore(blocks.get(i).box, blocks.get(j).box, page, rightToLeft);
                waitingFor[j] += before[i][j] ? 1 : 0;
            }
        }
        List<Block> ordered = new ArrayList<>();
        while (ordered.size() < count) {
            // Blocks can wait for each other in a ring. Then the one that waits for the fewest goes first.
            int next = 0;
            for (int i = 1; i < count; i++) {
                next = waitingFor[i] < waitingFor[next] ? i : next;
            }
            for (int i = 0; i < count && !tagged && !ordered.isEmpty(); i++) {
                if (waitingFor[i] == 0
                        && !leadsInto(ordered.get(ordered.size() - 1), blocks.get(next))
                        && leadsInto(ordered.get(ordered.size() - 1), blocks.get(i))) {
                    next = i;
                }
            }
            ordered.add(blocks.get(next));
            for (int j = 0; j < count; j++) {
                waitingFor[j] -= before[next][j] ? 1 : 0;
            }
            waitingFor[next] = Integer.MAX_VALUE;
        }
        return ordered;
    }

    /** Whether {@code title} is a line in larger or bolder type just above {@code text}. Slides draw these in any order. */
    private static boolean leadsInto(Block title, Block text) {
        float gap = text.box.top() - title.box.bottom();
        return title.lineCount <= 2
                && (title.size > 1.05f * text.size || (title.bold && !text.bold))
                && gap > -0.3f * title.size
                && gap < 3 * title.size
                && title.box.overlapX(text.box) > 0;
    }

    private static boolean standsBefore(Box a, Box b, Box page, boolean rightToLeft) {
        // A line that is too long may reach a little into the next column.
        boolean sameColumn = a.overlapX(b) > 0.1f * Math.min(a.width(), b.width());
        if (a.overlapY(b) > 0.3f * Math.min(a.height(), b.height())) {
            return !sameColumn && (a.centerX() < b.centerX()) != rightToLeft;
        }
        float margin = MARGIN * page.height();
        boolean header = a.bottom() < page.top() + margin
                && b.top() > page.top() + margin
                && a.height() < margin / 3
                && b.top() - a.bottom() > a.height();
        boolean footer = b.top() > page.bottom() - margin
                && a.top() < page.bottom() - margin
                && b.height() < margin / 3
                && b.top() - a.bottom() > b.height();
        return a.centerY() < b.centerY() && (sameColumn || header || footer);
    }
}
