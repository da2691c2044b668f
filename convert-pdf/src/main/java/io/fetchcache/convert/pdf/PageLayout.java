package io.fetchcache.convert.pdf;

import io.fetchcache.convert.ConversionBudget;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Turns a page's phrases into blocks in the order of reading: first its tables, and then the text that is left. */
final class PageLayout {
    private PageLayout() {}

    static List<Block> blocks(Page page, ConversionBudget budget) {
        Tables tables = new Tables(page, budget);
        List<Block> blocks = new ArrayList<>(tables.find());
        blocks.addAll(Paragraphs.of(Phrases.lines(tables.rest())));
        budget.checkpoint();
        blocks = ReadingOrder.of(blocks, page.box());
        for (Block block : blocks) {
            block.inFigure = page.figures().stream()
                    .anyMatch(figure -> figure.contains(block.box)
                            && figure.height() < 0.6f * page.box().height()
                            && figure.height() > 6 * block.box.height());
        }
        joinDropCaps(blocks);
        markFootnotes(blocks, page);
        for (Map.Entry<Integer, List<Line>> turned : page.turned().entrySet()) {
            budget.checkpoint();
            blocks.addAll(turnedBlocks(page, turned.getValue(), turned.getKey(), budget));
        }
        return blocks;
    }

    /** Text that runs in another direction is laid out by itself. Much of it may be a table that was set sideways. */
    private static List<Block> turnedBlocks(Page page, List<Line> phrases, int angle, ConversionBudget budget) {
        Transform upright = Transform.upright(angle);
        List<Block> blocks = blocks(
                new Page(
                        page.number(),
                        upright.apply(page.box()),
                        phrases,
                        Map.of(),
                        Rules.NONE,
                        List.of(),
                        List.of(),
                        false),
                budget);
        for (Block block : blocks) {
            block.box = Transform.upright(-angle).apply(block.box);
            block.kind = block.kind == Block.Kind.PARAGRAPH ? Block.Kind.ASIDE : block.kind;
        }
        return blocks;
    }

    /** Puts a large first letter back at the start of its paragraph. */
    private static void joinDropCaps(List<Block> blocks) {
        for (int i = blocks.size() - 2; i >= 0; i--) {
            Block letter = blocks.get(i);
            Block rest = blocks.get(i + 1);
            if (rest.kind == Block.Kind.PARAGRAPH
                    && letter.size > 1.9f * rest.size
                    && letter.box.overlapY(rest.box) > 0
                    && letter.box.overlapX(rest.box) > -rest.size
                    && letter.text().matches("\\p{Pi}?\\p{Lu}")) {
                rest.spans.addAll(0, letter.spans);
                blocks.remove(i);
            }
        }
    }

    /** Footnotes are in smaller type than the text above them, have nothing larger below, and start with a mark or under a short rule. */
    private static void markFootnotes(List<Block> blocks, Page page) {
        Optional<Block> body = blocks.stream()
                .filter(block -> block.kind == Block.Kind.PARAGRAPH)
                .max(Comparator.comparingDouble(
                        block -> block.lineCount * block.box.width() * block.size * block.size));
        if (body.isEmpty() || blocks.size() > 600) {
            return;
        }
        float small = 0.95f * body.get().size;
        Block note = null;
        for (Block block : blocks) {
            boolean isText = block.kind == Block.Kind.PARAGRAPH || block.kind == Block.Kind.LIST_ITEM;
            boolean atFoot = isText
                    && block.size < small
                    && block.box.top() > page.box().centerY()
                    && blocks.stream()
                            .noneMatch(other -> other.size >= small
                                    && other.box.width() > 10 * other.size
                                    && other.box.top() > block.box.top()
                                    && other.box.overlapX(block.box) > 0);
            note = atFoot && (note != null || startsFootnote(block, page.rules())) ? block : null;
            if (note != null) {
                note.kind = Block.Kind.ASIDE;
            }
        }
    }

    private static boolean startsFootnote(Block block, Rules rules) {
        return block.spans.get(0).kind() == Span.Kind.SUPERSCRIPT
                || block.text().matches("(?s)(?:\\d{1,3} |[*†‡]).*")
                || rules.divides(block.box.top() - 1.5f * block.size, block.box.top(), block.box.left() + block.size);
    }
}
