package io.fetchcache.engine.page;

import io.fetchcache.convert.Conversion;
import io.fetchcache.convert.ConversionBudget;
import io.fetchcache.convert.DocumentProperties;
import io.fetchcache.convert.Source;
import io.fetchcache.convert.html.HtmlToMarkdown;
import io.fetchcache.convert.html.HtmlToMarkdown.Page;
import io.fetchcache.convert.pdf.PdfConverter;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Format;
import io.fetchcache.domain.Reason;
import io.fetchcache.engine.core.UpstreamResponse;
import java.util.Optional;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.parser.Parser;
import org.jsoup.parser.Tag;

/**
 * Reads one downloaded body, by its kind. It does no I/O, and may take seconds.
 *
 * @param contentType the header as it was sent, or nothing
 * @param refresh the {@code Refresh} header, or nothing
 * @param url where the body came from, after redirects
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to copy.
record Body(byte[] bytes, String contentType, String refresh, String url) {

    /** A page that says more has its own text to read first. */
    private static final int MOST_TEXT_OF_A_FORWARD = 600;

    private static final PdfConverter PDF = new PdfConverter();

    static Body of(UpstreamResponse response) {
        return new Body(
                response.bytes(),
                response.header("Content-Type").orElse(""),
                response.header("Refresh").orElse(""),
                response.url().toString());
    }

    /** @throws FetchException if the body is a wall, is empty or cannot be read */
    Reading read(boolean raw) {
        Source source = new Source(bytes, contentType, url, raw);
        if (PDF.accepts(source)) {
            return pdf(source);
        }
        ContentKind.requireText(bytes, contentType);
        String text = bytes.length == 0 ? "" : Decoding.text(bytes, contentType);
        if (text.isBlank()) {
            return new Reading.Forward(Refresh.target(refresh, url, url)
                    .orElseThrow(() -> new FetchException(
                            Reason.THIN_CONTENT, "The site answered with an empty page. Use another source.")));
        }
        return switch (ContentKind.of(text, contentType)) {
            case HTML -> html(Jsoup.parse(text, url), raw);
            case XHTML -> html(Jsoup.parse(text, url, xhtmlParser()), raw);
            case FEED -> raw ? asItIs(text, Format.MARKDOWN) : feed(text);
            case JSON -> asItIs(text, Format.JSON);
            case TEXT -> asItIs(text, Format.MARKDOWN);
        };
    }

    /** The wall that the body of an error reply shows, if it shows one. */
    Optional<FetchException> wall() {
        try {
            return bytes.length == 0
                    ? Optional.empty()
                    : Walls.find(Glance.at(Jsoup.parse(Decoding.text(bytes, contentType))), true);
        } catch (FetchException notText) {
            return Optional.empty();
        }
    }

    private Reading html(Document page, boolean raw) {
        Glance glance = Glance.at(page);
        Optional<FetchException> wall = Walls.find(glance, false);
        if (wall.isPresent()) {
            throw wall.get();
        }
        Optional<String> target =
                Refresh.target(refresh, url, url).or(() -> Refresh.target(glance.refresh(), page.baseUri(), url));
        if (target.isPresent() && glance.textLength() <= MOST_TEXT_OF_A_FORWARD) {
            return new Reading.Forward(target.get());
        }
        boolean framed = Frames.replaceWithLinks(page, glance);
        Page converted = raw || framed ? HtmlToMarkdown.wholePage(page) : HtmlToMarkdown.mainContent(page);
        if (Shells.isShell(glance, converted.markdown())) {
            String advice =
                    raw || glance.textLength() < 200 ? "Use another source." : "Try raw=true, or another source.";
            String cause = glance.isScripted() ? ": it needs a browser to run its scripts. " : ". ";
            return new Reading.Shell(
                    new FetchException(Reason.THIN_CONTENT, "The page has no readable content" + cause + advice));
        }
        return new Reading.Content(converted, Format.MARKDOWN);
    }

    /** In XHTML any element may close itself. As HTML, {@code <script/>} would swallow the rest of the page. */
    private static Parser xhtmlParser() {
        Parser parser = Parser.htmlParser();
        parser.tagSet().onNewTag(tag -> tag.set(Tag.SelfClose));
        return parser;
    }

    private Reading feed(String xml) {
        Page feed = Feeds.read(xml, url);
        return feed.markdown().isEmpty() ? asItIs(xml, Format.MARKDOWN) : new Reading.Content(feed, Format.MARKDOWN);
    }

    private Reading pdf(Source source) {
        Conversion pdf = PDF.convert(source, ConversionBudget.unlimited());
        DocumentProperties about = pdf.properties();
        Page page = new Page(pdf.text(), about.title(), about.author(), about.date(), about.language());
        return new Reading.Content(page, Format.MARKDOWN);
    }

    private static Reading asItIs(String text, Format format) {
        return new Reading.Content(
                new Page(text, Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty()), format);
    }
}
