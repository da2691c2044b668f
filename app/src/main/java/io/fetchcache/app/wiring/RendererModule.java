package io.fetchcache.app.wiring;

import com.google.common.base.Suppliers;
import com.google.inject.AbstractModule;
import com.google.inject.Provides;
import com.google.inject.Singleton;
import io.fetchcache.app.settings.BrowserChoice;
import io.fetchcache.app.settings.SettingDefinitions;
import io.fetchcache.app.settings.Settings;
import io.fetchcache.app.telemetry.Telemetry;
import io.fetchcache.engine.browser.LocalBrowser;
import io.fetchcache.engine.core.UpstreamClient;
import io.fetchcache.engine.page.Crawl4ai;
import io.fetchcache.engine.page.Renderer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/** The renderer for pages that need scripts: a local browser, a crawl4ai server, or none. */
final class RendererModule extends AbstractModule {
    private static final Duration BETWEEN_HEALTH_CHECKS = Duration.ofSeconds(15);

    static boolean isConfigured(Settings settings) {
        return new BrowserChoice(settings).isOn()
                || settings.given(SettingDefinitions.CRAWL4AI_URL).isPresent();
    }

    static Duration timeout(Settings settings) {
        return settings.get(
                new BrowserChoice(settings).isOn()
                        ? SettingDefinitions.BROWSER_TIMEOUT
                        : SettingDefinitions.CRAWL4AI_TIMEOUT);
    }

    /** {@code message}, with the advice in place of the builder method that the library names. */
    static String withBrowserAdvice(String message, Settings settings) {
        String method = "PageEngine.Builder.renderer";
        return message.contains(method) ? message.replace(method, new BrowserChoice(settings).advice()) : message;
    }

    static LocalBrowser browser(Path program, UpstreamClient client, Settings settings) {
        return LocalBrowser.builder(client, program)
                .sandbox(settings.get(SettingDefinitions.BROWSER_SANDBOX))
                .timeout(settings.get(SettingDefinitions.BROWSER_TIMEOUT))
                .maxPages(settings.get(SettingDefinitions.BROWSER_MAX_PAGES))
                .build();
    }

    static Crawl4ai crawl4ai(String url, UpstreamClient client, Settings settings) {
        Crawl4ai.Builder renderer = Crawl4ai.builder(client, url)
                .timeout(settings.get(SettingDefinitions.CRAWL4AI_TIMEOUT))
                .userAgent(
                        settings.given(SettingDefinitions.CRAWL4AI_USER_AGENT).orElse(EngineModule.userAgent(settings)))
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

    @Provides
    @Singleton
    Optional<Renderer> renderer(UpstreamClient client, Settings settings, Telemetry telemetry, Cleanup cleanup) {
        Optional<Path> program = new BrowserChoice(settings).program();
        if (program.isPresent()) {
            return Optional.of(cleanup.add(browser(program.get(), client, settings)));
        }
        if (new BrowserChoice(settings).isOn()) {
            LoggerFactory.getLogger(RendererModule.class)
                    .warn("{} found no Chrome, Chromium or Edge, so no page is rendered.", SettingDefinitions.BROWSER);
        }
        return settings.given(SettingDefinitions.CRAWL4AI_URL).map(url -> {
            Crawl4ai crawl4ai = crawl4ai(url, client, settings);
            watchHealth(crawl4ai, telemetry);
            return crawl4ai;
        });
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

    private static Duration seconds(double seconds) {
        return Duration.ofMillis(Math.round(seconds * 1000));
    }
}
