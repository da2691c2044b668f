package example.tides;

import io.fetchcache.app.settings.Setting;
import io.fetchcache.app.settings.SettingGroup;
import io.fetchcache.app.settings.Settings;
import io.fetchcache.app.settings.ValueType;
import io.fetchcache.app.sites.Site;
import io.fetchcache.domain.Engine;
import io.fetchcache.engine.core.UpstreamClient;
import io.opentelemetry.api.OpenTelemetry;
import java.time.Duration;

/** Sets up the tides engine. */
public final class TidesSite extends Site {
    private static final SettingGroup SETTINGS = new SettingGroup();
    private static final Setting<String> API_URL =
            SETTINGS.add("TIDES_API_URL", ValueType.BASE_URL, "https://api.tides.example", "The host of the API.");
    private static final Setting<Duration> TIMEOUT =
            SETTINGS.add("TIDES_TIMEOUT", ValueType.TIMEOUT, "10s", "The deadline of one tide table.");

    public TidesSite() {
        super("tides", TidesEngine.CAPABILITIES, SETTINGS, TIMEOUT);
    }

    @Override
    public Engine engine(UpstreamClient client, Settings settings, OpenTelemetry telemetry) {
        return new TidesEngine(client, settings.get(API_URL), timeout(settings));
    }
}
