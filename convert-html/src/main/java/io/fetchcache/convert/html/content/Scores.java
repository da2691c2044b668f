package io.fetchcache.convert.html.content;

/** The chance that each block of a page is content, with the sums that the rules ask of those chances. */
final class Scores {
    /** A score of 1 in {@link #content}, which counts in whole numbers. */
    static final int CERTAIN = 100;

    /** A selection is uncertain when it drops this share of the expected content, and at least so many letters. */
    private static final float MAX_LOST_SHARE = 0.15f;

    private static final int MIN_LOST_SIZE = 200;

    /** Each block's size times its score: the amount of content that it is expected to hold. */
    final PrefixSums content;

    private final PageLayout layout;
    private final PageType.Chances types;
    private final float[] scores;

    Scores(PageLayout layout, PageType.Chances types, float[] scores) {
        this.layout = layout;
        this.types = types;
        this.scores = scores;
        content = new PrefixSums(scores.length, i -> (long) (CERTAIN * scores[i] * layout.size.at(i)));
    }

    float of(int block) {
        return scores[block];
    }

    /** The mean score of a subtree's text. */
    float mean(Subtree subtree) {
        return (float) content.in(subtree) / (CERTAIN * Math.max(1, layout.size.in(subtree)));
    }

    float chanceOf(PageType type) {
        return types.of(type);
    }

    boolean isLikely(PageType type) {
        return types.of(type) > 0.5f;
    }

    /** Whether the dropped blocks are expected to hold much of the page's content. */
    boolean isUncertainOf(boolean[] kept) {
        long lost = 0;
        for (int i = 0; i < kept.length; i++) {
            // What the page itself marks as clutter is dropped with confidence, but a comment may be a forum's post.
            boolean marked = (layout.blocks.get(i).subtree.clutterHints() & ~MarkupHint.COMMENTS.bit()) != 0;
            lost += kept[i] || marked ? 0 : content.at(i);
        }
        return lost > MAX_LOST_SHARE * content.total() && lost > (long) CERTAIN * MIN_LOST_SIZE;
    }
}
