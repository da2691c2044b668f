package io.fetchcache.app.sites;

import io.fetchcache.app.settings.Setting;
import io.fetchcache.app.settings.SettingGroup;
import io.fetchcache.app.settings.Settings;
import io.fetchcache.app.settings.ValueType;
import io.fetchcache.engine.core.UpstreamClient;
import io.fetchcache.engine.threads.discourse.DiscourseEngine;
import io.opentelemetry.api.OpenTelemetry;
import java.time.Duration;
import java.util.List;

/** Sets up the Discourse engine. */
final class DiscourseSite extends Site {
    private static final SettingGroup SETTINGS = new SettingGroup();
    private static final Setting<List<String>> HOSTS = SETTINGS.add(
            "DISCOURSE_HOSTS",
            ValueType.HOSTS,
            "meta.discourse.org, discuss.python.org, users.rust-lang.org, internals.rust-lang.org, discuss.pytorch.org",
            "Hosts that are known to be Discourse forums. Others are recognised from their first page.");
    private static final Setting<Duration> TIMEOUT =
            SETTINGS.add("DISCOURSE_TIMEOUT", ValueType.TIMEOUT, "1m", "The deadline of one topic.");

    DiscourseSite() {
        super(DiscourseEngine.NAME, DiscourseEngine.CAPABILITIES, SETTINGS, TIMEOUT);
    }

    @Override
    public DiscourseEngine engine(UpstreamClient client, Settings settings, OpenTelemetry telemetry) {
        return DiscourseEngine.builder(client)
                .hosts(settings.get(HOSTS))
                .timeout(timeout(settings))
                .build();
    }
}
