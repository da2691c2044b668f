package io.fetchcache.engine.page.markdown;

import org.jsoup.nodes.Element;

/** Writes a jsoup element as Markdown. The artifact {@code convert-html} has the same class, with no HTTP client. */
public final class MarkdownWriter {
    private MarkdownWriter() {}

    /** The Markdown, with links resolved against the element's base URI. */
    public static String write(Element root) {
        return write(root, root.baseUri());
    }

    /** The Markdown, with links resolved against {@code baseUrl}. */
    public static String write(Element root, String baseUrl) {
        return io.fetchcache.convert.html.markdown.MarkdownWriter.write(root, baseUrl);
    }
}
