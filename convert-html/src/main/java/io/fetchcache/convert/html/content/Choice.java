package io.fetchcache.convert.html.content;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Turns the blocks' scores into a selection that reads as one text: no half tables, no holes, no second copies. */
final class Choice {
    private static final int STEPS = 50;
    /** The threshold as a share of the expected F1. Half is best in theory. */
    private static final float STRICT = 0.52f;
    /** Listings, threads and landing pages spread their content wide, and the model tends to miss some. */
    private static final float GENEROUS = 0.35f;
    /** The prose that an article needs before what is marked as comments can be told from it. */
    private static final int ARTICLE_PROSE = 500;
    /** The share of a box that must be kept for it to count as running text. */
    private static final float MOSTLY = 0.7f;

    private static final float LEAST_SCORE_IN_DOUBT = 0.3f;
    /** A longer one, or one that opens a panel, may be a question or a caption. */
    private static final int LONGEST_BUTTON = 20;

    private static final int SHORTEST_QUOTED = 9;
    /** A hidden box is a copy unless more than a tenth of it is new. */
    private static final long NOVELTY_WEIGHT = 9;

    private final Survey survey;
    private final List<Block> blocks;
    private final List<Box> boxes;
    private final float[] scores;
    private final Sums content;
    private final boolean[] kept;
    private final float threshold;

    private Choice(Survey survey, float[] scores) {
        this.survey = survey;
        this.scores = scores;
        blocks = survey.blocks;
        boxes = survey.outline.boxes;
        content = survey.expectedContent(scores);
        kept = new boolean[scores.length];
        Claims claims = survey.outline.claims;
        threshold = (claims.isArticle() || claims.isProduct() ? STRICT : GENEROUS) * bestExpectedF1();
    }

    static boolean[] of(Survey survey, float[] scores) {
        Choice choice = new Choice(survey, scores);
        boolean[] kept = choice.kept;
        choice.keepLikelyBlocks();
        choice.decideTablesAndListsWhole();
        choice.dropFurniture();
        choice.fillHoles();
        Labels.keep(survey, kept);
        PlainPage.keepWhole(survey, kept);
        choice.dropHiddenCopies();
        choice.dropHiddenAsides();
        if (survey.sizesOf(kept).total() == 0) {
            Arrays.fill(kept, true);
        }
        return kept;
    }

    /**
     * A block raises the expected F1 when its score is over half of that F1. So the less sure the model is of a page,
     * the more of it is kept.
     */
    private float bestExpectedF1() {
        long[] sizeByStep = new long[STEPS + 1];
        long[] contentByStep = new long[STEPS + 1];
        for (int i = 0; i < scores.length; i++) {
            sizeByStep[(int) (scores[i] * STEPS)] += blocks.get(i).size;
            contentByStep[(int) (scores[i] * STEPS)] += content.at(i);
        }
        float best = 0;
        long size = 0;
        long found = 0;
        for (int step = STEPS; step >= 0; step--) {
            size += sizeByStep[step];
            found += contentByStep[step];
            best = Math.max(best, 2f * found / (Survey.SURE * size + content.total() + 1));
        }
        return best;
    }

    private void keepLikelyBlocks() {
        for (int i = 0; i < kept.length; i++) {
            kept[i] = scores[i] > threshold;
        }
    }

    /** By their mean score, or because the JSON-LD has the entries too, as it has the ingredients of a recipe. */
    private void decideTablesAndListsWhole() {
        Sums quoted = survey.sum(block -> isQuoted(block) ? 1 : 0);
        int decided = 0;
        for (Box box : boxes) {
            if (box.first >= decided && box.isUnit()) {
                boolean keep = meanScore(box) > threshold || 3 * quoted.in(box) > box.blocks();
                for (int i = box.first; i < box.end; i++) {
                    kept[i] = keep && (kept[i] || blocks.get(i).isOrdinaryIn(box));
                }
                decided = box.end;
            }
        }
    }

    private boolean isQuoted(Block block) {
        return block.size >= SHORTEST_QUOTED && survey.outline.claims.body.contains(block.openingHash);
    }

    /** Comments and notices can outweigh a short page. On a forum, though, the comments are the page. */
    private void dropFurniture() {
        boolean article = survey.outline.claims.isArticle()
                && survey.sum(block -> block.box.doubts() == 0 ? block.proseSize() : 0)
                                .total()
                        > ARTICLE_PROSE;
        for (int i = 0; i < kept.length; i++) {
            Block block = blocks.get(i);
            Box box = block.box;
            boolean menu = box.isIn(Hint.NAVIGATION) && block.linkSize == block.size;
            boolean furniture = menu || box.isIn(Hint.CONSENT) || box.isIn(Hint.FOOTER) || box.isIn(Hint.SIGN_UP);
            boolean button = block.kind() == Kind.CONTROL && block.size < LONGEST_BUTTON && !box.isIn(Hint.PANEL);
            kept[i] &= !button && !(furniture && !box.inMain) && !(article && box.isIn(Hint.COMMENTS));
        }
    }

    private void fillHoles() {
        Sums keptSizes = survey.sizesOf(kept);
        int filled = 0;
        for (Box box : boxes) {
            if (box.first >= filled && box.blocks() > 0 && isHole(box, keptSizes)) {
                for (int i = box.first; i < box.end; i++) {
                    kept[i] = blocks.get(i).isOrdinaryIn(box.wider);
                }
                filled = box.end;
            }
        }
    }

    /** Whether the box was dropped from running text that it belongs to. */
    private boolean isHole(Box box, Sums keptSizes) {
        Box around = box.wider;
        long rest = survey.size.in(around) - survey.size.in(box);
        if (keptSizes.in(box) > 0 || keptSizes.in(around) <= MOSTLY * rest) {
            return false;
        }
        if (box.kind == Kind.CODE || (box.kind == Kind.TABLE && box.isUnit()) || box.formulas > 0) {
            return true;
        }
        boolean between = keptSizes.between(around.first, box.first) > 0 && keptSizes.between(box.end, around.end) > 0;
        boolean running = box.parent == around
                && (box.kind == Kind.PARAGRAPH || box.isUnit() || box.element.nameIs("blockquote"));
        boolean plain = box.styling == around.styling && 2 * survey.links.in(box) < survey.size.in(box);
        return (running && (between || plain)) || ((between || running) && meanScore(box) >= LEAST_SCORE_IN_DOUBT);
    }

    /** Pages repeat text in hidden boxes: for another screen size, for a script to reveal, or for when none runs. */
    private void dropHiddenCopies() {
        Set<Long> shown = new HashSet<>();
        for (int i = 0; i < kept.length; i++) {
            if (kept[i] && blocks.get(i).box.veil == null) {
                shown.add(blocks.get(i).hash);
            }
        }
        for (Box box : boxes) {
            if (box.veil == box) {
                boolean copy = isCopy(box, shown);
                for (int i = box.first; i < box.end; i++) {
                    kept[i] &= !copy;
                    if (kept[i]) {
                        shown.add(blocks.get(i).hash);
                    }
                }
            }
        }
    }

    /**
     * A lone hidden paragraph amid visible text is an error message waiting for its turn, or words meant for machines
     * alone. A tab or a folded answer is different: a reader can open it.
     */
    private void dropHiddenAsides() {
        Sums keptSizes = survey.sizesOf(kept);
        long visible = 0;
        for (int i = 0; i < kept.length; i++) {
            visible += blocks.get(i).box.veil == null ? keptSizes.at(i) : 0;
        }
        if (2 * visible <= keptSizes.total()) {
            return;
        }
        for (Box box : boxes) {
            if (box.veil == box && box.blocks() == 1 && box.formulas == 0 && !box.isIn(Hint.PANEL)) {
                kept[box.first] &= blocks.get(box.first).kind() == Kind.CODE;
            }
        }
    }

    private boolean isCopy(Box box, Set<Long> shown) {
        long balance = 0;
        for (int i = box.first; i < box.end; i++) {
            Block block = blocks.get(i);
            if (kept[i]) {
                balance += shown.contains(block.hash) ? block.size : -NOVELTY_WEIGHT * block.size;
            }
        }
        return balance > 0;
    }

    private float meanScore(Box box) {
        return (float) content.in(box) / (Survey.SURE * Math.max(1, survey.size.in(box)));
    }
}
