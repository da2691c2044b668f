package io.fetchcache.convert.html.content;

import java.util.Arrays;
import java.util.List;

/** Keeps an article's summary, and drops its pointers to other stories and the stories that are appended to it. */
final class ArticleRules {
    private static final float MIN_SUMMARY_SCORE = 0.25f;
    private static final float MAX_PROMOTION_SCORE = 0.8f;
    private static final int MAX_BLOCKS_FROM_TITLE_TO_SUMMARY = 4;
    private static final long NO_SUMMARY = MarkupHint.bits(MarkupHint.CAPTION, MarkupHint.BYLINE, MarkupHint.MEDIA);

    private ArticleRules() {}

    /** The summary is the paragraph under the headline. It is set apart from the text, and often says what that does not. */
    static void keepSummary(PageLayout layout, Scores scores, boolean[] kept) {
        if (layout.title < 0) {
            return;
        }
        Subtree title = layout.blocks.get(layout.title).subtree;
        for (int i = layout.title + 1;
                i < Math.min(kept.length, layout.title + 1 + MAX_BLOCKS_FROM_TITLE_TO_SUMMARY);
                i++) {
            TextBlock block = layout.blocks.get(i);
            if (block.proseSize() > 0) {
                kept[i] |= scores.of(i) > MIN_SUMMARY_SCORE
                        && block.isUnmarkedIn(title)
                        && (block.subtree.allHints & ~title.allHints & NO_SUMMARY) == 0;
                return;
            }
        }
    }

    /** Drops lines such as "Read more:" and "See also: another story", which sites put amid an article's paragraphs. */
    static void dropPromotions(PageLayout layout, Scores scores, boolean[] kept) {
        for (int i = 0; i < kept.length; i++) {
            TextBlock block = layout.blocks.get(i);
            if (kept[i] && (block.textHints & TextHint.PROMOTION) != 0 && scores.of(i) < MAX_PROMOTION_SCORE) {
                boolean beforeOtherPages =
                        i + 1 == kept.length || !kept[i + 1] || 2 * layout.links.at(i + 1) > layout.size.at(i + 1);
                boolean leadsToLink = block.leadInSize > 0 && block.linkSize > block.leadInSize && block.endsWithLink;
                kept[i] = !leadsToLink && !(block.isLabel() && beforeOtherPages);
            }
        }
    }

    /**
     * Drops all that follows the {@code article} with the page's declared title, if another with an {@code h1} of its
     * own comes after it.
     */
    static void dropAppendedStories(PageLayout layout, boolean[] kept) {
        List<TextBlock> blocks = layout.blocks;
        if (layout.title < 0 || !layout.tree.declared.title.contains(blocks.get(layout.title).openingHash)) {
            return;
        }
        Subtree own = layout.ownArticle;
        PrefixSums headlines = layout.count(block -> block.headingLevel() == 1);
        for (Subtree subtree : layout.tree.subtrees) {
            if (subtree.first >= own.end && subtree.has(MarkupHint.ARTICLE_LANDMARK) && headlines.in(subtree) > 0) {
                Arrays.fill(kept, own.end, kept.length, false);
                for (int i = own.first; i < own.end; i++) {
                    // The longer story that follows may have drawn the model away from this one.
                    kept[i] |= blocks.get(i).proseSize() > 0
                            && blocks.get(i).isUnmarkedIn(own)
                            && blocks.get(i).type() == ElementType.PARAGRAPH;
                }
                return;
            }
        }
    }
}
