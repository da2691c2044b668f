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

    private HintInheritance() {}

    /** @param ownArticle articles outside this one are marked as related stories */
    static void apply(BlockTree tree, PrefixSums size, PrefixSums links, int title, Subtree ownArticle) {
        PrefixSums prose =
                new PrefixSums(tree.blocks.size(), i -> tree.blocks.get(i).proseSize());
        boolean product = tree.declared.isProduct();
        tree.body.hintShares = new byte[MarkupHint.ALL.length];
        Arrays.fill(tree.body.hintShares, ABSENT);
        for (Subtree subtree : tree.subtrees) {
            subtree.hintShares = subtree.parent.hintShares;
            subtree.allHints = subtree.parent.allHints;
            if (subtree.hints == 0) {
                continue;
            }
            if (subtree.has(MarkupHint.ARTICLE_LANDMARK) && !ownArticle.holds(subtree) && !subtree.holds(ownArticle)) {
                subtree.allHints |= MarkupHint.RELATED.bit();
            }
            if (product && subtree.has(MarkupHint.REVIEW)) {
                // Reviews are to a product what comments are to an article.
                subtree.hints |= MarkupHint.COMMENTS.bit();
            }
            int percent = (percent(size, subtree) + percent(prose.total() > 0 ? prose : size, subtree)) / 2;
            boolean wrapper = isMenu(subtree, size, links)
                    ? subtree.holds(title) || subtree.has(MarkupHint.MAIN_LANDMARK) || subtree.landmarks > 1
                    : subtree.landmarks > 0 || isMostOfPage(subtree, percent);
            subtree.allHints |= wrapper ? subtree.hints & ALWAYS_INHERITED : subtree.hints;
            if (subtree.blocks() > 0) {
                subtree.hintShares = subtree.hintShares.clone();
                long measured =
                        wrapper && percent > MAX_PERCENT ? subtree.hints & ~MISLEADING_ON_WRAPPER : subtree.hints;
                for (long rest = measured; rest != 0; rest &= rest - 1) {
                    subtree.hintShares[Long.numberOfTrailingZeros(rest)] = (byte) percent;
                }
            }
        }
    }

    private static int percent(PrefixSums measure, Subtree subtree) {
        return (int) (100f * measure.in(subtree) / (measure.total() + 1));
    }

    /** Beside a short text, a list of links can be most of the page, have an {@code h1}, and still be a sidebar. */
    private static boolean isMenu(Subtree subtree, PrefixSums size, PrefixSums links) {
        return links.in(subtree) > MIN_LINK_SHARE_OF_MENU * size.in(subtree);
    }

    private static boolean isMostOfPage(Subtree subtree, int percent) {
        return percent > ((subtree.hints & MAY_BE_LONG) != 0 ? MAX_PERCENT_IF_LONG : MAX_PERCENT);
    }
}
