package io.fetchcache.app.wiring;

import com.google.common.base.Suppliers;
import com.google.inject.AbstractModule;
import com.google.inject.Provides;
import com.google.inject.Singleton;
import com.google.inject.multibindings.Multibinder;
import io.fetchcache.app.settings.SettingDefinitions;
import io.fetchcache.app.settings.Settings;
import io.fetchcache.app.sites.Site;
import io.fetchcache.app.sites.Sites;
import io.fetchcache.app.telemetry.Telemetry;
import io.fetchcache.app.telemetry.Version;
import io.fetchcache.convert.Converter;
import io.fetchcache.convert.office.OfficeConverter;
import io.fetchcache.domain.Fragments;
import io.fetchcache.domain.HostGate;
import io.fetchcache.engine.core.EngineRouter;
import io.fetchcache.engine.core.HostBudget;
import io.fetchcache.engine.core.UpstreamClient;
import io.fetchcache.engine.core.address.AddressGuard;
import io.fetchcache.engine.page.Crawl4ai;
import io.fetchcache.engine.page.PageEngine;
import io.fetchcache.support.MemoryBudget;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** The upstream client and the engines behind the cache. Other modules can add to the sets of sites and converters. */
final class EngineModule extends AbstractModule {
    private static final Duration BETWEEN_HEALTH_CHECKS = Duration.ofSeconds(15);

    /** The settings that change what a URL yields. Replicas that differ in one must not share entries. */
    static String namespace(Settings settings, Optional<Crawl4ai> renderer) {
        return guard(settings) + " robots=" + settings.get(SettingDefinitions.RESPECT_ROBOTS) + " renderer="
                + renderer.map(Crawl4ai::renderSettings).orElse("none");
    }

    static Fragments fragments(Settings settings) {
        return settings.given(SettingDefinitions.CRAWL4AI_URL).isPresent() ? Fragments.ROUTES : Fragments.IGNORED;
    }

    /** A site's engine may fail at its deadline, then the page be downloaded, then rendered. */
    static Duration longestFetch(Settings settings, Set<Site> sites) {
        return sites.stream()
                .map(site -> site.timeout(settings))
                .max(Comparator.naturalOrder())
                .orElse(Duration.ZERO)
                .plus(settings.get(SettingDefinitions.PAGE_TIMEOUT))
                .plus(settings.get(SettingDefinitions.CRAWL4AI_TIMEOUT));
    }

    static UpstreamClient.Builder client(Settings settings) {
        return UpstreamClient.builder()
                .guard(guard(settings))
                .proxies(settings.proxies())
                .userAgent(userAgent(settings))
                .hostBudget(new HostBudget(
                        settings.get(SettingDefinitions.PER_DOMAIN_CONCURRENCY),
                        settings.get(SettingDefinitions.PER_DOMAIN_DELAY)))
                .respectRobots(settings.get(SettingDefinitions.RESPECT_ROBOTS))
                .maxFetches(settings.get(SettingDefinitions.MAX_FETCHES_IN_FLIGHT))
                .maxConnections(settings.get(SettingDefinitions.MAX_CONNECTIONS))
                .maxBodyBytes(settings.get(SettingDefinitions.MAX_BODY_BYTES));
    }

    static Crawl4ai crawl4ai(String url, UpstreamClient client, Settings settings) {
        Crawl4ai.Builder renderer = Crawl4ai.builder(client, url)
                .timeout(settings.get(SettingDefinitions.CRAWL4AI_TIMEOUT))
                .userAgent(
                        settings.given(SettingDefinitions.CRAWL4AI_USER_AGENT).orElse(userAgent(settings)))
                .scanFullPage(settings.get(SettingDefinitions.CRAWL4AI_SCAN_FULL_PAGE))
                .keepLinks(settings.get(SettingDefinitions.CRAWL4AI_KEEP_LINKS))
                .removeOverlays(settings.get(SettingDefinitions.CRAWL4AI_REMOVE_OVERLAYS))
                .pruneThreshold(settings.get(SettingDefinitions.CRAWL4AI_PRUNE_THRESHOLD))
                .waitUntil(settings.get(SettingDefinitions.CRAWL4AI_WAIT_UNTIL))
                .scrollDelay(seconds(settings.get(SettingDefinitions.CRAWL4AI_SCROLL_DELAY)))
                .delayBeforeHtml(seconds(settings.get(SettingDefinitions.CRAWL4AI_DELAY_BEFORE_HTML)));
        settings.given(SettingDefinitions.CRAWL4AI_TOKEN).ifPresent(renderer::token);
        settings.given(SettingDefinitions.CRAWL4AI_EXCLUDED_SELECTOR).ifPresent(renderer::excludedSelector);
        // As one selector list, so that a comma inside :is(a, b) or a quoted value keeps its meaning.
        settings.given(SettingDefinitions.CRAWL4AI_TARGET_ELEMENTS)
                .map(List::of)
                .ifPresent(renderer::targetElements);
        return renderer.build();
    }

    @Override
    protected void configure() {
        Multibinder<Site> sites = Multibinder.newSetBinder(binder(), Site.class);
        Sites.BUILT_IN.forEach(site -> sites.addBinding().toInstance(site));
        Multibinder.newSetBinder(binder(), Converter.class).addBinding().toInstance(new OfficeConverter());
    }

    @Provides
    @Singleton
    UpstreamClient upstream(
            HostGate gate, MemoryBudget memory, Settings settings, Telemetry telemetry, Cleanup cleanup) {
        return cleanup.add(client(settings)
                .hostGate(gate)
                .memory(memory)
                .openTelemetry(telemetry)
                .build());
    }

    @Provides
    @Singleton
    Optional<Crawl4ai> renderer(UpstreamClient client, Settings settings, Telemetry telemetry) {
        Optional<Crawl4ai> renderer =
                settings.given(SettingDefinitions.CRAWL4AI_URL).map(url -> crawl4ai(url, client, settings));
        renderer.ifPresent(crawl4ai -> watchHealth(crawl4ai, telemetry));
        return renderer;
    }

    @Provides
    @Singleton
    EngineRouter engines(
            UpstreamClient client,
            Set<Site> sites,
            Set<Converter> converters,
            Optional<Crawl4ai> renderer,
            Settings settings,
            Telemetry telemetry) {
        PageEngine.Builder pages = PageEngine.builder(client).timeout(settings.get(SettingDefinitions.PAGE_TIMEOUT));
        renderer.ifPresent(pages::renderer);
        converters.forEach(pages::converter);
        EngineRouter.Builder router = EngineRouter.builder(pages.build());
        sites.forEach(site -> router.engine(site.engine(client, settings, telemetry)));
        return router.fragments(fragments(settings))
                .errorWording(message -> SettingNames.replaceIn(message, sites))
                .openTelemetry(telemetry)
                .build();
    }

    /** Asks only when metrics are read, and holds a scrape up for a second at most. */
    private static void watchHealth(Crawl4ai crawl4ai, Telemetry telemetry) {
        Supplier<CompletableFuture<Boolean>> lastCheck = Suppliers.memoizeWithExpiration(
                () -> crawl4ai.checkHealth().handle((well, failure) -> failure == null), BETWEEN_HEALTH_CHECKS);
        telemetry.watchDependency(
                "crawl4ai",
                () -> lastCheck
                        .get()
                        .copy()
                        .completeOnTimeout(false, 1, TimeUnit.SECONDS)
                        .join());
    }

    private static AddressGuard guard(Settings settings) {
        return settings.get(SettingDefinitions.BLOCK_PRIVATE_IPS)
                ? AddressGuard.allowing(settings.get(SettingDefinitions.ALLOW_CIDRS))
                : AddressGuard.OFF;
    }

    private static String userAgent(Settings settings) {
        return settings.given(SettingDefinitions.USER_AGENT).orElse("fetchcache/" + Version.NUMBER);
    }

    private static Duration seconds(double seconds) {
        return Duration.ofMillis(Math.round(seconds * 1000));
    }
}
