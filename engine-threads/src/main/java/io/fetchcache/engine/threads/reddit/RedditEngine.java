package io.fetchcache.engine.threads.reddit;

import io.fetchcache.domain.Capabilities;
import io.fetchcache.domain.Engine;
import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Option;
import io.fetchcache.domain.Outcome;
import io.fetchcache.domain.Validators;
import io.fetchcache.engine.core.UpstreamClient;
import io.fetchcache.engine.core.UpstreamSession;
import io.fetchcache.engine.threads.ThreadOptions;
import io.fetchcache.engine.threads.internal.ApiRequests;
import io.fetchcache.engine.threads.internal.SiteUrls;
import io.fetchcache.support.Checks;
import io.fetchcache.support.Futures;
import io.fetchcache.support.Timer;
import io.opentelemetry.api.OpenTelemetry;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * Reads Reddit threads, comment permalinks, share links and subreddit listings. Thread-safe. Build one for each app:
 * it holds the token, the quota and the queue of {@code morechildren} calls.
 *
 * <pre>{@code
 * Engine reddit = RedditEngine.builder(client).credentials(clientId, clientSecret).build();
 * }</pre>
 *
 * <p>A request that fails after a thread's first gives a document marked {@code partial}, not an error.
 */
public final class RedditEngine implements Engine {
    public static final String NAME = "reddit";
    public static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(4);

    public static final Capabilities CAPABILITIES = new Capabilities(List.of("Reddit threads"), ThreadOptions.ALL)
            .and(new Capabilities(
                    List.of(),
                    List.of(RedditOptions.EXPAND, RedditOptions.LIMIT, RedditOptions.DEPTH, RedditOptions.SORT)));

    private final UpstreamClient client;
    private final Access access;
    private final Duration timeout;
    private final EngineOptions threadDefaults;
    private final EngineOptions listingDefaults;
    private final RedditMetrics metrics;
    private final RedditApi api;

    private RedditEngine(Builder settings) {
        client = settings.client;
        access = new Access(settings.baseUrl, settings.clientId, settings.clientSecret, settings.userAgent);
        timeout = settings.timeout;
        threadDefaults = settings.defaults.resolvedAgainst(ThreadOptions.DEFAULTS
                .with(RedditOptions.EXPAND, 3)
                .with(RedditOptions.LIMIT, 500)
                .with(RedditOptions.DEPTH, 20)
                .with(RedditOptions.SORT, "top"));
        listingDefaults = threadDefaults.retaining(Set.of(Option.FORMAT));
        metrics = new RedditMetrics(settings.openTelemetry, access.method(), settings.clock);
        Quota quota = new Quota(settings.quota, settings.quotaWindow, settings.clock, settings.timer);
        api = new RedditApi(client, access, quota, metrics, settings.clock, settings.timer);
    }

    public static Builder builder(UpstreamClient client) {
        return new Builder(client);
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Capabilities capabilities() {
        return CAPABILITIES;
    }

    @Override
    public Optional<FetchRequest> claim(FetchRequest request) {
        return RedditUrl.parse(request.url())
                .map(url -> new FetchRequest(url.canonical(), inEffect(request.options(), url), NAME));
    }

    private EngineOptions inEffect(EngineOptions given, RedditUrl url) {
        if (url instanceof RedditUrl.Listing) {
            return given.resolvedAgainst(listingDefaults);
        }
        EngineOptions defaults =
                url instanceof RedditUrl.Comments comments && !comments.sort().isEmpty()
                        ? threadDefaults.with(RedditOptions.SORT, comments.sort())
                        : threadDefaults;
        return given.resolvedAgainst(defaults);
    }

    @Override
    public CompletableFuture<Outcome> fetch(FetchRequest claimed, Optional<Validators> validators) {
        return Futures.attempt(() -> {
            RedditUrl url = RedditUrl.parse(claimed.url())
                    .orElseThrow(() -> FetchException.invalidRequest("That is not a Reddit thread or listing."));
            EngineOptions options = inEffect(claimed.options(), url);
            UpstreamSession session = client.session(NAME, timeout);
            return Futures.then(
                    new RedditCrawl(api, metrics, options, session).read(url),
                    read -> ApiRequests.render(
                            session, () -> read.render(options).with("reddit_method", access.method())));
        });
    }

    /**
     * Only when the API itself is failing. The page is on the same site, so after a block or a rate limit it would be
     * a way around them, and for a private or missing thread it would pass a login wall off as the content.
     */
    @Override
    public boolean allowsFallbackAfter(FetchException failure) {
        return ApiRequests.isOutage(failure);
    }

    /** Whether an app's credentials are set. Without them Reddit usually answers with a block. */
    public boolean hasCredentials() {
        return access.hasCredentials();
    }

    /**
     * Asks Reddit for a token, unless a good one is held. The future fails with a {@link FetchException} that names
     * the cause if the credentials are missing or refused, or if Reddit cannot be reached.
     */
    public CompletableFuture<Void> checkCredentials() {
        return hasCredentials()
                ? api.checkCredentials()
                : CompletableFuture.failedFuture(
                        FetchException.invalidRequest(Refusals.CREDENTIAL_SETTINGS + " must be set first."));
    }

    /** The settings of the engine. A method that is given a bad value throws {@link IllegalArgumentException}. */
    public static final class Builder {
        private final UpstreamClient client;
        private Optional<String> baseUrl = Optional.empty();
        private String clientId = "";
        private String clientSecret = "";
        private String userAgent = "jvm:fetchcache:" + UpstreamClient.VERSION;
        private EngineOptions defaults = EngineOptions.NONE;
        private Duration timeout = DEFAULT_TIMEOUT;
        private int quota;
        private Duration quotaWindow = Duration.ofMinutes(1);
        private InstantSource clock = InstantSource.system();
        private Timer timer = Timer.SYSTEM;
        private OpenTelemetry openTelemetry = OpenTelemetry.noop();

        private Builder(UpstreamClient client) {
            this.client = client;
        }

        /**
         * Sends every request there, those for tokens and share links too. It is trusted: the address guard skips it.
         *
         * @param url a scheme, host and port only
         */
        public Builder baseUrl(String url) {
            baseUrl = Optional.of(SiteUrls.baseUrl("baseUrl", url));
            return this;
        }

        /**
         * The operator's own OAuth app. With both empty, which is the default, Reddit is asked anonymously.
         *
         * @param secret empty for an "installed" app, which has none
         */
        public Builder credentials(String id, String secret) {
            if (id.isBlank() && !secret.isBlank()) {
                throw new IllegalArgumentException("credentials needs a client id with its secret");
            }
            clientId = id.strip();
            clientSecret = secret.strip();
            return this;
        }

        /** Reddit asks for {@code platform:app-id:version (by /u/name)}. By default {@code jvm:fetchcache:VERSION}. */
        public Builder userAgent(String value) {
            userAgent = UpstreamClient.checkedUserAgent(value);
            return this;
        }

        /**
         * Options for callers who do not set them. The rest stay at {@code format=markdown}, {@code expand=3},
         * {@code limit=500}, {@code depth=20}, {@code sort=top}, {@code keep_created=true} and no caps.
         */
        public Builder defaults(EngineOptions options) {
            defaults = options;
            return this;
        }

        /** For all the requests of one fetch; {@link #DEFAULT_TIMEOUT} by default. Each also has 30 s at most. */
        public Builder timeout(Duration limit) {
            timeout = Checks.positive("timeout", limit);
            return this;
        }

        /** The most requests that this engine sends in any {@code window}. By default 0, which is no limit. */
        public Builder quota(int requests, Duration window) {
            quota = Checks.atLeast(0, "quota", requests);
            quotaWindow = Checks.positive("the quota's window", window);
            return this;
        }

        /** The time for the token's lifetime and the quota. Give a {@link #timer} that agrees with it. */
        public Builder clock(InstantSource source) {
            clock = source;
            return this;
        }

        public Builder timer(Timer source) {
            timer = source;
            return this;
        }

        public Builder openTelemetry(OpenTelemetry telemetry) {
            openTelemetry = telemetry;
            return this;
        }

        public RedditEngine build() {
            return new RedditEngine(this);
        }
    }
}
