package io.fetchcache.engine.browser;

import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.Option;
import io.fetchcache.engine.core.UpstreamClient;
import io.fetchcache.engine.core.UpstreamSession;
import io.fetchcache.engine.page.RenderedPage;
import io.fetchcache.engine.page.Renderer;
import io.fetchcache.support.Checks;
import io.fetchcache.support.DaemonThreads;
import io.fetchcache.support.Futures;
import io.fetchcache.support.Timer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.function.Function;
import okhttp3.HttpUrl;

/**
 * Renders pages in an installed Chrome, Chromium or Edge. The browser starts on first use and stops when it is idle.
 * Each page gets fresh storage, and every connection passes the client's address guard. Thread-safe.
 *
 * <pre>{@code
 * LocalBrowser browser = LocalBrowser.builder(client, Path.of("/usr/bin/chromium")).build();
 * PageEngine pages = PageEngine.builder(client).renderer(browser).build();
 * }</pre>
 */
public final class LocalBrowser implements Renderer, AutoCloseable {
    private static final String NAME = "browser";

    private final UpstreamClient client;
    private final Duration timeout;
    private final SharedBrowser browser;
    private final ExecutorService threads;

    private LocalBrowser(Builder settings) {
        client = settings.client;
        timeout = settings.timeout;
        threads = DaemonThreads.atMost(settings.maxPages, "fetchcache-render");
        browser = new SharedBrowser(
                () -> BrowserProcess.start(settings.program, settings.sandbox, client.network()),
                settings.idleTimeout,
                settings.timer);
    }

    /** Starts the settings of the browser at {@code program}, which {@link BrowserFinder} can look for. */
    public static Builder builder(UpstreamClient client, Path program) {
        return new Builder(client, program);
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public String renderSettings() {
        return NAME;
    }

    @Override
    public CompletableFuture<RenderedPage> render(HttpUrl page, EngineOptions options) {
        UpstreamSession session = client.session(NAME, timeout);
        boolean scrolls = options.isOn(Option.SCAN_FULL_PAGE);
        return session.withTurn(page, () -> inTab(tab -> new PageLoad(tab, session::remaining).run(page, scrolls)));
    }

    /** Starts the browser and opens an empty tab. The future gives the browser's name and version. */
    public CompletableFuture<String> check() {
        return inTab(
                tab -> tab.call("Browser.getVersion", Map.of()).path("product").asString(""));
    }

    /** Stops the browser, and fails the pages that it is rendering. */
    @Override
    public void close() {
        threads.shutdown();
        browser.close();
    }

    private <T> CompletableFuture<T> inTab(Function<Tab, T> work) {
        CompletableFuture<T> result = new CompletableFuture<>();
        Future<?> task = threads.submit(() -> browser.withTab(work, result));
        Futures.whenDone(result, (value, failure) -> {
            if (result.isCancelled()) {
                task.cancel(true);
            }
        });
        return result;
    }

    /** The settings of a browser. A method that is given a bad value throws {@link IllegalArgumentException}. */
    public static final class Builder {
        private final UpstreamClient client;
        private final Path program;
        private boolean sandbox = true;
        private Duration timeout = Duration.ofSeconds(30);
        private Duration idleTimeout = Duration.ofMinutes(1);
        private int maxPages = 4;
        private Timer timer = Timer.SYSTEM;

        private Builder(UpstreamClient client, Path program) {
            this.client = client;
            this.program = program;
        }

        /** Whether pages run in the browser's sandbox, as they do by default. The sandbox does not work for root. */
        public Builder sandbox(boolean on) {
            sandbox = on;
            return this;
        }

        /** For one render, queueing included. By default 30 s. */
        public Builder timeout(Duration limit) {
            timeout = Checks.positive("timeout", limit);
            return this;
        }

        /** How long the browser keeps running after its last page. By default a minute. */
        public Builder idleTimeout(Duration limit) {
            idleTimeout = Checks.positive("idleTimeout", limit);
            return this;
        }

        /** How many pages are rendered at once, 4 by default. The others wait. */
        public Builder maxPages(int count) {
            maxPages = Checks.atLeast(1, "maxPages", count);
            return this;
        }

        /** Times the {@link #idleTimeout}. */
        public Builder timer(Timer source) {
            timer = source;
            return this;
        }

        public LocalBrowser build() {
            return new LocalBrowser(this);
        }
    }
}
