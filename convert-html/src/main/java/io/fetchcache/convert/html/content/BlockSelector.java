package io.fetchcache.convert.html.content;

import java.util.Arrays;

/** Turns the blocks' scores into a selection that reads as one text, by applying each set of rules in turn. */
final class BlockSelector {
    /** Taking a manual for another type of page loses content, while the opposite keeps a few stray lines. */
    private static final float MIN_REFERENCE_CHANCE = 0.3f;

    private BlockSelector() {}

    /** Says for each block whether to keep it. */
    static boolean[] select(PageLayout layout, Scores scores) {
        boolean[] kept;
        if (scores.chanceOf(PageType.REFERENCE) > MIN_REFERENCE_CHANCE) {
            kept = ReferenceRules.select(layout, scores);
        } else {
            kept = selectByScore(layout, scores);
        }
        if (SimplePage.isTextOnly(layout)) {
            SimplePage.keepWhole(layout, kept);
        }
        ArticleRules.dropAppendedStories(layout, kept);
        HiddenCopies.drop(layout, kept);
        if (layout.sizesOf(kept).total() == 0) {
            Arrays.fill(kept, true);
        }
        return kept;
    }

    private static boolean[] selectByScore(PageLayout layout, Scores scores) {
        boolean[] kept = ScoreRules.select(layout, scores);
        boolean article = scores.isLikely(PageType.ARTICLE);
        if (scores.chanceOf(PageType.DISCUSSION) > 0.3f) {
            DiscussionRules.apply(layout, scores, kept);
        } else if (article) {
            ArticleRules.keepSummary(layout, scores, kept);
        }
        CardRules.apply(layout, scores, kept);
        HeadingRules.keepAboveKeptText(layout, scores, kept);
        if (article) {
            ArticleRules.dropPromotions(layout, scores, kept);
            HeadingRules.dropAboveDroppedText(layout, kept);
        }
        // An article's headline is its title in the metadata, and need not be said twice.
        if (layout.title >= 0 && !article && !layout.tree.declared.isArticle()) {
            kept[layout.title] = true;
        }
        if (SimplePage.isSimplyBuilt(layout)) {
            SimplePage.keepWhole(layout, kept);
        }

        return kept;
    }
}
