package io.fetchcache.convert.html.content;

/**
 * Keeps the whole of a page that is short or simply built: a note, one long table, an index of links. There is nothing
 * to find in such a page, and the model, which learnt from busy ones, would look anyway.
 */
final class SimplePage {
    private static final int MAX_SHORT_PAGE_SIZE = 1500;
    private static final int MAX_PATHS = 15;
    private static final int MAX_STYLED_PATHS = 6;
    private static final float MAX_LINK_SHARE = 0.02f;

    private SimplePage() {}

    /** Whether the page has next to no links, and nothing that is marked as clutter. */
    static boolean isTextOnly(PageLayout layout) {
        long size = layout.size.total();
        return layout.unmarked.total() == size && layout.links.total() < MAX_LINK_SHARE * size;
    }

    /** Whether the page's blocks lie in only a few different places of its markup. */
    static boolean isSimplyBuilt(PageLayout layout) {
        int paths = 0;
        int styledPaths = 0;
        for (int i = 0; i < layout.blocks.size(); i++) {
            if (layout.alike.first(i) == i) {
                paths++;
                styledPaths += layout.blocks.get(i).subtree.line.classDepth > 1 ? 1 : 0;
            }
        }
        return paths <= MAX_PATHS && (styledPaths <= MAX_STYLED_PATHS || layout.size.total() <= MAX_SHORT_PAGE_SIZE);
    }

    /** Adds all but what is marked as a menu, a footer or the like. */
    static void keepWhole(PageLayout layout, boolean[] kept) {
        Subtree scope = scope(layout);
        for (int i = scope.first; i < scope.end; i++) {
            Subtree subtree = layout.blocks.get(i).subtree;
            kept[i] |= subtree.clutterHints() == 0
                    && (subtree.hiddenRoot == null || subtree.hiddenRoot == scope.hiddenRoot);
        }
    }

    /** The innermost main, article or hidden element that holds most of the text, or else the body. */
    private static Subtree scope(PageLayout layout) {
        Subtree scope = layout.tree.body;
        for (Subtree subtree : layout.tree.subtrees) {
            boolean landmark = subtree.has(MarkupHint.MAIN_LANDMARK) || subtree.has(MarkupHint.ARTICLE_LANDMARK);
            boolean most = 3 * layout.unmarked.in(subtree) > 2 * layout.unmarked.total();
            boolean revealed = subtree.hiddenRoot == subtree && !layout.isHidden(subtree);
            if ((landmark && most && subtree.runStart.runLength == 1) || revealed) {
                scope = subtree;
            }
        }
        return scope;
    }
}
