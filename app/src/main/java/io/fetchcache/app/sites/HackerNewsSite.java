package io.fetchcache.app.sites;

import io.fetchcache.app.settings.Setting;
import io.fetchcache.app.settings.SettingGroup;
import io.fetchcache.app.settings.Settings;
import io.fetchcache.app.settings.ValueType;
import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.Option;
import io.fetchcache.engine.core.UpstreamClient;
import io.fetchcache.engine.threads.hackernews.HackerNewsEngine;
import io.opentelemetry.api.OpenTelemetry;
import java.time.Duration;

/** Sets up the Hacker News engine. */
final class HackerNewsSite extends Site {
    private static final SettingGroup SETTINGS = new SettingGroup();
    private static final Setting<Duration> TIMEOUT =
            SETTINGS.add("HN_TIMEOUT", ValueType.TIMEOUT, "30s", "The deadline of one Hacker News item or feed.");
    private static final Setting<String> ALGOLIA_URL = SETTINGS.add(
            "HN_ALGOLIA_URL",
            ValueType.BASE_URL,
            "",
            "Replaces the host of Algolia's API. Scheme, host and port only.");
    private static final Setting<String> FIREBASE_URL = SETTINGS.add(
            "HN_FIREBASE_URL",
            ValueType.BASE_URL,
            "",
            "Replaces the host of Firebase's API. Scheme, host and port only.");

    HackerNewsSite() {
        super(HackerNewsEngine.NAME, HackerNewsEngine.CAPABILITIES, SETTINGS, TIMEOUT);
    }

    @Override
    public HackerNewsEngine engine(UpstreamClient client, Settings settings, OpenTelemetry telemetry) {
        HackerNewsEngine.Builder hackerNews = HackerNewsEngine.builder(client)
                .defaults(EngineOptions.NONE.with(Option.FORMAT, settings.get(RedditSite.FORMAT)))
                .timeout(timeout(settings));
        settings.given(ALGOLIA_URL).ifPresent(hackerNews::algoliaUrl);
        settings.given(FIREBASE_URL).ifPresent(hackerNews::firebaseUrl);
        return hackerNews.build();
    }
}
