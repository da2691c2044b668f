package io.fetchcache.convert.html.content;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;

/** What is measured once for a whole page: running totals, groups of alike blocks, the title and the densest prose. */
final class Survey {
    /** A score of 1 in {@link #expectedContent}, which counts in whole numbers. */
    static final int SURE = 100;

    private static final byte NO_HINT = 101;
    /** How much less the prose of a sidebar or a comment counts in finding where the page's prose is. */
    private static final int DOUBT_DISCOUNT = 8;

    private static final int SHORTEST_ARTICLE = 300;

    final Outline outline;
    final List<Block> blocks;
    final Sums size;
    final Sums undoubted;
    final Sums prose;
    final Sums links;
    private final long visibleSize;

    /** Blocks with the same path from the body: all the paragraphs of an article, all the names in a grid. */
    final Groups alike;

    /** The block that is most likely the page's title, or -1. */
    final int title;
    /** For each block, the last heading at or before it, or -1. */
    final int[] heading;
    /** The box with the most prose in its children and, counting half, its grandchildren. */
    final Box densest;

    Survey(Outline outline) {
        this.outline = outline;
        blocks = outline.blocks;
        size = sum(block -> block.size);
        links = sum(block -> block.linkSize);
        title = findTitle();
        doubtOtherArticles();
        inheritHints();
        undoubted = sum(block -> block.box.doubts() == 0 ? block.size : 0);
        visibleSize = sum(block -> block.box.doubts() == 0 && block.box.veil == null ? block.size : 0)
                .total();
        prose = new Sums(blocks.size(), i -> blocks.get(i).proseSize() / (isOutOfTheWay(i) ? DOUBT_DISCOUNT : 1));
        alike = new Groups(blocks.size(), i -> blocks.get(i).box.line.path);
        heading = new int[blocks.size()];
        for (int i = 0, last = -1; i < heading.length; i++) {
            last = blocks.get(i).kind() == Kind.HEADING ? i : last;
            heading[i] = last;
        }
        densest = findDensest();
        for (Box box : outline.boxes) {
            box.branch = box.parent.holds(title) ? box : box.parent.branch;
            box.offshoot = box.parent.holds(densest) ? box : box.parent.offshoot;
        }
    }

    Sums sum(ToIntFunction<Block> measure) {
        return new Sums(blocks.size(), i -> measure.applyAsInt(blocks.get(i)));
    }

    /** Each block's size times its score. */
    Sums expectedContent(float[] scores) {
        return new Sums(scores.length, i -> (long) (SURE * scores[i] * blocks.get(i).size));
    }

    /** The sizes of the chosen blocks. One with no letters still counts. */
    Sums sizesOf(boolean[] chosen) {
        return new Sums(chosen.length, i -> chosen[i] ? Math.max(1, blocks.get(i).size) : 0);
    }

    private boolean isOutOfTheWay(int block) {
        Box box = blocks.get(block).box;
        return box.doubts() != 0 || isHidden(box) || (block < title && outline.claims.isArticle());
    }

    /** A page that hides most of its text only waits for a script to show it. */
    boolean isHidden(Box box) {
        return box.veil != null && undoubted.in(box.veil) <= 2 * visibleSize;
    }

    /** When the title is in an article that has text of its own, the page's other articles are other stories. */
    private void doubtOtherArticles() {
        Box own = outline.body;
        for (Box box = title < 0 ? own : blocks.get(title).box; !box.isBody(); box = box.parent) {
            own = box.element.nameIs("article") ? box : own;
        }
        if (size.in(own) >= SHORTEST_ARTICLE) {
            for (Box box : outline.boxes) {
                box.otherStory = box.element.nameIs("article") && !own.holds(box);
            }
        }
    }

    /** A "sidebar" that holds a twentieth of the text is one; a "has-sidebar" that holds all of it is not. */
    private void inheritHints() {
        boolean product = outline.claims.isProduct();
        Sums allProse = sum(Block::proseSize);
        outline.body.hintShares = new byte[Hint.ALL.length];
        Arrays.fill(outline.body.hintShares, NO_HINT);
        for (Box box : outline.boxes) {
            box.hintShares = box.parent.hintShares;
            box.allHints = box.parent.allHints;
            box.allHints |= box.otherStory ? Hint.RELATED.bit() : 0;
            // Reviews are to a product what comments are to an article.
            box.hints |= product && (box.hints & Hint.REVIEW.bit()) != 0 ? Hint.COMMENTS.bit() : 0;
            if (box.hints == 0) {
                continue;
            }
            int percent = (percent(size, box) + percent(allProse.total() > 0 ? allProse : size, box)) / 2;
            if (!isWrapper(box, percent)) {
                box.allHints |= box.hints;
            }
            if (box.blocks() > 0) {
                box.hintShares = box.hintShares.clone();
                for (long rest = box.hints; rest != 0; rest &= rest - 1) {
                    box.hintShares[Long.numberOfTrailingZeros(rest)] = (byte) percent;
                }
            }
        }
    }

    private static int percent(Sums measure, Box box) {
        return (int) (100 * measure.in(box) / (measure.total() + 1));
    }

    /** Comments and consent dialogs can be much longer than the page that they come with. */
    private static boolean isWrapper(Box box, int percent) {
        boolean mayBeLong = (box.hints & (Hint.COMMENTS.bit() | Hint.OVERLAY.bit() | Hint.CONSENT.bit())) != 0
                || box.element.nameIs("nav")
                || box.element.nameIs("footer");
        return box.landmarks > 0 || percent > (mayBeLong ? 90 : 50);
    }

    private int findTitle() {
        int best = -1;
        int bestScore = 1;
        for (int i = 0; i < blocks.size(); i++) {
            Block block = blocks.get(i);
            if (block.kind() == Kind.HEADING) {
                int score = (block.headingLevel() == 1 ? 3 : 0)
                        + (outline.claims.title.contains(block.openingHash) ? 3 : 0)
                        - (block.linkSize > 0 ? 1 : 0);
                best = score > bestScore ? i : best;
                bestScore = Math.max(score, bestScore);
            }
        }
        return best;
    }

    private Box findDensest() {
        Box best = outline.body;
        for (int i = 0; i < blocks.size(); i++) {
            Box parent = blocks.get(i).box.wider;
            parent.nearProse += prose.at(i);
            parent.wider.nearProse += prose.at(i) / 2;
            best = parent.nearProse > best.nearProse ? parent : best;
            best = parent.wider.nearProse > best.nearProse ? parent.wider : best;
        }
        return best;
    }
}
