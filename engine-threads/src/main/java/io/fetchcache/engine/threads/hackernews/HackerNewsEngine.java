package io.fetchcache.engine.threads.hackernews;

import io.fetchcache.domain.Capabilities;
import io.fetchcache.domain.Engine;
import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Option;
import io.fetchcache.domain.Outcome;
import io.fetchcache.domain.Validators;
import io.fetchcache.engine.core.UpstreamClient;
import io.fetchcache.engine.threads.ThreadOptions;
import io.fetchcache.engine.threads.hackernews.HackerNewsUrl.Discussion;
import io.fetchcache.engine.threads.hackernews.HackerNewsUrl.Feed;
import io.fetchcache.engine.threads.internal.ApiRequests;
import io.fetchcache.engine.threads.internal.SiteUrls;
import io.fetchcache.engine.threads.internal.render.Rendition;
import io.fetchcache.support.Checks;
import io.fetchcache.support.Futures;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * Reads Hacker News items and feeds from the Algolia and Firebase APIs, and works while either of them does.
 * Thread-safe.
 *
 * <pre>{@code
 * Engine hackerNews = HackerNewsEngine.builder(client).build();
 * }</pre>
 *
 * <p>If comments that are known to exist cannot be read, the document is marked {@code partial}.
 */
public final class HackerNewsEngine implements Engine {
    public static final String NAME = "hackernews";
    public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(30);
    public static final Capabilities CAPABILITIES = new Capabilities(List.of("Hacker News threads"), ThreadOptions.ALL);

    private static final int DEFAULT_COMMENTS = 500;
    private static final int MAX_COMMENTS = 5000;

    private final UpstreamClient client;
    private final String algoliaUrl;
    private final String firebaseUrl;
    private final Duration timeout;
    private final EngineOptions itemDefaults;
    private final EngineOptions feedDefaults;

    private HackerNewsEngine(Builder settings) {
        client = settings.client;
        algoliaUrl = settings.algoliaUrl;
        firebaseUrl = settings.firebaseUrl;
        timeout = settings.timeout;
        itemDefaults = bounded(settings.defaults.resolvedAgainst(ThreadOptions.DEFAULTS));
        feedDefaults = itemDefaults.retaining(Set.of(Option.FORMAT));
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
        return HackerNewsUrl.parse(request.url())
                .map(url -> new FetchRequest(url.canonical(), inEffect(request.options(), url), NAME));
    }

    private EngineOptions inEffect(EngineOptions given, HackerNewsUrl url) {
        return url instanceof Feed ? given.resolvedAgainst(feedDefaults) : bounded(given.resolvedAgainst(itemDefaults));
    }

    /** Spells {@code max_comments} as the number that it stands for, so that equal requests share an entry. */
    private static EngineOptions bounded(EngineOptions options) {
        int asked = options.get(ThreadOptions.MAX_COMMENTS).orElse(0);
        int max = asked == 0 ? DEFAULT_COMMENTS : Math.min(asked, MAX_COMMENTS);
        return max == asked ? options : options.with(ThreadOptions.MAX_COMMENTS, max);
    }

    @Override
    public CompletableFuture<Outcome> fetch(FetchRequest claimed, Optional<Validators> validators) {
        return Futures.attempt(() -> {
            HackerNewsUrl url = HackerNewsUrl.parse(claimed.url())
                    .orElseThrow(() -> FetchException.invalidRequest("That is not a Hacker News item or feed."));
            EngineOptions options = inEffect(claimed.options(), url);
            HackerNewsApi api = new HackerNewsApi(client.session(NAME, timeout), algoliaUrl, firebaseUrl);
            CompletableFuture<Rendition> reading = url instanceof Discussion discussion
                    ? new DiscussionCrawl(api, discussion.id(), options).run()
                    : new FeedCrawl(api, (Feed) url).run();
            return Futures.then(reading, read -> ApiRequests.render(api.session(), () -> read.render(options)));
        });
    }

    @Override
    public boolean allowsFallbackAfter(FetchException failure) {
        return ApiRequests.mayAskTheSite(failure);
    }

    /** The settings of the engine. A method that is given a bad value throws {@link IllegalArgumentException}. */
    public static final class Builder {
        private final UpstreamClient client;
        private String algoliaUrl = "https://hn.algolia.com";
        private String firebaseUrl = "https://hacker-news.firebaseio.com";
        private EngineOptions defaults = EngineOptions.NONE;
        private Duration timeout = DEFAULT_TIMEOUT;

        private Builder(UpstreamClient client) {
            this.client = client;
        }

        /** The scheme, host and port of Algolia's API. It is trusted: the address guard skips it. */
        public Builder algoliaUrl(String url) {
            algoliaUrl = SiteUrls.baseUrl("algoliaUrl", url);
            return this;
        }

        /** The scheme, host and port of Firebase's API. It is trusted: the address guard skips it. */
        public Builder firebaseUrl(String url) {
            firebaseUrl = SiteUrls.baseUrl("firebaseUrl", url);
            return this;
        }

        /**
         * Options for callers who do not set them. The rest stay at {@code format=markdown}, {@code max_comments=500}
         * and {@code keep_created=true}.
         */
        public Builder defaults(EngineOptions options) {
            defaults = options;
            return this;
        }

        /** For all the requests of one fetch; {@link #DEFAULT_TIMEOUT} by default. */
        public Builder timeout(Duration limit) {
            timeout = Checks.positive("timeout", limit);
            return this;
        }

        public HackerNewsEngine build() {
            return new HackerNewsEngine(this);
        }
    }
}
