package io.fetchcache.engine.page.content;

import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** Selects a page's main content. The artifact {@code convert-html} has the same class, with no HTTP client. */
public final class MainContent {
    private MainContent() {}

    /** Removes all but the main content from the document, and returns the element that holds what is left. */
    public static Element select(Document page) {
        return io.fetchcache.convert.html.content.MainContent.select(page);
    }
}
