package io.fetchcache.engine.page;

import io.fetchcache.convert.Conversion;
import io.fetchcache.convert.ConversionBudget;
import io.fetchcache.convert.html.HtmlParser;
import io.fetchcache.convert.html.HtmlToMarkdown;
import io.fetchcache.domain.CacheHints;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Metadata;
import io.fetchcache.domain.Option;
import io.fetchcache.domain.Outcome;
import io.fetchcache.domain.Reason;
import io.fetchcache.domain.Urls;
import io.fetchcache.engine.core.CachingHeaders;
import io.fetchcache.engine.core.UpstreamResponse;
import io.fetchcache.engine.core.UpstreamSession;
import io.fetchcache.support.Futures;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Decides when a {@link PageEngine} uses its {@link Renderer}, and turns what that saw into a document. */
final class PageRendering {
    private static final String HOW_TO_ENABLE = " The operator can turn a browser on with PageEngine.Builder.renderer.";

    private final @Nullable Renderer renderer;
    private final Supplier<UpstreamSession> sessions;

    PageRendering(@Nullable Renderer renderer, Supplier<UpstreamSession> sessions) {
        this.renderer = renderer;
        this.sessions = sessions;
    }

    /** Whether {@code request} asks for a scrolled page, by its own word or by the renderer's default. */
    boolean scans(FetchRequest request) {
        return request.options()
                .get(Option.SCAN_FULL_PAGE)
                .orElseGet(() ->
                        rendererFor(request).filter(Renderer::scansByDefault).isPresent());
    }

    /**
     * Renders and scrolls a page. If that cannot be done, {@code download} gives either the origin's own failure, which
     * a renderer may hide, or a document that needs no browser, such as a PDF.
     */
    CompletableFuture<Outcome> scan(FetchRequest claimed, HttpUrl page, Supplier<CompletableFuture<Outcome>> download) {
        Optional<Renderer> usable = rendererFor(claimed);
        if (usable.isEmpty()) {
            String cause = renderer == null ? "no browser is set up." : "credentials are never given to a browser.";
            return Futures.map(download.get(), outcome -> notScrolled(outcome, cause));
        }
        return Futures.recover(
                render(usable.get(), claimed, page, CacheHints.NONE),
                failure -> FetchException.from(failure).reason() == Reason.THIN_CONTENT
                        ? Futures.map(download.get(), outcome -> notScrolled(outcome, "the browser could not read it."))
                        : CompletableFuture.failedFuture(failure));
    }

    /** Renders a page that came back as a script shell, or else fails as the download did. */
    CompletableFuture<Outcome> renderShell(
            FetchRequest claimed, HttpUrl page, CacheHints shellHints, FetchException downloadFailure) {
        if (renderer == null) {
            return CompletableFuture.failedFuture(
                    new FetchException(Reason.THIN_CONTENT, downloadFailure.getMessage() + HOW_TO_ENABLE));
        }
        return rendererFor(claimed)
                .map(usable -> claimed.options().isOn(Option.SCAN_FULL_PAGE)
                        // A scan downloads the page only after the browser has failed.
                        ? CompletableFuture.<Outcome>failedFuture(emptyInBrowser())
                        : render(usable, claimed, page, shellHints))
                .orElseGet(() -> CompletableFuture.failedFuture(downloadFailure));
    }

    /** A caller's credentials go to their own origin and no other, so not to a renderer. */
    private Optional<Renderer> rendererFor(FetchRequest request) {
        return Optional.ofNullable(renderer).filter(any -> !Urls.hasCredentials(request.url()));
    }

    private CompletableFuture<Outcome> render(
            Renderer browser, FetchRequest claimed, HttpUrl page, CacheHints shellHints) {
        HttpUrl withRoute = page.newBuilder()
                .encodedFragment(HttpUrl.get(claimed.url()).encodedFragment())
                .build();
        return Futures.then(
                browser.render(withRoute, claimed.options()),
                rendered -> sessions.get().convertMetered(2L * rendered.html().length(), memory -> {
                    Document document = toDocument(rendered, claimed, memory.conversionBudget());
                    return new Outcome.Fetched(document.with(PageEngine.RENDERER, browser.name())
                            .withHints(hints(rendered).limitedBy(shellHints)));
                }));
    }

    private static Document toDocument(RenderedPage rendered, FetchRequest claimed, ConversionBudget budget) {
        int status = rendered.status();
        org.jsoup.nodes.Document html =
                HtmlParser.parse(rendered.html(), rendered.url().toString(), budget);
        PageSummary summary = PageSummary.of(html);
        if (status < 400 || BotWallDetector.mayHideWall(status)) {
            BotWallDetector.find(summary, status >= 400).ifPresent(wall -> {
                throw wall;
            });
        }
        if (status >= 400) {
            throw UpstreamResponse.failure(rendered.url(), status);
        }
        Conversion conversion = rendered.markdown()
                .map(markdown -> Conversion.markdown(markdown).withProperties(HtmlToMarkdown.properties(html)))
                .orElseGet(() ->
                        HtmlConverter.convert(html, summary, claimed.options().isOn(Option.RAW), budget));
        if (ScriptShellDetector.isShell(summary, conversion.text())) {
            throw emptyInBrowser();
        }
        Document document = new ConversionResult.Content(
                        rendered.notice().map(conversion::withNotice).orElse(conversion))
                .toDocument(claimed.url(), rendered.url(), status);
        return UnfinishedReply.mark(document);
    }

    /** The origin's validators are those of the shell, and say nothing about what its scripts loaded. */
    private static CacheHints hints(RenderedPage rendered) {
        Headers.Builder headers = new Headers.Builder();
        rendered.headers().forEach((name, value) -> {
            // A browser joins repeated headers with line breaks, and also lists HTTP/2's, such as ":status".
            if (name.matches("[\\w-]+")) {
                headers.addUnsafeNonAscii(name, value.replace('\n', ','));
            }
        });
        return CachingHeaders.read(headers.build(), Instant.now());
    }

    private static Outcome notScrolled(Outcome outcome, String cause) {
        if (!(outcome instanceof Outcome.Fetched fetched)) {
            return outcome;
        }
        String earlier = fetched.document().notice().map(notice -> notice + " ").orElse("");
        return new Outcome.Fetched(
                fetched.document().with(Metadata.NOTICE, earlier + "The page was not scrolled, because " + cause));
    }

    private static FetchException emptyInBrowser() {
        return new FetchException(
                Reason.THIN_CONTENT, "The page has no readable content, even in a browser. Use another source.");
    }
}
