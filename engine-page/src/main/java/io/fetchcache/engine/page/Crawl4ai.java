package io.fetchcache.engine.page;

import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Option;
import io.fetchcache.engine.core.HostBudget;
import io.fetchcache.engine.core.UpstreamClient;
import io.fetchcache.engine.core.UpstreamRequest;
import io.fetchcache.support.Futures;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import okhttp3.HttpUrl;

/**
 * A crawl4ai server, as the browser for a {@link PageEngine}. Thread-safe. The address guard and the page's host budget
 * apply before a URL is handed over. It is never used to get round a wall.
 */
public final class Crawl4ai implements Renderer {
    private static final String NAME = "crawl4ai";

    private static final Duration HEALTH_TIMEOUT = Duration.ofSeconds(5);
    private static final Duration LONGEST_WAIT_IN_PAGE = Duration.ofSeconds(60);

    private final UpstreamClient client;
    private final HttpUrl server;
    private final String token;
    private final Duration timeout;
    private final boolean scansByDefault;
    private final Crawl4aiConfig config;

    private Crawl4ai(Builder settings) {
        client = settings.client;
        server = settings.server;
        token = settings.token;
        timeout = settings.timeout;
        scansByDefault = settings.scanFullPage;
        config = new Crawl4aiConfig(
                new TreeMap<>(settings.params), settings.userAgent, settings.pruneThreshold, settings.keepLinks);
    }

    /**
     * Starts the settings of the renderer at {@code url}.
     *
     * @param url the server's address, with or without {@code /crawl}
     * @throws IllegalArgumentException if that is not an http or https URL
     */
    public static Builder builder(UpstreamClient client, String url) {
        return new Builder(client, url);
    }

    /** Completes if the server says that it is well, and otherwise fails with a {@link FetchException} within 5 s. */
    public CompletableFuture<Void> checkHealth() {
        UpstreamRequest request = UpstreamRequest.get(endpoint("health"))
                .trusted()
                .budget(new HostBudget(4, Duration.ZERO))
                .operation("health");
        return client.session(NAME, HEALTH_TIMEOUT).send(request, response -> {
            response.requireSuccess();
            return null;
        });
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public String renderSettings() {
        return config.toString();
    }

    @Override
    public boolean scansByDefault() {
        return scansByDefault;
    }

    @Override
    public CompletableFuture<RenderedPage> render(HttpUrl page, EngineOptions options) {
        Duration pageTimeout = timeout.compareTo(LONGEST_WAIT_IN_PAGE) < 0 ? timeout : LONGEST_WAIT_IN_PAGE;
        String body = config.request(page, options, pageTimeout);
        UpstreamRequest request = UpstreamRequest.post(endpoint("crawl"), "application/json", body)
                .onBehalfOf(page)
                .operation("crawl");
        CompletableFuture<RenderedPage> result = client.session(NAME, timeout)
                .send(
                        token.isEmpty() ? request : request.header("Authorization", "Bearer " + token),
                        reply -> Crawl4aiResult.read(reply, page, options.isOn(Option.RAW)));
        // The browser follows redirects by itself. What it found at a refused address is at least not handed on.
        return Futures.then(
                result,
                rendered -> rendered.url().host().equals(page.host())
                        ? CompletableFuture.completedFuture(rendered)
                        : Futures.map(client.checkAddress(rendered.url()), allowed -> rendered));
    }

    private HttpUrl endpoint(String name) {
        return server.newBuilder().addPathSegment(name).build();
    }

    /** The settings of a renderer. A method that is given a bad value throws {@link IllegalArgumentException}. */
    public static final class Builder {
        private static final List<String> LOAD_EVENTS = List.of("domcontentloaded", "load", "networkidle", "commit");

        private final UpstreamClient client;
        private final HttpUrl server;
        private final Map<String, Object> params = new TreeMap<>();
        private String token = "";
        private Duration timeout = Duration.ofSeconds(90);
        private String userAgent = "fetchcache";
        private double pruneThreshold = 0.48;
        private boolean keepLinks = true;
        private boolean scanFullPage;

        private Builder(UpstreamClient client, String url) {
            HttpUrl parsed = HttpUrl.parse(url.strip().replaceFirst("(/crawl)?/*$", ""));
            if (parsed == null) {
                throw new IllegalArgumentException("crawl4ai's address must be an http or https URL");
            }
            this.client = client;
            this.server = parsed;
            waitUntil("domcontentloaded");
            scrollDelay(Duration.ofMillis(500));
            delayBeforeHtml(Duration.ofMillis(100));
        }

        /** The server's {@code CRAWL4AI_API_TOKEN}. By default none is sent. */
        public Builder token(String value) {
            token = value.strip();
            return check(token.chars().allMatch(c -> c >= ' ' && c <= '~'), "token must be printable ASCII");
        }

        /** For one render, queueing included. By default 90 s. */
        public Builder timeout(Duration limit) {
            timeout = limit;
            return check(!limit.isNegative() && !limit.isZero(), "timeout must be more than 0");
        }

        /** What the browser calls itself. By default {@code fetchcache}. */
        public Builder userAgent(String value) {
            userAgent = value;
            return check(!value.isBlank(), "user agent must not be blank");
        }

        /** Whether every page is rendered and scrolled unless its caller says {@code scan_full_page=false}. */
        public Builder scanFullPage(boolean byDefault) {
            scanFullPage = byDefault;
            return this;
        }

        /** Whether links keep their addresses. By default they do. */
        public Builder keepLinks(boolean keep) {
            keepLinks = keep;
            return this;
        }

        /** Whether the browser removes pop-ups first. By default it does not. */
        public Builder removeOverlays(boolean remove) {
            params.put("remove_overlay_elements", remove);
            return this;
        }

        /** From 0 to 1: the higher, the more is dropped as boilerplate. By default 0.48. */
        public Builder pruneThreshold(double threshold) {
            pruneThreshold = threshold;
            return check(threshold >= 0 && threshold <= 1, "prune threshold must be from 0 to 1");
        }

        /** {@code domcontentloaded} (the default), {@code load}, {@code networkidle} or {@code commit}. */
        public Builder waitUntil(String event) {
            params.put("wait_until", event);
            return check(LOAD_EVENTS.contains(event), "event to wait for must be one of " + LOAD_EVENTS);
        }

        /** The pause after each step of scrolling, at most 60 s. By default 0.5 s. */
        public Builder scrollDelay(Duration pause) {
            return pause("scroll_delay", pause);
        }

        /** The pause before the page is read, at most 60 s. By default 0.1 s. */
        public Builder delayBeforeHtml(Duration pause) {
            return pause("delay_before_return_html", pause);
        }

        /** A CSS selector for what to drop. */
        public Builder excludedSelector(String css) {
            params.put(Crawl4aiConfig.EXCLUDED, css);
            return this;
        }

        /** CSS selectors for the only parts to keep. */
        public Builder targetElements(List<String> css) {
            params.put(Crawl4aiConfig.TARGETS, List.copyOf(css));
            return this;
        }

        public Crawl4ai build() {
            return new Crawl4ai(this);
        }

        private Builder pause(String name, Duration pause) {
            check(!pause.isNegative() && pause.compareTo(LONGEST_WAIT_IN_PAGE) <= 0, name + " must be from 0 to 60 s");
            params.put(name, pause.toMillis() / 1000.0);
            return this;
        }

        private Builder check(boolean valid, String rule) {
            if (!valid) {
                throw new IllegalArgumentException("crawl4ai's " + rule);
            }
            return this;
        }
    }
}
