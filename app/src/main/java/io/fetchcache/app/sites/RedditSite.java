package io.fetchcache.app.sites;

import io.fetchcache.app.settings.ConfigException;
import io.fetchcache.app.settings.Setting;
import io.fetchcache.app.settings.SettingGroup;
import io.fetchcache.app.settings.Settings;
import io.fetchcache.app.settings.ValueType;
import io.fetchcache.app.telemetry.Version;
import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.Format;
import io.fetchcache.domain.Option;
import io.fetchcache.engine.core.UpstreamClient;
import io.fetchcache.engine.threads.ThreadOptions;
import io.fetchcache.engine.threads.reddit.RedditEngine;
import io.fetchcache.engine.threads.reddit.RedditOptions;
import io.opentelemetry.api.OpenTelemetry;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** Sets up the Reddit engine. */
final class RedditSite extends Site {
    private static final SettingGroup SETTINGS = new SettingGroup();
    private static final Setting<String> CLIENT_ID = SETTINGS.add(
            "REDDIT_CLIENT_ID",
            ValueType.SECRET,
            "",
            "The id of your own Reddit OAuth app. Without one, Reddit usually refuses.");
    private static final Setting<String> CLIENT_SECRET = SETTINGS.add(
            "REDDIT_CLIENT_SECRET", ValueType.SECRET, "", "The secret of your Reddit app. An installed app has none.");
    private static final Setting<String> USER_AGENT = SETTINGS.add(
            "REDDIT_USER_AGENT",
            ValueType.HEADER_TEXT,
            "",
            "Replaces `jvm:fetchcache:VERSION`. Reddit asks for `platform:app-id:version (by /u/name)`.");
    static final Setting<Format> FORMAT = SETTINGS.add(
            "REDDIT_FORMAT",
            ValueType.like(Option.FORMAT),
            "markdown",
            "The default `format` on Reddit and Hacker News: `markdown`, `toon` or `json`.");
    private static final Setting<Integer> MAX_ROUNDS = SETTINGS.add(
            "REDDIT_MAX_ROUNDS", ValueType.like(RedditOptions.EXPAND), "3", "The default `expand`. 0 means 3.");
    private static final Setting<Integer> FETCH_LIMIT =
            SETTINGS.add("REDDIT_FETCH_LIMIT", ValueType.like(RedditOptions.LIMIT), "500", "The default `limit`.");
    private static final Setting<Integer> DEPTH =
            SETTINGS.add("REDDIT_DEPTH", ValueType.like(RedditOptions.DEPTH), "20", "The default `depth`.");
    private static final Setting<String> SORT =
            SETTINGS.add("REDDIT_SORT", ValueType.like(RedditOptions.SORT), "top", "The default `sort`.");
    private static final Setting<Integer> MAX_COMMENTS = SETTINGS.add(
            "REDDIT_MAX_COMMENTS",
            ValueType.like(ThreadOptions.MAX_COMMENTS),
            "0",
            "The default `max_comments`. 0 means all.");
    private static final Setting<Integer> MAX_TOP_LEVEL = SETTINGS.add(
            "REDDIT_MAX_TOP_LEVEL",
            ValueType.like(ThreadOptions.MAX_TOP_LEVEL),
            "0",
            "The default `max_top_level`. 0 means all.");
    private static final Setting<Boolean> KEEP_CREATED = SETTINGS.add(
            "REDDIT_KEEP_CREATED", ValueType.FLAG, "true", "Keeps each comment's time in `toon` and `json`.");
    private static final Setting<Boolean> KEEP_DEPTH = SETTINGS.add(
            "REDDIT_KEEP_DEPTH", ValueType.FLAG, "false", "Adds each comment's depth to `toon` and `json`.");
    private static final Setting<Duration> TIMEOUT =
            SETTINGS.add("REDDIT_TIMEOUT", ValueType.TIMEOUT, "4m", "The deadline of one Reddit thread or listing.");
    private static final Setting<Integer> QUOTA = SETTINGS.add(
            "REDDIT_QUOTA",
            ValueType.atLeast(0),
            "0",
            "The most requests that one replica sends to Reddit in a window. 0 means no limit.");
    private static final Setting<Duration> QUOTA_WINDOW = SETTINGS.add(
            "REDDIT_QUOTA_WINDOW",
            ValueType.TIMEOUT,
            "1m",
            "The rolling window in which requests count toward that quota.");
    private static final Setting<String> API_URL = SETTINGS.add(
            "REDDIT_API_URL",
            ValueType.BASE_URL,
            "",
            "Replaces Reddit's hosts, including the one that issues tokens. Scheme, host and port only.");

    RedditSite() {
        super(RedditEngine.NAME, RedditEngine.CAPABILITIES, SETTINGS, TIMEOUT);
    }

    @Override
    public RedditEngine engine(UpstreamClient client, Settings settings, OpenTelemetry telemetry) {
        EngineOptions defaults = EngineOptions.NONE
                .with(Option.FORMAT, settings.get(FORMAT))
                .with(RedditOptions.LIMIT, settings.get(FETCH_LIMIT))
                .with(RedditOptions.DEPTH, settings.get(DEPTH))
                .with(RedditOptions.SORT, settings.get(SORT))
                .with(ThreadOptions.MAX_COMMENTS, settings.get(MAX_COMMENTS))
                .with(ThreadOptions.MAX_TOP_LEVEL, settings.get(MAX_TOP_LEVEL))
                .with(ThreadOptions.KEEP_CREATED, settings.get(KEEP_CREATED))
                .with(ThreadOptions.KEEP_DEPTH, settings.get(KEEP_DEPTH));
        int rounds = settings.get(MAX_ROUNDS);
        RedditEngine.Builder reddit = RedditEngine.builder(client)
                .credentials(
                        settings.given(CLIENT_ID).orElse(""),
                        settings.given(CLIENT_SECRET).orElse(""))
                .defaults(rounds == 0 ? defaults : defaults.with(RedditOptions.EXPAND, rounds))
                .userAgent(settings.given(USER_AGENT).orElse("jvm:fetchcache:" + Version.NUMBER))
                .timeout(timeout(settings))
                .quota(settings.get(QUOTA), settings.get(QUOTA_WINDOW))
                .openTelemetry(telemetry);
        settings.given(API_URL).ifPresent(reddit::baseUrl);
        return reddit.build();
    }

    @Override
    public void validate(Settings settings) {
        if (settings.given(CLIENT_SECRET).isPresent()
                && settings.given(CLIENT_ID).isEmpty()) {
            throw new ConfigException(CLIENT_SECRET + " needs " + CLIENT_ID + " too.");
        }
    }

    @Override
    public Optional<Check> check(UpstreamClient client, Settings settings) {
        if (settings.given(CLIENT_ID).isEmpty()) {
            return Check.off("With no credentials, Reddit usually refuses.");
        }
        return Check.of(
                engine(client, settings, OpenTelemetry.noop()).checkCredentials(),
                "The credentials were given a token.",
                "Check " + CLIENT_ID + " and " + CLIENT_SECRET + " against your app at reddit.com/prefs/apps.");
    }

    @Override
    public Map<String, String> settingNames() {
        return Map.of(
                "RedditEngine.Builder.credentials",
                CLIENT_ID + " and " + CLIENT_SECRET,
                "RedditEngine.Builder.quota",
                QUOTA.name());
    }
}
