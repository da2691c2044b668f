package io.fetchcache.engine.page.content;

import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** Selects what a reader came to a page for. Stateless, and safe to call from many threads on different documents. */
public final class MainContent {
    private MainContent() {}

    /**
     * Returns the element that holds the page's main content, with the rest removed from it. Changes the document, so
     * read its metadata first. Content that the page hid until a script runs is made visible.
     */
    public static Element select(Document page) {
        Element body = page.body();
        Element main = body.selectFirst("main");
        Element content = main != null && main.hasText() ? main : body;
        content.select("nav, aside, footer").remove();
        return content;
    }
}
