package io.fetchcache.engine.page;

import io.fetchcache.convert.ConversionBudget;
import io.fetchcache.convert.Converter;
import io.fetchcache.convert.Source;
import io.fetchcache.convert.pdf.PdfConverter;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Gives a body to the first converter that accepts it. The result is the content, another URL that the page forwards
 * to, or the finding that the page needs a browser.
 */
final class Converters {
    private final List<Converter> converters;

    /** @param added the embedder's converters, which are asked before the built-in ones */
    Converters(List<Converter> added) {
        Stream<Converter> builtIn = Stream.of(
                new PdfConverter(),
                new HtmlConverter(),
                new FeedConverter(),
                new MarkdownConverter(),
                new TextConverter());
        converters = Stream.concat(added.stream(), builtIn).toList();
    }

    /**
     * Converts one body. It does no I/O, and may take seconds.
     *
     * @param refresh the {@code Refresh} header, or an empty string
     * @throws FetchException if the body is a bot wall, is empty, is past a limit or is of a type that nothing reads
     */
    ConversionResult read(Source source, String refresh, ConversionBudget budget) {
        if (ContentSniffer.isBlank(source)) {
            return new ConversionResult.Forward(Refresh.target(refresh, source.url(), source.url())
                    .orElseThrow(() -> new FetchException(
                            Reason.THIN_CONTENT, "The site answered with an empty page. Use another source.")));
        }
        for (Converter converter : converters) {
            if (converter.accepts(source)) {
                // Only an HTML page can send its reader elsewhere or need a browser.
                ConversionResult result = converter instanceof HtmlConverter html
                        ? html.read(source, refresh, budget)
                        : new ConversionResult.Content(converter.convert(source, budget));
                if (result instanceof ConversionResult.Content content) {
                    budget.keepOnly(content.conversion().text());
                }
                return result;
            }
        }
        throw new FetchException(
                Reason.UNSUPPORTED_TYPE,
                "The content is of type " + FetchException.quote(ContentSniffer.typeName(source))
                        + ", which cannot be read. Look for a version in one of these formats: "
                        + converters.stream().map(Converter::name).distinct().collect(Collectors.joining(", ")) + ".");
    }
}
