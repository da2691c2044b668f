package io.fetchcache.convert.html.content;

import java.util.Arrays;

/** Turns the blocks' scores into a selection that reads as one text, by applying each set of rules in turn. */
final class BlockSelector {
    /** Taking a manual or a thread for another type loses content, while the opposite keeps a few stray lines. */
    private static final float MIN_CHANCE = 0.3f;

    private BlockSelector() {}

    /** Says for each block whether to keep it. */
    static boolean[] select(PageLayout layout, Scores scores) {
        boolean discussion = scores.chanceOf(PageType.DISCUSSION) > MIN_CHANCE;
        boolean reference =
                scores.chanceOf(PageType.REFERENCE) > Math.max(MIN_CHANCE, scores.chanceOf(PageType.DISCUSSION));
        boolean[] kept = reference ? ReferenceRules.select(layout, scores) : selectByScore(layout, scores, discussion);
        if (SimplePage.isTextOnly(layout)) {
            SimplePage.keepWhole(layout, kept);
        }
        // A thread's posts and a manual's chapters may each be an article with a heading too.
        if (!discussion && (!reference || layout.tree.declared.isArticle())) {
            ArticleRules.dropAppendedStories(layout, kept);
        }
        HiddenCopies.drop(layout, kept);
        if (layout.sizesOf(kept).total() == 0) {
            Arrays.fill(kept, true);
        }
        return kept;
    }

    private static boolean[] selectByScore(PageLayout layout, Scores scores, boolean discussion) {
        boolean[] kept = ScoreRules.select(layout, scores);
        boolean article = scores.isLikely(PageType.ARTICLE);
        if (discussion) {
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
