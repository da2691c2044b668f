package io.fetchcache.convert.html.content;

import java.util.List;

/** Selects the blocks that score well, and then mends the result: no half tables, and no holes in running text. */
final class ScoreRules {
    private static final int STEPS = 50;
    /** The threshold as a share of the expected F1. Half is best in theory. */
    private static final float STRICT = 0.56f;
    /** Listings, threads and landing pages spread their content wide, and the model tends to miss some. */
    private static final float GENEROUS = 0.38f;
    /** The prose that an article needs before what is marked as comments can be told from it. */
    private static final int MIN_ARTICLE_PROSE = 500;
    /** The share of an element that must be kept for it to count as running text. */
    private static final float MOSTLY = 0.7f;

    private static final float MIN_SCORE_IN_RUNNING_TEXT = 0.45f;
    /** A longer one, or one that opens a panel, may be a question or a caption. */
    private static final int MAX_BUTTON_SIZE = 20;

    private static final int MIN_QUOTED_SIZE = 9;
    private static final long SITE_CHROME = MarkupHint.bits(MarkupHint.CONSENT, MarkupHint.FOOTER, MarkupHint.SIGN_UP);
    private static final long CONTENT_LANDMARKS =
            MarkupHint.bits(MarkupHint.MAIN_LANDMARK, MarkupHint.ARTICLE_LANDMARK);

    private final PageLayout layout;
    private final Scores scores;
    private final List<TextBlock> blocks;
    private final boolean[] kept;
    private final float threshold;

    private ScoreRules(PageLayout layout, Scores scores) {
        this.layout = layout;
        this.scores = scores;
        blocks = layout.blocks;
        kept = new boolean[blocks.size()];
        boolean focused = scores.isLikely(PageType.ARTICLE) || scores.isLikely(PageType.PRODUCT);
        threshold = (focused ? STRICT : GENEROUS) * bestExpectedF1();
    }

    static boolean[] select(PageLayout layout, Scores scores) {
        ScoreRules rules = new ScoreRules(layout, scores);
        rules.keepLikelyBlocks();
        rules.decideTablesAndListsWhole();
        rules.keepRecipesWhole();
        rules.dropChrome();
        rules.fillHoles();
        return rules.kept;
    }

    /**
     * A block raises the expected F1 when its score is over half of that F1. So the less sure the model is of a page,
     * the more of it is kept.
     */
    private float bestExpectedF1() {
        long[] sizeByStep = new long[STEPS + 1];
        long[] contentByStep = new long[STEPS + 1];
        for (int i = 0; i < kept.length; i++) {
            int step = (int) (scores.of(i) * STEPS);
            sizeByStep[step] += blocks.get(i).size;
            contentByStep[step] += scores.content.at(i);
        }
        float best = 0;
        long size = 0;
        long found = 0;
        for (int step = STEPS; step >= 0; step--) {
            size += sizeByStep[step];
            found += contentByStep[step];
            best = Math.max(best, 2f * found / (Scores.CERTAIN * size + scores.content.total() + 1));
        }
        return best;
    }

    private void keepLikelyBlocks() {
        for (int i = 0; i < kept.length; i++) {
            kept[i] = scores.of(i) > threshold;
        }
    }

    /** By their mean score, or because the JSON-LD has the entries too, as it has the ingredients of a recipe. */
    private void decideTablesAndListsWhole() {
        PrefixSums quoted = layout.count(this::isInJsonLd);
        int decided = 0;
        for (Subtree subtree : layout.tree.subtrees) {
            if (subtree.first >= decided && subtree.isDataListOrTable()) {
                boolean keep = scores.mean(subtree) > threshold || 3 * quoted.in(subtree) > subtree.blocks();
                for (int i = subtree.first; i < subtree.end; i++) {
                    kept[i] = keep && (kept[i] || blocks.get(i).isUnmarkedIn(subtree));
                }
                decided = subtree.end;
            }
        }
    }

    /** A recipe's times, servings and amounts are short lines that a cook cannot do without. */
    private void keepRecipesWhole() {
        PrefixSums keptSizes = layout.sizesOf(kept);
        int decided = 0;
        for (Subtree recipe : layout.tree.subtrees) {
            boolean marked = recipe.has(MarkupHint.RECIPE) && recipe.isIn(MarkupHint.RECIPE);
            if (marked && recipe.first >= decided && 2 * keptSizes.in(recipe) > layout.size.in(recipe)) {
                for (int i = recipe.first; i < recipe.end; i++) {
                    TextBlock block = blocks.get(i);
                    kept[i] |= block.isUnmarkedIn(recipe)
                            && block.linkSize < block.size
                            && (block.textHints & TextHint.PROMOTION) == 0;
                }
                decided = recipe.end;
            }
        }
    }

    private boolean isInJsonLd(TextBlock block) {
        return block.size >= MIN_QUOTED_SIZE && layout.tree.declared.body.contains(block.openingHash);
    }

    /** Comments and notices can outweigh a short page. On a forum, though, the comments are the page. */
    private void dropChrome() {
        boolean article = layout.tree.declared.isArticle()
                && !scores.isLikely(PageType.DISCUSSION)
                && layout.total(block -> block.subtree.clutterHints() == 0 && block.proseSize() > 0)
                        > MIN_ARTICLE_PROSE;
        for (int i = 0; i < kept.length; i++) {
            TextBlock block = blocks.get(i);
            Subtree subtree = block.subtree;
            boolean menu = subtree.isIn(MarkupHint.NAVIGATION) && block.linkSize == block.size;
            boolean chrome =
                    (menu || (subtree.allHints & SITE_CHROME) != 0) && (subtree.allHints & CONTENT_LANDMARKS) == 0;
            boolean button = block.type() == ElementType.CONTROL
                    && block.size < MAX_BUTTON_SIZE
                    && !subtree.isIn(MarkupHint.PANEL);
            boolean pager = subtree.isIn(MarkupHint.PAGER) && block.proseSize() == 0 && !block.isPrice();
            kept[i] &= !button && !pager && !chrome && !(article && subtree.isIn(MarkupHint.COMMENTS));
        }
    }

    private void fillHoles() {
        PrefixSums keptSizes = layout.sizesOf(kept);
        int filled = 0;
        for (Subtree subtree : layout.tree.subtrees) {
            if (subtree.first >= filled && subtree.blocks() > 0 && isHole(subtree, keptSizes)) {
                for (int i = subtree.first; i < subtree.end; i++) {
                    kept[i] = blocks.get(i).isUnmarkedIn(subtree.enclosing);
                }
                filled = subtree.end;
            }
        }
    }

    /** Whether the subtree was dropped from running text that it belongs to. */
    private boolean isHole(Subtree subtree, PrefixSums keptSizes) {
        Subtree around = subtree.enclosing;
        long rest = layout.size.in(around) - layout.size.in(subtree);
        if (keptSizes.in(subtree) > 0 || keptSizes.in(around) <= MOSTLY * rest) {
            return false;
        }
        boolean table = subtree.type == ElementType.TABLE && subtree.isDataListOrTable();
        if (subtree.type == ElementType.CODE || table || subtree.formulas > 0) {
            return true;
        }
        boolean between =
                keptSizes.between(around.first, subtree.first) > 0 && keptSizes.between(subtree.end, around.end) > 0;
        boolean running = subtree.parent == around
                && (subtree.type == ElementType.PARAGRAPH
                        || subtree.isDataListOrTable()
                        || subtree.element.nameIs("blockquote"));
        boolean plain =
                subtree.classDepth == around.classDepth && 2 * layout.links.in(subtree) < layout.size.in(subtree);
        return (running && (between || plain))
                || ((between || running) && scores.mean(subtree) >= MIN_SCORE_IN_RUNNING_TEXT);
    }
}
