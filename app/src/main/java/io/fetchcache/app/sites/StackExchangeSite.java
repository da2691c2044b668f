package io.fetchcache.app.sites;

import io.fetchcache.app.settings.Setting;
import io.fetchcache.app.settings.SettingGroup;
import io.fetchcache.app.settings.Settings;
import io.fetchcache.app.settings.ValueType;
import io.fetchcache.engine.core.UpstreamClient;
import io.fetchcache.engine.threads.stackexchange.StackExchangeEngine;
import io.opentelemetry.api.OpenTelemetry;
import java.time.Duration;
import java.util.Map;

/** Sets up the Stack Exchange engine. */
final class StackExchangeSite extends Site {
    private static final SettingGroup SETTINGS = new SettingGroup();
    private static final Setting<String> KEY = SETTINGS.add(
            "STACKEXCHANGE_KEY",
            ValueType.SECRET,
            "",
            "An app's key. It raises the quota from 300 calls a day to 10,000.");
    private static final Setting<Duration> TIMEOUT = SETTINGS.add(
            "STACKEXCHANGE_TIMEOUT", ValueType.TIMEOUT, "1m", "The deadline of one question with its answers.");
    private static final Setting<String> API_URL = SETTINGS.add(
            "STACKEXCHANGE_API_URL",
            ValueType.BASE_URL,
            "",
            "Replaces `https://api.stackexchange.com`. Scheme, host and port only.");

    StackExchangeSite() {
        super(StackExchangeEngine.NAME, StackExchangeEngine.CAPABILITIES, SETTINGS, TIMEOUT);
    }

    @Override
    public StackExchangeEngine engine(UpstreamClient client, Settings settings, OpenTelemetry telemetry) {
        StackExchangeEngine.Builder stackExchange =
                StackExchangeEngine.builder(client).timeout(timeout(settings));
        settings.given(KEY).ifPresent(stackExchange::key);
        settings.given(API_URL).ifPresent(stackExchange::apiUrl);
        return stackExchange.build();
    }

    @Override
    public Map<String, String> settingNames() {
        return Map.of("StackExchangeEngine.Builder.key", KEY.name());
    }
}
