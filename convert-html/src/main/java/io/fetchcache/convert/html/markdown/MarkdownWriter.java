package io.fetchcache.convert.html.markdown;

import io.fetchcache.convert.Conversion;
import io.fetchcache.convert.ConversionBudget;
import io.fetchcache.domain.FetchException;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/**
 * Writes an element and all that it holds as CommonMark, with GitHub's tables and strikethrough, and maths as TeX.
 *
 * <pre>{@code
 * String markdown = MarkdownWriter.write(Jsoup.parseBodyFragment(html, url).body());
 * }</pre>
 *
 * <p>Thread-safe. It never changes the element, and its time and output are linear in the input at any depth.
 */
public final class MarkdownWriter {
    private MarkdownWriter() {}

    /** The Markdown, with no final line break. Links are resolved against the element's base URI. */
    public static String write(Element root) {
        return write(root, root.baseUri());
    }

    /** The Markdown, with links resolved against {@code baseUrl}. If that is no web address, they stay relative. */
    public static String write(Element root, String baseUrl) {
        return convert(root, baseUrl, ConversionBudget.unlimited()).text();
    }

    /**
     * The Markdown, and the line on which each {@code id} and each link's {@code name} landed.
     *
     * @throws FetchException if the work is past the budget
     */
    public static Conversion convert(Element root, String baseUrl, ConversionBudget budget) {
        Document page = root.ownerDocument();
        Addresses addresses = new Addresses(baseUrl, page == null ? "" : page.location(), budget);
        Blocks blocks = new Blocks(Blocks.Layout.PAGE, budget);
        String markdown = new ElementWriter(blocks, addresses, new Images(addresses), budget).write(root);
        return Conversion.markdown(markdown).withAnchors(blocks.anchors().anchors(markdown));
    }
}
