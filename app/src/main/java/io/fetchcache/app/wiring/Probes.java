package io.fetchcache.app.wiring;

import io.fetchcache.app.settings.SettingDefinitions;
import io.fetchcache.app.settings.Settings;
import io.fetchcache.app.sites.Site;
import io.fetchcache.cache.fleet.FleetStatus;
import io.fetchcache.engine.core.UpstreamClient;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Tries each configured service alone, set up as a server would set it up. One that is not configured gives nothing. */
public final class Probes implements AutoCloseable {
    private final Settings settings;
    private final UpstreamClient client;

    public Probes(Settings settings) {
        this.settings = settings;
        this.client = EngineModule.client(settings).build();
    }

    /** Blocks until Redis has answered or the probe has timed out. */
    public Optional<FleetStatus> redis() {
        return settings.given(SettingDefinitions.REDIS_URL)
                .map(url -> CacheModule.redis(url, settings).probe());
    }

    public Optional<CompletableFuture<Void>> crawl4ai() {
        return settings.given(SettingDefinitions.CRAWL4AI_URL)
                .map(url -> EngineModule.crawl4ai(url, client, settings).checkHealth());
    }

    public Optional<Site.Check> site(Site site) {
        return site.check(client, settings);
    }

    @Override
    public void close() {
        client.close();
    }
}
