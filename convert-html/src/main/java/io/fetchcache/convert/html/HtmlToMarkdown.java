package io.fetchcache.convert.html;

import io.fetchcache.convert.Conversion;
import io.fetchcache.convert.ConversionBudget;
import io.fetchcache.convert.DocumentProperties;
import io.fetchcache.convert.html.content.MainContent;
import io.fetchcache.convert.html.content.MainContent.Selection;
import io.fetchcache.convert.html.markdown.MarkdownWriter;
import io.fetchcache.convert.html.page.LinkedData;
import io.fetchcache.convert.html.page.PageIndex;
import io.fetchcache.convert.html.properties.PageProperties;
import io.fetchcache.convert.html.repair.PageRepair;
import io.fetchcache.convert.html.supplement.Supplement;
import io.fetchcache.domain.FetchException;
import java.util.Optional;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;

/**
 * Turns an HTML page into Markdown: it repairs the page, selects its main content and writes that. The page engine
 * uses it, and so can programs that fetch pages themselves.
 *
 * <pre>{@code
 * HtmlToMarkdown.Page page = HtmlToMarkdown.mainContent(html, "https://example.com/tides");
 * }</pre>
 *
 * <p>Thread-safe. It does no I/O and never throws: any text is HTML to a browser, and so it is here.
 */
public final class HtmlToMarkdown {
    private static final String UNCERTAIN_SELECTION =
            "Much of this page was left out as navigation or clutter, and some of it may be content. Fetch it with raw=true for the whole page.";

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
        String base = page.baseUri();
        PageIndex index = index(page, budget);
        LinkedData data = new LinkedData(index);
        PageRepair repair = PageRepair.start(index);
        // Selection changes the tree, so whatever else is wanted from it is read first.
        DocumentProperties properties = PageProperties.of(index, data);
        Supplement supplement = new Supplement(index, data);
        Selection selection = wholePage ? new Selection(page, false) : MainContent.select(page, budget);
        repair.finish();
        Conversion main = MarkdownWriter.convert(selection.content(), base, budget);
        String added = MarkdownWriter.convert(supplement.after(main.text()), base, budget)
                .text();
        String text = added.isEmpty() || main.text().isEmpty() ? main.text() + added : main.text() + "\n\n" + added;
        Conversion conversion =
                Conversion.markdown(text).withProperties(properties).withAnchors(main.anchors());
        return selection.uncertain() ? conversion.withNotice(UNCERTAIN_SELECTION) : conversion;
    }

    /** The title, author, date and language of a parsed page. */
    public static DocumentProperties properties(Document page) {
        PageIndex index = index(page, ConversionBudget.unlimited());
        return PageProperties.of(index, new LinkedData(index));
    }

    /** Changes a parsed page into what a person sees of it, as {@link #convert} does first: hidden text goes, for one. */
    public static void prepare(Document page, ConversionBudget budget) {
        PageRepair.start(index(page, budget)).finish();
    }

    /** The same for a page that is trusted. */
    public static void prepare(Document page) {
        prepare(page, ConversionBudget.unlimited());
    }

    private static PageIndex index(Document page, ConversionBudget budget) {
        return new PageIndex(page, html -> HtmlParser.parse(html, page.baseUri(), budget), budget);
    }

    private static Page page(Conversion conversion) {
        DocumentProperties about = conversion.properties();
        return new Page(conversion.text(), about.title(), about.author(), about.date(), about.language());
    }
}
