package io.fetchcache.engine.page;

import io.fetchcache.convert.ConversionBudget;
import io.fetchcache.convert.Converter;
import io.fetchcache.convert.Source;
import io.fetchcache.domain.CacheHints;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Option;
import io.fetchcache.domain.Outcome;
import io.fetchcache.domain.Validators;
import io.fetchcache.engine.core.PageFetcher;
import io.fetchcache.engine.core.ReaderMemory;
import io.fetchcache.engine.core.UpstreamClient;
import io.fetchcache.engine.core.UpstreamRequest;
import io.fetchcache.engine.core.UpstreamResponse;
import io.fetchcache.engine.core.UpstreamSession;
import io.fetchcache.support.Futures;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Downloads any URL and hands the body to a {@link Converter}. It follows a page that only forwards to another, and
 * gives one that needs JavaScript to the {@link Renderer}. A bot wall or an empty page is a failure.
 * Thread-safe. Building one loads no parser.
 *
 * <pre>{@code
 * Dispatcher pages = EngineRouter.builder(PageEngine.builder(client).build()).build();
 * }</pre>
 */
public final class PageEngine implements PageFetcher {
    public static final String NAME = "page";

    // Metadata, each present only if it is known.
    /** Where redirects ended, if that is another host or path than was asked for. */
    public static final String FINAL_URL = "final_url";

    public static final String AUTHOR = "author";
    /** The day of publication, such as {@code 2024-03-09}. */
    public static final String DATE = "date";
    /** A tag such as {@code en-GB}. */
    public static final String LANGUAGE = "language";
    /** {@code browser} or {@code crawl4ai}, if a browser rendered the page. */
    public static final String RENDERER = "renderer";

    private static final String ACCEPT_HTML = "text/html,application/xhtml+xml,*/*;q=0.8";
    private static final String ACCEPT_MARKDOWN = "text/markdown,text/html;q=0.9,application/xhtml+xml;q=0.9,*/*;q=0.8";

    private final UpstreamClient client;
    private final Duration timeout;
    private final Converters converters;
    private final PageRendering rendering;

    private PageEngine(Builder settings) {
        client = settings.client;
        timeout = settings.timeout;
        converters = new Converters(settings.converters);
        rendering = new PageRendering(settings.renderer, () -> client.session(NAME, timeout));
    }

    public static Builder builder(UpstreamClient client) {
        return new Builder(client);
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Optional<FetchRequest> claim(FetchRequest request) {
        // A flag that is off is left out, so that saying so and saying nothing share an entry.
        EngineOptions options = request.options().retaining(Set.of());
        if (request.options().isOn(Option.RAW)) {
            options = options.with(Option.RAW, true);
        }
        if (rendering.scans(request)) {
            options = options.with(Option.SCAN_FULL_PAGE, true);
        }
        return Optional.of(new FetchRequest(request.url(), options, NAME));
    }

    @Override
    public CompletableFuture<Outcome> fetch(FetchRequest claimed, Optional<Validators> validators) {
        return fetch(claimed, validators, TakeOver.NEVER);
    }

    @Override
    public CompletableFuture<Outcome> fetch(FetchRequest claimed, Optional<Validators> validators, TakeOver takeOver) {
        return Futures.attempt(() -> {
            UpstreamRequest request = UpstreamRequest.get(claimed.url())
                    .header("Accept", claimed.options().isOn(Option.RAW) ? ACCEPT_HTML : ACCEPT_MARKDOWN);
            Supplier<CompletableFuture<Outcome>> download =
                    () -> download(claimed, client.session(NAME, timeout), request.validators(validators), takeOver);
            return claimed.options().isOn(Option.SCAN_FULL_PAGE)
                    ? rendering.scan(claimed, request.url(), download)
                    : download.get();
        });
    }

    private CompletableFuture<Outcome> download(
            FetchRequest claimed, UpstreamSession session, UpstreamRequest request, TakeOver takeOver) {
        TextDecoder.preload();
        return Futures.then(
                session.sendMetered(
                        request,
                        (response, memory) ->
                                takeOver.offer(response).orElseGet(() -> nextStep(claimed, session, response, memory))),
                Supplier::get);
    }

    /** The step is returned rather than taken, so that this body is released before another is asked for. */
    private Supplier<CompletableFuture<Outcome>> nextStep(
            FetchRequest claimed, UpstreamSession session, UpstreamResponse response, ReaderMemory memory) {
        if (response.isNotModified()) {
            return done(new Outcome.NotModified(response.pageHints()));
        }
        ConversionBudget budget = memory.conversionBudget();
        BotWallDetector.check(response, budget);
        UnfinishedReply.requireBody(response);
        Source source = new Source(
                response.requireSuccess().bytes(),
                response.header("Content-Type").orElse(""),
                response.url().toString(),
                claimed.options().isOn(Option.RAW));
        ConversionResult result =
                converters.read(source, response.header("Refresh").orElse(""), budget);
        if (result instanceof ConversionResult.Forward forward) {
            UpstreamRequest next = response.redirectTo(forward.target());
            return () -> download(claimed, session, next, TakeOver.NEVER);
        }
        if (result instanceof ConversionResult.Shell shell) {
            CacheHints shellHints = response.pageHints();
            Supplier<CompletableFuture<Outcome>> rendered =
                    () -> rendering.renderShell(claimed, response.url(), shellHints, shell.failure());
            if (shell.markdownUrl().isEmpty()) {
                return rendered;
            }
            MarkdownAlternate alternate = new MarkdownAlternate(claimed.url(), response, shell);
            return () -> Futures.recover(alternate.fetch(session), failure -> rendered.get());
        }
        Document document =
                ((ConversionResult.Content) result).toDocument(claimed.url(), response.url(), response.status());
        return done(new Outcome.Fetched(UnfinishedReply.mark(document).withHints(response.pageHints())));
    }

    private static Supplier<CompletableFuture<Outcome>> done(Outcome outcome) {
        return () -> CompletableFuture.completedFuture(outcome);
    }

    /** The settings of an engine. A method that is given a bad value throws {@link IllegalArgumentException}. */
    public static final class Builder {
        private final UpstreamClient client;
        private final List<Converter> converters = new ArrayList<>();
        private Duration timeout = Duration.ofSeconds(30);
        private @Nullable Renderer renderer;

        private Builder(UpstreamClient client) {
            this.client = client;
        }

        /** For one page's queueing, redirects, download and conversion together. By default 30 s. */
        public Builder timeout(Duration limit) {
            if (limit.isNegative() || limit.isZero()) {
                throw new IllegalArgumentException("a page's timeout must be more than 0");
            }
            timeout = limit;
            return this;
        }

        /**
         * A browser for pages that come back empty and for {@code scan_full_page}. By default there is none. With one,
         * give the router and the cache {@code Fragments.ROUTES}.
         */
        public Builder renderer(Renderer browser) {
            renderer = browser;
            return this;
        }

        /** Adds a kind of document. Converters are asked in the order they were added, and before the built-in ones. */
        public Builder converter(Converter converter) {
            converters.add(converter);
            return this;
        }

        public PageEngine build() {
            return new PageEngine(this);
        }
    }
}
