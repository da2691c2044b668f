package io.fetchcache.app.wiring;

import io.fetchcache.app.settings.Catalog;
import io.fetchcache.app.settings.Settings;
import io.fetchcache.app.telemetry.Version;
import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.Option;
import io.fetchcache.engine.core.UpstreamClient;
import io.fetchcache.engine.threads.hackernews.HackerNewsEngine;
import io.fetchcache.engine.threads.reddit.RedditEngine;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/** Reddit's and Hacker News's engines, from their settings. */
final class ThreadEngines {
    static final List<String> NAMES = List.of(RedditEngine.NAME, HackerNewsEngine.NAME);

    private ThreadEngines() {}

    static Duration longestTimeout(Settings settings) {
        return Collections.max(List.of(settings.get(Catalog.REDDIT_TIMEOUT), settings.get(Catalog.HN_TIMEOUT)));
    }

    static RedditEngine.Builder reddit(UpstreamClient client, Settings settings) {
        EngineOptions defaults = defaultFormat(settings)
                .with(Option.LIMIT, settings.get(Catalog.REDDIT_FETCH_LIMIT))
                .with(Option.DEPTH, settings.get(Catalog.REDDIT_DEPTH))
                .with(Option.SORT, settings.get(Catalog.REDDIT_SORT))
                .with(Option.MAX_COMMENTS, settings.get(Catalog.REDDIT_MAX_COMMENTS))
                .with(Option.MAX_TOP_LEVEL, settings.get(Catalog.REDDIT_MAX_TOP_LEVEL))
                .with(Option.KEEP_CREATED, settings.get(Catalog.REDDIT_KEEP_CREATED))
                .with(Option.KEEP_DEPTH, settings.get(Catalog.REDDIT_KEEP_DEPTH));
        int rounds = settings.get(Catalog.REDDIT_MAX_ROUNDS);
        RedditEngine.Builder reddit = RedditEngine.builder(client)
                .credentials(
                        settings.given(Catalog.REDDIT_CLIENT_ID).orElse(""),
                        settings.given(Catalog.REDDIT_CLIENT_SECRET).orElse(""))
                .defaults(rounds == 0 ? defaults : defaults.with(Option.EXPAND, rounds))
                .userAgent(settings.given(Catalog.REDDIT_USER_AGENT).orElse("jvm:fetchcache:" + Version.NUMBER))
                .timeout(settings.get(Catalog.REDDIT_TIMEOUT))
                .quota(settings.get(Catalog.REDDIT_QUOTA), settings.get(Catalog.REDDIT_QUOTA_WINDOW));
        settings.given(Catalog.REDDIT_API_URL).ifPresent(reddit::baseUrl);
        return reddit;
    }

    static HackerNewsEngine hackerNews(UpstreamClient client, Settings settings) {
        HackerNewsEngine.Builder hackerNews = HackerNewsEngine.builder(client)
                .defaults(defaultFormat(settings))
                .timeout(settings.get(Catalog.HN_TIMEOUT));
        settings.given(Catalog.HN_ALGOLIA_URL).ifPresent(hackerNews::algoliaUrl);
        settings.given(Catalog.HN_FIREBASE_URL).ifPresent(hackerNews::firebaseUrl);
        return hackerNews.build();
    }

    private static EngineOptions defaultFormat(Settings settings) {
        return EngineOptions.NONE.with(Option.FORMAT, settings.get(Catalog.REDDIT_FORMAT));
    }
}
