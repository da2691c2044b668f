package io.fetchcache.engine.page;

import io.fetchcache.convert.Conversion;
import io.fetchcache.convert.ConversionBudget;
import io.fetchcache.convert.Converter;
import io.fetchcache.convert.Source;
import io.fetchcache.convert.html.HtmlParser;
import io.fetchcache.convert.html.HtmlToMarkdown;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.fetchcache.engine.page.ContentSniffer.Syntax;
import java.util.Optional;
import org.jsoup.nodes.Document;

/** Converts a downloaded HTML page, unless it is a bot wall, a redirect page or a script shell. */
final class HtmlConverter implements Converter {
    /** A page with more text than this is read, even if it also redirects. */
    private static final int MAX_REDIRECT_TEXT = 600;

    @Override
    public String name() {
        return "HTML";
    }

    @Override
    public boolean accepts(Source source) {
        Syntax syntax = ContentSniffer.syntax(source);
        return syntax == Syntax.HTML || syntax == Syntax.XHTML;
    }

    @Override
    public Conversion convert(Source source, ConversionBudget budget) {
        if (read(source, "", budget) instanceof ConversionResult.Content content) {
            return content.conversion();
        }
        throw new FetchException(Reason.THIN_CONTENT, "The page has no readable content. Use another source.");
    }

    /** Like {@link #convert}, but it also says what a fetcher can do about a page with no content. */
    ConversionResult read(Source source, String refresh, ConversionBudget budget) {
        String url = source.url();
        Document page = parse(source, budget);
        PageSummary summary = PageSummary.of(page);
        Optional<FetchException> wall = BotWallDetector.find(summary, false);
        if (wall.isPresent()) {
            throw wall.get();
        }
        Optional<String> target =
                Refresh.target(refresh, url, url).or(() -> Refresh.target(summary.refresh(), page.baseUri(), url));
        if (target.isPresent() && summary.textLength() <= MAX_REDIRECT_TEXT) {
            return new ConversionResult.Forward(target.get());
        }
        Optional<String> markdown = source.raw() ? Optional.empty() : markdownAlternate(page, url);
        Conversion conversion = convert(page, summary, source.raw(), budget);
        if (ScriptShellDetector.isShell(summary, conversion.text())) {
            String advice = source.raw() || summary.textLength() < 200
                    ? "Use another source."
                    : "Try raw=true, or another source.";
            String cause = summary.isScripted() ? ": it needs a browser to run its scripts. " : ". ";
            return new ConversionResult.Shell(
                    new FetchException(Reason.THIN_CONTENT, "The page has no readable content" + cause + advice),
                    markdown,
                    conversion.properties());
        }
        return new ConversionResult.Content(conversion);
    }

    /** Converts a parsed page, whether it was downloaded or rendered. */
    static Conversion convert(Document page, PageSummary summary, boolean raw, ConversionBudget budget) {
        if (summary.isScripted() && !raw) {
            SiteFrame.removeIfAlone(page);
        }
        boolean framed = Frames.replaceWithLinks(page, summary);
        return HtmlToMarkdown.convert(page, raw || framed, budget);
    }

    private static Document parse(Source source, ConversionBudget budget) {
        String html = TextDecoder.decode(source, budget);
        Document page = ContentSniffer.syntax(source) == Syntax.XHTML
                ? HtmlParser.parseXhtml(html, source.url(), budget)
                : HtmlParser.parse(html, source.url(), budget);
        budget.release(2L * html.length());
        return page;
    }

    private static Optional<String> markdownAlternate(Document page, String url) {
        return page.head().children().stream()
                .filter(link -> link.attr("type").endsWith("markdown")
                        && link.attr("rel").equalsIgnoreCase("alternate"))
                .map(link -> link.absUrl("href"))
                .filter(address -> address.startsWith("http") && !address.equals(url))
                .findFirst();
    }
}
