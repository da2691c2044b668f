package io.fetchcache.app.wiring;

import io.fetchcache.app.settings.SettingDefinitions;
import io.fetchcache.app.settings.Settings;
import io.fetchcache.app.sites.Site;
import io.fetchcache.cache.fleet.FleetStatus;
import io.fetchcache.engine.browser.LocalBrowser;
import io.fetchcache.engine.core.UpstreamClient;
import java.nio.file.Path;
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
                .map(url -> RendererModule.crawl4ai(url, client, settings).checkHealth());
    }

    /** Starts the browser, opens a tab, and stops it again. */
    public CompletableFuture<Void> browser(Path program) {
        LocalBrowser browser = RendererModule.browser(program, client, settings);
        return browser.check()
                .whenComplete((version, failure) -> browser.close())
                .thenAccept(version -> {});
    }

    public Optional<Site.Check> site(Site site) {
        return site.check(client, settings);
    }

    @Override
    public void close() {
        client.close();
    }
}
