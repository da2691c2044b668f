package io.fetchcache.convert.html.content;

import java.util.Arrays;
import java.util.List;

/**
 * Selects from a page of a manual. Any line of it may be the answer that a reader needs, so all of the main region
 * stays, less what is positively clutter: a low score alone drops nothing from the middle of the region.
 */
final class ReferenceRules {
    /** Outside the region a block must be likely, or fairly likely and next to a kept one. */
    private static final float MIN_SCORE_OUTSIDE = 0.7f;

    private static final float MIN_SCORE_BESIDE = 0.2f;
    private static final float MIN_SCORE_AT_EDGE = 0.05f;
    /** What is marked as a menu and looks like one is kept only if the model is sure of it. */
    private static final float MIN_SCORE_OF_MENU = 0.7f;
    /** Other marks may be accidents: a manual can have a class named "related" or a function named "share". */
    private static final float MIN_SCORE_IF_MARKED = 0.1f;

    private static final long MENUS = MarkupHint.bits(MarkupHint.NAVIGATION, MarkupHint.PAGER, MarkupHint.SIDEBAR);
    private static final long SITE_PARTS = MarkupHint.bits(MarkupHint.FOOTER, MarkupHint.SITE_LANDMARK);

    private final PageLayout layout;
    private final Scores scores;
    private final List<TextBlock> blocks;
    private final Subtree region;
    private final boolean[] kept;

    private ReferenceRules(PageLayout layout, Scores scores) {
        this.layout = layout;
        this.scores = scores;
        blocks = layout.blocks;
        region = MainRegion.of(layout, scores);
        kept = new boolean[blocks.size()];
    }

    static boolean[] select(PageLayout layout, Scores scores) {
        ReferenceRules rules = new ReferenceRules(layout, scores);
        Arrays.fill(rules.kept, rules.region.first, rules.region.end, true);
        if (!rules.isRegionDeclared()) {
            rules.trimEdges();
            rules.keepLikelyBlocksOutside();
        }
        rules.dropMarkedSubtrees();
        PagerRules.drop(layout, rules.kept);
        rules.dropButtons();
        rules.keepTitle();
        return rules.kept;
    }

    /** Whether the page itself sets the region apart: as its main part, or as the text that a script will reveal. */
    private boolean isRegionDeclared() {
        return region.has(MarkupHint.MAIN_LANDMARK) || region.hiddenRoot != null;
    }

    /** A page without a main region of its own has its header and footer at the ends of the one that was found. */
    private void trimEdges() {
        for (int i = region.first; i < region.end && i != layout.title && isUnlikely(i); i++) {
            kept[i] = false;
        }
        for (int i = region.end - 1; i >= region.first && isUnlikely(i); i--) {
            kept[i] = false;
        }
    }

    private boolean isUnlikely(int block) {
        return scores.of(block) < MIN_SCORE_AT_EDGE && blocks.get(block).codeSize == 0;
    }

    private void keepLikelyBlocksOutside() {
        for (int i = 0; i < kept.length; i++) {
            // What follows the text, such as a list under "See also", scores lower than what comes before it.
            float beside = i > region.first ? MIN_SCORE_AT_EDGE : MIN_SCORE_BESIDE;
            keepIfAbove(i, i > 0 && kept[i - 1] ? beside : MIN_SCORE_OUTSIDE);
        }
        for (int i = kept.length - 2; i >= 0; i--) {
            TextBlock block = blocks.get(i);
            boolean heading = (block.isHeading() || block.subtree.has(MarkupHint.TITLE)) && block.linkSize == 0;
            if (kept[i + 1]) {
                keepIfAbove(i, heading ? MIN_SCORE_AT_EDGE : MIN_SCORE_BESIDE);
            }
        }
    }

    private void keepIfAbove(int block, float score) {
        kept[block] |= scores.of(block) > score && blocks.get(block).isUnmarkedIn(region);
    }

    /** Beside a declared region, the title may as well be the manual's name. */
    private void keepTitle() {
        int title = layout.title;
        if (title >= 0) {
            kept[title] |= !isRegionDeclared() || region.holds(title) || scores.of(title) > MIN_SCORE_BESIDE;
        }
    }

    private void dropButtons() {
        for (int i = 0; i < kept.length; i++) {
            kept[i] &= blocks.get(i).type() != ElementType.CONTROL || scores.of(i) >= MIN_SCORE_OF_MENU;
        }
    }

    private void dropMarkedSubtrees() {
        int decided = 0;
        for (Subtree subtree : layout.tree.subtrees) {
            if (subtree.first >= decided && subtree.blocks() > 0 && isClutter(subtree)) {
                Arrays.fill(kept, subtree.first, subtree.end, false);
                decided = subtree.end;
            }
        }
    }

    private boolean isClutter(Subtree subtree) {
        // A hint that was not inherited is that of a wrapper around the whole page.
        long marks = subtree.hints & subtree.allHints;
        if ((marks & (MarkupHint.CLUTTER | SITE_PARTS)) == 0
                || subtree.holds(region)
                || subtree.has(MarkupHint.FOOTNOTES)) {
            return false;
        }
        boolean sentence = subtree.blocks() == 1 && TextBlock.isStop(blocks.get(subtree.first).lastCharacter);
        boolean menu = (marks & (MENUS | SITE_PARTS)) != 0
                && !sentence
                && 2 * layout.links.in(subtree) > layout.size.in(subtree);
        boolean sitePart = (marks & SITE_PARTS) != 0 && !subtree.isIn(MarkupHint.MAIN_LANDMARK);
        return scores.mean(subtree) < (menu || sitePart ? MIN_SCORE_OF_MENU : MIN_SCORE_IF_MARKED);
    }
}
