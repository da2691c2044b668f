package example.tides;

import io.fetchcache.app.settings.Setting;
import io.fetchcache.app.settings.SettingGroup;
import io.fetchcache.app.settings.Settings;
import io.fetchcache.app.settings.ValueType;
import io.fetchcache.app.sites.Site;
import io.fetchcache.domain.Capabilities;
import io.fetchcache.domain.Engine;
import io.fetchcache.engine.core.UpstreamClient;
import io.opentelemetry.api.OpenTelemetry;
import java.time.Duration;

/** Sets up the tides engine. */
public final class TidesSite implements Site {
    private static final SettingGroup SETTINGS = new SettingGroup();
    private static final Setting<String> API_URL =
            SETTINGS.add("TIDES_API_URL", ValueType.BASE_URL, "https://api.tides.example", "The host of the API.");

    @Override
    public String name() {
        return "tides";
    }

    @Override
    public Capabilities capabilities() {
        return TidesEngine.CAPABILITIES;
    }

    @Override
    public SettingGroup settings() {
        return SETTINGS;
    }

    @Override
    public Duration timeout(Settings settings) {
        return Duration.ofSeconds(10);
    }

    @Override
    public Engine engine(UpstreamClient client, Settings settings, OpenTelemetry telemetry) {
        return new TidesEngine(client, settings.get(API_URL), timeout(settings));
    }
}
