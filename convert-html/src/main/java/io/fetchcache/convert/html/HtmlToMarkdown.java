package io.fetchcache.convert.html;

import io.fetchcache.convert.Conversion;
import io.fetchcache.convert.ConversionBudget;
import io.fetchcache.convert.DocumentProperties;
import io.fetchcache.convert.html.content.MainContent;
import io.fetchcache.convert.html.markdown.MarkdownWriter;
import java.util.Optional;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/**
 * Turns the text of an HTML page into Markdown, for those who fetch pages themselves.
 *
 * <pre>{@code
 * HtmlToMarkdown.Page page = HtmlToMarkdown.mainContent(html, "https://example.com/tides");
 * }</pre>
 *
 * <p>Thread-safe. It does no I/O and never throws: any text is HTML to a browser, and so it is here.
 */
public final class HtmlToMarkdown {

    /**
     * A converted page, with what it says about itself.
     *
     * @param markdown empty if the page has nothing to read
     * @param date the day of publication, such as {@code 2024-03-09}
     * @param language a tag such as {@code en-GB}
     */
    public record Page(
            String markdown,
            Optional<String> title,
            Optional<String> author,
            Optional<String> date,
            Optional<String> language) {}

    private HtmlToMarkdown() {}

    /**
     * What a reader came for, without navigation, banners and footers.
     *
     * @param url where the page came from, after redirects; its links are resolved against this
     */
    public static Page mainContent(String html, String url) {
        return page(convert(Jsoup.parse(html, url), false, ConversionBudget.unlimited()));
    }

    /** Everything in the page's body. */
    public static Page wholePage(String html, String url) {
        return page(convert(Jsoup.parse(html, url), true, ConversionBudget.unlimited()));
    }

    /**
     * Converts a page that is already parsed, as by {@link HtmlParser}, and changes its tree.
     *
     * @param wholePage whether to keep navigation, banners and footers
     * @throws FetchException if the work is past the budget
     */
    public static Conversion convert(Document page, boolean wholePage, ConversionBudget budget) {
        // Selection changes the tree, so whatever else is wanted from it is read first.
        DocumentProperties properties = properties(page);
        String base = page.baseUri();
        IconCells.spellOut(page);
        Element content = wholePage ? page : MainContent.select(page);
        return MarkdownWriter.convert(content, base, budget).withProperties(properties);
    }

    /** The title, author, date and language of a parsed page. */
    public static DocumentProperties properties(Document page) {
        return PageFacts.of(page).properties();
    }

    private static Page page(Conversion conversion) {
        DocumentProperties about = conversion.properties();
        return new Page(conversion.text(), about.title(), about.author(), about.date(), about.language());
    }
}
