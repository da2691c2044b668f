package io.fetchcache.engine.page;

import java.util.Optional;

/** Turns an HTML page into Markdown. The artifact {@code convert-html} has the same class, with no HTTP client. */
public final class HtmlToMarkdown {

    /** A converted page, with what it says about itself. */
    public record Page(
            String markdown,
            Optional<String> title,
            Optional<String> author,
            Optional<String> date,
            Optional<String> language) {}

    private HtmlToMarkdown() {}

    /** What a reader came for, with links resolved against {@code url}. */
    public static Page mainContent(String html, String url) {
        return copy(io.fetchcache.convert.html.HtmlToMarkdown.mainContent(html, url));
    }

    /** Everything in the page's body. */
    public static Page wholePage(String html, String url) {
        return copy(io.fetchcache.convert.html.HtmlToMarkdown.wholePage(html, url));
    }

    private static Page copy(io.fetchcache.convert.html.HtmlToMarkdown.Page page) {
        return new Page(page.markdown(), page.title(), page.author(), page.date(), page.language());
    }
}
