package io.fetchcache.convert.html.content;

import java.util.Arrays;

/**
 * Passes each element's {@link MarkupHint}s down to what it holds, unless it wraps the whole page. A "sidebar" that
 * holds a twentieth of the text is one; a "has-sidebar" that holds all of it is not.
 */
final class HintInheritance {
    /** The share that stands for a hint which no ancestor has. */
    private static final byte ABSENT = 101;

    private static final int MAX_PERCENT = 50;
    /** Comments, dialogs and menus can be much longer than the page that they come with. */
    private static final long MAY_BE_LONG =
            MarkupHint.bits(MarkupHint.COMMENTS, MarkupHint.OVERLAY, MarkupHint.CONSENT, MarkupHint.SITE_LANDMARK);

    private static final int MAX_PERCENT_IF_LONG = 90;
    private static final float MIN_LINK_SHARE_OF_MENU = 0.75f;
    /** A header whose end tag is missing holds the whole page. */
    private static final long MISLEADING_ON_WRAPPER = MarkupHint.bits(
            MarkupHint.HEADER, MarkupHint.NAVIGATION, MarkupHint.SIDEBAR, MarkupHint.FOOTER, MarkupHint.FORM);

    private static final long ALWAYS_INHERITED = MarkupHint.bits(MarkupHint.MAIN_LANDMARK, MarkupHint.ARTICLE_LANDMARK);

    private final PrefixSums size;
    private final PrefixSums links;
    private final PrefixSums prose;
    private final int title;

    /** @param title the index of the page's title, or -1 */
    HintInheritance(PrefixSums size, PrefixSums links, PrefixSums prose, int title) {
        this.size = size;
        this.links = links;
        this.prose = prose.total() > 0 ? prose : size;
        this.title = title;
    }

    /** @param ownArticle articles outside this one are marked as related stories */
    void applyTo(BlockTree tree, Subtree ownArticle) {
        boolean product = tree.declared.isProduct();
        tree.body.hintShares = new byte[MarkupHint.ALL.length];
        Arrays.fill(tree.body.hintShares, ABSENT);
        for (Subtree subtree : tree.subtrees) {
            subtree.hintShares = subtree.parent.hintShares;
            subtree.allHints = subtree.parent.allHints;
            if (subtree.has(MarkupHint.ARTICLE_LANDMARK) && !ownArticle.holds(subtree) && !subtree.holds(ownArticle)) {
                subtree.allHints |= MarkupHint.RELATED.bit();
            }
            if (product && subtree.has(MarkupHint.REVIEW)) {
                // Reviews are to a product what comments are to an article.
                subtree.hints |= MarkupHint.COMMENTS.bit();
            }
            if (subtree.hints != 0) {
                addOwnHints(subtree);
            }
        }
    }

    private void addOwnHints(Subtree subtree) {
        int percent = (percent(size, subtree) + percent(prose, subtree)) / 2;
        boolean wrapper = isWrapper(subtree, percent);
        subtree.allHints |= wrapper ? subtree.hints & ALWAYS_INHERITED : subtree.hints;
        if (subtree.blocks() > 0) {
            subtree.hintShares = subtree.hintShares.clone();
            long measured = wrapper && percent > MAX_PERCENT ? subtree.hints & ~MISLEADING_ON_WRAPPER : subtree.hints;
            for (long rest = measured; rest != 0; rest &= rest - 1) {
                subtree.hintShares[Long.numberOfTrailingZeros(rest)] = (byte) percent;
            }
        }
    }

    private static int percent(PrefixSums measure, Subtree subtree) {
        return (int) (100f * measure.in(subtree) / (measure.total() + 1));
    }

    private boolean isWrapper(Subtree subtree, int percent) {
        if (links.in(subtree) > MIN_LINK_SHARE_OF_MENU * size.in(subtree)) {
            // Beside a short text, a list of links can be most of the page, have an h1, and still be a sidebar.
            return subtree.holds(title) || subtree.has(MarkupHint.MAIN_LANDMARK) || subtree.landmarks > 1;
        }
        return (subtree.landmarks > 0 && !subtree.has(MarkupHint.CONSENT))
                || percent > ((subtree.hints & MAY_BE_LONG) != 0 ? MAX_PERCENT_IF_LONG : MAX_PERCENT);
    }
}
