package io.fetchcache.convert.html.content;

import java.util.List;

/**
 * Keeps the whole of a page that is short or simply built: a note, one long table, an index of links. There is nothing
 * to find in such a page, and the model, which learnt from busy ones, would look anyway.
 */
final class PlainPage {
    private static final int SHORT_PAGE_SIZE = 1500;
    private static final int FEW_PATHS = 25;
    private static final int FEW_STYLED_PATHS = 6;
    private static final float FEW_LINKS = 0.02f;

    private PlainPage() {}

    /** Adds all but what is marked as a menu, a footer or the like. Does nothing to other pages. */
    static void keepWhole(Survey survey, boolean[] kept) {
        if (!isPlain(survey)) {
            return;
        }
        Box scope = scope(survey);
        for (int i = scope.first; i < scope.end; i++) {
            Box box = survey.blocks.get(i).box;
            kept[i] |= box.doubts() == 0 && (box.veil == null || box.veil == scope.veil);
        }
    }

    private static boolean isPlain(Survey survey) {
        List<Block> blocks = survey.blocks;
        int paths = 0;
        int styledPaths = 0;
        for (int i = 0; i < blocks.size(); i++) {
            if (survey.alike.first(i) == i) {
                paths++;
                styledPaths += blocks.get(i).box.line.styling > 1 ? 1 : 0;
            }
        }
        long size = survey.size.total();
        boolean unfurnished = survey.undoubted.total() == size && survey.links.total() < FEW_LINKS * size;
        return unfurnished || styledPaths <= FEW_STYLED_PATHS || (size <= SHORT_PAGE_SIZE && paths <= FEW_PATHS);
    }

    /** The innermost main, article or hidden element that holds most of the text, or else the body. */
    private static Box scope(Survey survey) {
        Box scope = survey.outline.body;
        for (Box box : survey.outline.boxes) {
            boolean marked = box.element.nameIs("main") || box.element.nameIs("article");
            boolean most = 3 * survey.undoubted.in(box) > 2 * survey.undoubted.total();
            if ((marked && most && box.runStart.runLength == 1) || (box.veil == box && !survey.isHidden(box))) {
                scope = box;
            }
        }
        return scope;
    }
}
