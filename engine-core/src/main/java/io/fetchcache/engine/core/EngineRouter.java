package io.fetchcache.engine.core;

import io.fetchcache.domain.Capabilities;
import io.fetchcache.domain.Dispatcher;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.Engine;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Fragments;
import io.fetchcache.domain.Metadata;
import io.fetchcache.domain.Option;
import io.fetchcache.domain.Outcome;
import io.fetchcache.domain.Reason;
import io.fetchcache.domain.Urls;
import io.fetchcache.domain.Validators;
import io.fetchcache.support.Futures;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.metrics.LongCounter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The {@link Dispatcher} that fetches: it gives each URL to the first engine that claims it, and the rest to the page
 * engine, which also stands in when another engine fails. Thread-safe, and it stores nothing.
 *
 * <pre>{@code
 * Dispatcher dispatcher = EngineRouter.builder(pages).engine(reddit).engine(hackerNews).build();
 * }</pre>
 */
public final class EngineRouter implements Dispatcher {
    /** The metadata field that says why the engine in {@link Metadata#FALLBACK_FROM} failed. */
    public static final String FALLBACK_REASON = "fallback_reason";

    private static final Logger LOG = LoggerFactory.getLogger(EngineRouter.class);

    private final Engine pages;
    private final List<Engine> dedicated;
    private final Map<String, Engine> byName = new HashMap<>();
    private final Fragments fragments;
    private final UnaryOperator<String> errorWording;
    private final Capabilities capabilities;
    private final LongCounter fallbacks;

    private EngineRouter(Builder builder) {
        pages = builder.pages;
        dedicated = List.copyOf(builder.dedicated);
        fragments = builder.fragments;
        errorWording = builder.errorWording;
        fallbacks = builder.openTelemetry
                .getMeter(UpstreamTelemetry.SCOPE)
                .counterBuilder("omnifeed_engine_fallbacks")
                .setDescription("Failed fetches that were handed to the page engine.")
                .build();
        capabilities = dedicated.stream().map(Engine::capabilities).reduce(pages.capabilities(), Capabilities::and);
        byName.put(pages.name(), pages);
        for (Engine engine : dedicated) {
            if (byName.put(engine.name(), engine) != null) {
                throw new IllegalArgumentException("two engines are named " + engine.name());
            }
        }
    }

    /** Starts a router whose last resort is {@code pages}. */
    public static Builder builder(Engine pages) {
        return new Builder(pages);
    }

    @Override
    public Capabilities capabilities() {
        return capabilities;
    }

    @Override
    public FetchRequest resolve(FetchRequest request) {
        FetchRequest clean = FetchRequest.of(UrlParser.canonical(request.url(), fragments), request.options());
        for (Engine engine : dedicated) {
            Optional<FetchRequest> claim = engine.claim(clean);
            if (claim.isPresent()) {
                return namesFormat(request) ? withoutFallback(claim.get()) : claim.get();
            }
        }
        return claimAsPage(clean);
    }

    @Override
    public CompletableFuture<Document> dispatch(FetchRequest request) {
        return Futures.map(
                Futures.attempt(() -> fetch(resolve(request), Optional.empty())),
                outcome -> documentOf(outcome).with(Metadata.SOURCE, request.url()));
    }

    @Override
    public CompletableFuture<Outcome> fetch(FetchRequest resolved, Optional<Validators> validators) {
        Engine engine = byName.get(resolved.engine());
        if (engine == null) {
            return CompletableFuture.failedFuture(FetchException.invalidRequest(
                    "No engine is named " + FetchException.quote(resolved.engine()) + ". Resolve the request first."));
        }
        if (engine instanceof RecognizingEngine recognizer && pages instanceof PageFetcher fetcher) {
            return Futures.attempt(() -> recognizer.needsPage(resolved)
                    ? fetchAsPageFirst(fetcher, recognizer, resolved, validators)
                    : fetchWith(engine, resolved, validators));
        }
        return fetchWith(engine, resolved, validators);
    }

    private CompletableFuture<Outcome> fetchAsPageFirst(
            PageFetcher fetcher, RecognizingEngine engine, FetchRequest resolved, Optional<Validators> validators) {
        FetchRequest asPage = claimAsPage(FetchRequest.of(resolved.url(), resolved.options()));
        PageFetcher.TakeOver takeOver =
                page -> engine.recognize(resolved, page).map(found -> () -> fetchWith(engine, found, Optional.empty()));
        return withFallback(fetcher, asPage, run(asPage, () -> fetcher.fetch(asPage, validators, takeOver)));
    }

    private CompletableFuture<Outcome> fetchWith(Engine engine, FetchRequest claimed, Optional<Validators> validators) {
        return withFallback(engine, claimed, run(engine, claimed, validators));
    }

    private CompletableFuture<Outcome> withFallback(
            Engine engine, FetchRequest resolved, CompletableFuture<Outcome> fetch) {
        return Futures.recover(fetch, thrown -> {
            FetchException original = FetchException.from(thrown);
            FetchException failure = original.withMessage(errorWording.apply(original.getMessage()));
            if (failure.reason() == Reason.ERROR && !(thrown instanceof FetchException)) {
                LOG.error("The {} engine failed unexpectedly on {}", engine.name(), resolved, thrown);
            }
            return mayFallBack(engine, resolved, failure)
                    ? fallBack(resolved, failure)
                    : CompletableFuture.failedFuture(failure);
        });
    }

    private boolean mayFallBack(Engine engine, FetchRequest resolved, FetchException failure) {
        return !engine.name().equals(pages.name())
                && !resolved.options().isOn(Option.NO_FALLBACK)
                && failure.reason() != Reason.CANCELED
                && engine.allowsFallbackAfter(failure);
    }

    private CompletableFuture<Outcome> fallBack(FetchRequest resolved, FetchException cause) {
        String from = resolved.engine();
        String reason = cause.reason().toString();
        fallbacks.add(
                1,
                Attributes.builder()
                        .put("from_engine", from)
                        .put("reason", reason)
                        .build());
        String notice = "Note: the dedicated " + from + " engine failed (" + reason
                + "); this is the generic page render instead.";
        return Futures.branch(
                Futures.attempt(() ->
                        run(pages, claimAsPage(FetchRequest.of(resolved.url(), resolved.options())), Optional.empty())),
                outcome -> {
                    Document page = documentOf(outcome);
                    Document marked = page.with(Metadata.ENGINE, from)
                            .with(Metadata.FALLBACK_FROM, from)
                            .with(FALLBACK_REASON, reason)
                            .with(
                                    Metadata.NOTICE,
                                    page.notice().map(own -> notice + " " + own).orElse(notice));
                    return CompletableFuture.completedFuture(new Outcome.FellBack(marked, cause));
                },
                // The first failure is the one that says what is wrong, and whether a stale copy may be served.
                alsoFailed -> CompletableFuture.failedFuture(cause));
    }

    private static CompletableFuture<Outcome> run(
            Engine engine, FetchRequest claimed, Optional<Validators> validators) {
        return run(claimed, () -> engine.fetch(claimed, validators));
    }

    private static CompletableFuture<Outcome> run(FetchRequest claimed, Supplier<CompletableFuture<Outcome>> fetch) {
        return Futures.map(
                Futures.attempt(fetch),
                outcome -> outcome instanceof Outcome.Fetched fetched
                        ? new Outcome.Fetched(finished(fetched.document(), claimed))
                        : outcome);
    }

    private static Document finished(Document document, FetchRequest claimed) {
        if (document.text().isBlank()) {
            throw new FetchException(
                    Reason.THIN_CONTENT, Urls.redact(claimed.url()) + " has no readable content. Try another source.");
        }
        // A page that another engine took over already has that engine's name.
        return document.with(Metadata.SOURCE, claimed.url())
                .with(Metadata.ENGINE, document.metadata().getOrDefault(Metadata.ENGINE, claimed.engine()))
                .with(Metadata.VERSION, document.text().version());
    }

    private static Document documentOf(Outcome outcome) {
        if (outcome instanceof Outcome.Fetched fetched) {
            return fetched.document();
        }
        if (outcome instanceof Outcome.FellBack fellBack) {
            return fellBack.document();
        }
        throw new FetchException(Reason.BAD_RESPONSE, "The origin answered \"not modified\" unasked. Try again later.");
    }

    private FetchRequest claimAsPage(FetchRequest clean) {
        return pages.claim(clean)
                .orElseThrow(() -> FetchException.invalidRequest("No engine reads " + Urls.redact(clean.url()) + "."));
    }

    /** In a request that is already resolved, the format may be a default that the caller never named. */
    private static boolean namesFormat(FetchRequest request) {
        return request.engine().equals(FetchRequest.DEFAULT_ENGINE)
                && request.options().get(Option.FORMAT).isPresent();
    }

    private static FetchRequest withoutFallback(FetchRequest claimed) {
        return new FetchRequest(claimed.url(), claimed.options().with(Option.NO_FALLBACK, true), claimed.engine());
    }

    /** The settings of a router. */
    public static final class Builder {
        private final Engine pages;
        private final List<Engine> dedicated = new ArrayList<>();
        private Fragments fragments = Fragments.IGNORED;
        private UnaryOperator<String> errorWording = UnaryOperator.identity();
        private OpenTelemetry openTelemetry = OpenTelemetry.noop();

        private Builder(Engine pages) {
            this.pages = pages;
        }

        /** Adds a dedicated engine. Engines are asked in the order they were added. */
        public Builder engine(Engine engine) {
            dedicated.add(engine);
            return this;
        }

        /** Which fragments stay in a URL. By default none does. */
        public Builder fragments(Fragments kept) {
            fragments = kept;
            return this;
        }

        /**
         * Rewrites the message of each failed fetch. Messages name builder methods, such as
         * {@code AddressGuard.allowing}, and a program can put the names of its own settings in their place.
         */
        public Builder errorWording(UnaryOperator<String> rewrite) {
            errorWording = rewrite;
            return this;
        }

        public Builder openTelemetry(OpenTelemetry telemetry) {
            openTelemetry = telemetry;
            return this;
        }

        /**
         * Builds the router.
         *
         * @throws IllegalArgumentException if two engines, or two of their options, have one name
         */
        public EngineRouter build() {
            return new EngineRouter(this);
        }
    }
}
