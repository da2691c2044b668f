package io.fetchcache.convert.html.content;

import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** Selects what a reader came to a page for. Stateless, and safe to call from many threads on different documents. */
public final class MainContent {
    private static final Forest FIRST_ROUND = Forest.load(Forest.FIRST_ROUND_FILE);
    private static final Forest SECOND_ROUND = Forest.load(Forest.SECOND_ROUND_FILE);

    private MainContent() {}

    /**
     * Returns the element that holds the page's main content, with the rest removed from it. A page that has text
     * always keeps some. Time and memory are linear in the size of the page, at any depth.
     *
     * <p>This changes the document, so read its metadata first. Content that the page hides until a script runs is
     * selected like any other, and is left marked as hidden.
     */
    public static Element select(Document page) {
        Candidates candidates = new Candidates(page);
        float[] first = candidates.firstRound(FIRST_ROUND);
        return candidates.keep(candidates.choose(candidates.secondRound(first, SECOND_ROUND)));
    }
}
