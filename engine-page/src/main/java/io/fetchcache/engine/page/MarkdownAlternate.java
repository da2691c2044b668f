package io.fetchcache.engine.page;

import io.fetchcache.convert.Conversion;
import io.fetchcache.convert.ConversionBudget;
import io.fetchcache.convert.Source;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.Outcome;
import io.fetchcache.engine.core.UpstreamRequest;
import io.fetchcache.engine.core.UpstreamResponse;
import io.fetchcache.engine.core.UpstreamSession;
import java.util.concurrent.CompletableFuture;
import okhttp3.HttpUrl;

/** Fetches the Markdown that a script shell names with {@code rel=alternate}, and gives it as that page's document. */
final class MarkdownAlternate {
    private final String askedUrl;
    private final HttpUrl shellUrl;
    private final ConversionResult.Shell shell;
    private final UpstreamRequest request;

    MarkdownAlternate(String askedUrl, UpstreamResponse shellResponse, ConversionResult.Shell shell) {
        this.askedUrl = askedUrl;
        this.shellUrl = shellResponse.url();
        this.shell = shell;
        this.request = shellResponse.redirectTo(shell.markdownUrl().orElseThrow());
    }

    /** Fails if the Markdown cannot be had, as when the site answers every address with its shell. */
    CompletableFuture<Outcome> fetch(UpstreamSession session) {
        return session.sendMetered(request, (response, memory) -> read(response, memory.conversionBudget()));
    }

    private Outcome read(UpstreamResponse response, ConversionBudget budget) {
        Source source = new Source(
                response.requireSuccess().bytes(),
                response.header("Content-Type").orElse(""),
                response.url().toString(),
                false);
        if (ContentSniffer.isBlank(source) || ContentSniffer.syntax(source) != ContentSniffer.Syntax.TEXT) {
            throw shell.failure();
        }
        Conversion markdown = new MarkdownConverter().convert(source, budget);
        Conversion described = markdown.withProperties(markdown.properties().or(shell.properties()));
        Document document = new ConversionResult.Content(described).toDocument(askedUrl, shellUrl, response.status());
        return new Outcome.Fetched(document.withHints(response.pageHints()));
    }
}
