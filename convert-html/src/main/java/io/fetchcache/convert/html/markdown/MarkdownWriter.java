package io.fetchcache.convert.html.markdown;

import org.jsoup.nodes.Element;

/**
 * Writes an element and all that it holds as CommonMark, with GitHub's tables and strikethrough, and maths as TeX.
 *
 * <pre>{@code
 * String markdown = MarkdownWriter.write(Jsoup.parseBodyFragment(html, url).body());
 * }</pre>
 *
 * <p>Thread-safe. It never throws or changes the element, and its time and output are linear in the input at any depth.
 */
public final class MarkdownWriter {
    private MarkdownWriter() {}

    /** The Markdown, with no final line break. Links are resolved against the element's base URI. */
    public static String write(Element root) {
        return write(root, root.baseUri());
    }

    /** The Markdown, with links resolved against {@code baseUrl}. If that is no web address, they stay relative. */
    public static String write(Element root, String baseUrl) {
        Addresses addresses = new Addresses(baseUrl);
        return new Walk(new Blocks(Blocks.Layout.PAGE), addresses, new Images(addresses)).write(root);
    }
}
