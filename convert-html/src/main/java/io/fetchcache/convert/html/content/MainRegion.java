package io.fetchcache.convert.html.content;

/** Finds the one element that holds a page's content. */
final class MainRegion {
    private static final float LIKELY = 0.5f;
    /** The share of the likely text that the region must hold. */
    private static final float MIN_SHARE = 0.9f;
    /** A long block counts as this size, so that one listing of code does not outweigh the rest of its page. */
    private static final int MAX_COUNTED_SIZE = 200;

    private MainRegion() {}

    /**
     * The element that the page marks as its main part, if the scores bear that out. Otherwise it is the innermost
     * element that holds nearly all of the likely text.
     */
    static Subtree of(PageLayout layout, Scores scores) {
        PrefixSums content =
                new PrefixSums(layout.blocks.size(), i -> isCandidate(layout, i) ? scores.content.at(i) : 0);
        if (layout.main != null && 2 * content.in(layout.main) > content.total()) {
            return layout.main;
        }
        PrefixSums likely = new PrefixSums(layout.blocks.size(), i -> {
            boolean counts = scores.of(i) > LIKELY && isCandidate(layout, i);
            return counts ? Math.min(layout.size.at(i), MAX_COUNTED_SIZE) : 0;
        });
        Subtree region = layout.tree.body;
        for (Subtree subtree : layout.tree.subtrees) {
            region = subtree.blocks() > 1 && likely.in(subtree) > MIN_SHARE * likely.total() ? subtree : region;
        }
        return region;
    }

    private static boolean isCandidate(PageLayout layout, int block) {
        Subtree subtree = layout.blocks.get(block).subtree;
        return subtree.clutterHints() == 0 && !layout.isHidden(subtree);
    }

    /** The element that would be expected to score the best F1 as the whole answer. */
    static Subtree bestMatch(PageLayout layout, Scores scores) {
        Subtree best = layout.tree.body;
        float bestMatch = 0;
        for (Subtree subtree : layout.tree.subtrees) {
            float match = (float) scores.content.in(subtree)
                    / (Scores.CERTAIN * layout.size.in(subtree) + scores.content.total() + 1);
            if (match > bestMatch) {
                best = subtree;
                bestMatch = match;
            }
        }
        return best;
    }
}
