package io.fetchcache.convert.html.content;

import io.fetchcache.convert.ConversionBudget;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/**
 * Selects what a reader came to a page for, and removes its menus, banners and footers. Stateless, and safe to call
 * from many threads on different documents.
 */
public final class MainContent {
    private static final Model MODEL = Model.load();

    /**
     * What is left of a page.
     *
     * @param content the element that holds the main content, with the rest removed from it
     * @param uncertain whether much of the removed text may have been content, so that a reader should be told
     */
    public record Selection(Element content, boolean uncertain) {}

    private MainContent() {}

    /** Returns the content that {@link #select(Document, ConversionBudget)} finds when it has no limits. */
    public static Element select(Document page) {
        return select(page, ConversionBudget.unlimited()).content();
    }

    /**
     * Removes all but the main content from the document, so read its metadata first. A page that has text always
     * keeps some, and kept content keeps its ids and anchors. Time and memory are linear in the size of the page.
     *
     * @throws io.fetchcache.domain.FetchException if the budget stops the work
     */
    public static Selection select(Document page, ConversionBudget budget) {
        PageLayout layout = new PageLayout(new BlockTree(page, budget));
        Scores scores = MODEL.score(layout, budget);
        boolean[] kept = BlockSelector.select(layout, scores);
        budget.checkpoint();
        Pruner.prune(layout, kept);
        budget.release(layout.tree.allocatedBytes);
        return new Selection(layout.tree.body.element, scores.isUncertainOf(kept));
    }
}
