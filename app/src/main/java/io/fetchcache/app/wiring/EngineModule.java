package io.fetchcache.app.wiring;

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
import io.fetchcache.engine.page.PageEngine;
import io.fetchcache.engine.page.Renderer;
import io.fetchcache.support.MemoryBudget;
import java.time.Duration;
import java.util.Comparator;
import java.util.Optional;
import java.util.Set;

/** The upstream client and the engines behind the cache. Other modules can add to the sets of sites and converters. */
final class EngineModule extends AbstractModule {
    /** The settings that change what a URL yields. Replicas that differ in one must not share entries. */
    static String namespace(Settings settings, Optional<Renderer> renderer) {
        return guard(settings) + " robots=" + settings.get(SettingDefinitions.RESPECT_ROBOTS) + " renderer="
                + renderer.map(Renderer::renderSettings).orElse("none");
    }

    static Fragments fragments(Settings settings) {
        return RendererModule.isConfigured(settings) ? Fragments.ROUTES : Fragments.IGNORED;
    }

    /** A site's engine may fail at its deadline, then the page be downloaded, then rendered. */
    static Duration longestFetch(Settings settings, Set<Site> sites) {
        return sites.stream()
                .map(site -> site.timeout(settings))
                .max(Comparator.naturalOrder())
                .orElse(Duration.ZERO)
                .plus(settings.get(SettingDefinitions.PAGE_TIMEOUT))
                .plus(RendererModule.timeout(settings));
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

    @Override
    protected void configure() {
        install(new RendererModule());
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
    EngineRouter engines(
            UpstreamClient client,
            Set<Site> sites,
            Set<Converter> converters,
            Optional<Renderer> renderer,
            Settings settings,
            Telemetry telemetry) {
        PageEngine.Builder pages = PageEngine.builder(client).timeout(settings.get(SettingDefinitions.PAGE_TIMEOUT));
        renderer.ifPresent(pages::renderer);
        converters.forEach(pages::converter);
        EngineRouter.Builder router = EngineRouter.builder(pages.build());
        sites.forEach(site -> router.engine(site.engine(client, settings, telemetry)));
        return router.fragments(fragments(settings))
                .errorWording(
                        message -> SettingNames.replaceIn(RendererModule.withBrowserAdvice(message, settings), sites))
                .openTelemetry(telemetry)
                .build();
    }

    private static AddressGuard guard(Settings settings) {
        return settings.get(SettingDefinitions.BLOCK_PRIVATE_IPS)
                ? AddressGuard.allowing(settings.get(SettingDefinitions.ALLOW_CIDRS))
                : AddressGuard.OFF;
    }

    static String userAgent(Settings settings) {
        return settings.given(SettingDefinitions.USER_AGENT).orElse("fetchcache/" + Version.NUMBER);
    }
}
