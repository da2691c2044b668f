package io.fetchcache.app.wiring;

import com.google.common.base.Suppliers;
import com.google.inject.AbstractModule;
import com.google.inject.Provides;
import com.google.inject.Singleton;
import io.fetchcache.app.settings.ConfigException;
import io.fetchcache.app.settings.SettingDefinitions;
import io.fetchcache.app.settings.Settings;
import io.fetchcache.app.telemetry.Telemetry;
import io.fetchcache.domain.FetchException;
import io.fetchcache.engine.browser.BrowserFinder;
import io.fetchcache.engine.browser.LocalBrowser;
import io.fetchcache.engine.core.UpstreamClient;
import io.fetchcache.engine.page.Crawl4ai;
import io.fetchcache.engine.page.Renderer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/** The renderer for pages that need scripts: a local browser, a crawl4ai server, or none. */
final class RendererModule extends AbstractModule {
    private static final Duration BETWEEN_HEALTH_CHECKS = Duration.ofSeconds(15);
    private static final Set<String> OFF = Set.of("off", "false", "none", "0");
    private static final Set<String> AUTO = Set.of("auto", "on", "true", "1");

    static boolean isConfigured(Settings settings) {
        return browserSetting(settings).isPresent()
                || settings.given(SettingDefinitions.CRAWL4AI_URL).isPresent();
    }

    static Duration timeout(Settings settings) {
        return settings.get(
                browserSetting(settings).isPresent()
                        ? SettingDefinitions.BROWSER_TIMEOUT
                        : SettingDefinitions.CRAWL4AI_TIMEOUT);
    }

    /** The value of {@code OMNIFEED_BROWSER}, unless it is unset or says off. */
    static Optional<String> browserSetting(Settings settings) {
        return settings.given(SettingDefinitions.BROWSER)
                .filter(value -> !OFF.contains(value.toLowerCase(Locale.ROOT)));
    }

    /**
     * The browser that the settings ask for. It is empty if they ask for none, or if {@code auto} finds none.
     *
     * @throws ConfigException if they name a program that is not there, or two renderers
     */
    static Optional<Path> browserProgram(Settings settings) {
        return browserSetting(settings).flatMap(value -> {
            if (settings.given(SettingDefinitions.CRAWL4AI_URL).isPresent()) {
                throw new ConfigException("Set only one of " + SettingDefinitions.BROWSER + " and "
                        + SettingDefinitions.CRAWL4AI_URL + ".");
            }
            return AUTO.contains(value.toLowerCase(Locale.ROOT))
                    ? BrowserFinder.find(searchPath(settings))
                    : Optional.of(BrowserFinder.named(value, searchPath(settings))
                            .orElseThrow(() -> new ConfigException(SettingDefinitions.BROWSER
                                    + " must be auto or a browser's program, but there is none at "
                                    + FetchException.quote(value) + ".")));
        });
    }

    /** How to turn the browser on, and which one that would use. It ends a sentence. */
    static String browserAdvice(Settings settings) {
        return SettingDefinitions.BROWSER + "=auto"
                + BrowserFinder.find(searchPath(settings))
                        .map(program -> ", which finds " + program)
                        .orElse(", once Chrome, Chromium or Edge is installed");
    }

    /** {@code message}, with the advice in place of the builder method that the library names. */
    static String withBrowserAdvice(String message, Settings settings) {
        String method = "PageEngine.Builder.renderer";
        return message.contains(method) ? message.replace(method, browserAdvice(settings)) : message;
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
        Optional<Path> program = browserProgram(settings);
        if (program.isPresent()) {
            return Optional.of(cleanup.add(browser(program.get(), client, settings)));
        }
        if (browserSetting(settings).isPresent()) {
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

    private static String searchPath(Settings settings) {
        return settings.environment().getOrDefault("PATH", "");
    }

    private static Duration seconds(double seconds) {
        return Duration.ofMillis(Math.round(seconds * 1000));
    }
}
