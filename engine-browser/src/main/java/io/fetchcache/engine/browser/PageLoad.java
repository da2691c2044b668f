package io.fetchcache.engine.browser;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.fetchcache.domain.Urls;
import io.fetchcache.engine.core.UpstreamResponse;
import io.fetchcache.engine.page.RenderedPage;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import okhttp3.HttpUrl;
import tools.jackson.databind.JsonNode;

/** Loads one page in a tab: navigates, waits for the content to settle, scrolls if asked, and reads the result. */
final class PageLoad {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(20);
    /** How long the text must stay the same when the page is visibly doing nothing. */
    private static final Duration QUIET_WHEN_IDLE = Duration.ofMillis(60);
    /** The same, when a worker or a socket may be about to deliver something. */
    private static final Duration QUIET_WITH_BACKGROUND_WORK = Duration.ofSeconds(1);
    /** The same, when the page has no text yet or has a timer running. */
    private static final Duration QUIET_WHEN_WAITING = Duration.ofSeconds(3);

    private static final Duration MAX_SETTLING = Duration.ofSeconds(12);
    private static final Duration MAX_UNRESPONSIVE = Duration.ofSeconds(15);
    /** Waiting stops this long before the deadline, so that what has loaded can still be read. */
    private static final Duration TIME_TO_READ = Duration.ofSeconds(3);

    private static final int MAX_SCROLL_STEPS = 100;
    private static final int MAX_HTML_CHARS = 8 << 20;
    private static final int CHARS_PER_READ = 1 << 19;

    /** What the page says about itself at one moment. */
    private record State(int textLength, boolean loading, boolean waiting) {}

    private final Tab tab;
    private final Supplier<Duration> remaining;

    PageLoad(Tab tab, Supplier<Duration> remaining) {
        this.tab = tab;
        this.remaining = remaining;
    }

    RenderedPage run(HttpUrl url, boolean scrolls) {
        JsonNode navigation = DevTools.await(
                        tab.send("Page.navigate", Map.of("url", url.toString())),
                        remaining.get().plusSeconds(1))
                .orElseThrow(
                        () -> new FetchException(Reason.TIMEOUT, "The page took too long to load. Try again later."));
        requireLoaded();
        if (!reply().mediaType().contains("html")
                || navigation.path("result").path("isDownload").asBoolean(false)) {
            throw notAPage();
        }
        Optional<String> notice = waitForContent(scrolls);
        JsonNode page = evaluate(PageScripts.SERIALISE).orElseThrow(PageLoad::notAPage);
        requireLoaded();
        HttpUrl reached = HttpUrl.parse(page.path("url").asString(""));
        if (reached == null) {
            throw notAPage();
        }
        return new RenderedPage(
                reached,
                reply().status(),
                reply().headers(),
                html(page.path("length").asInt(0)),
                Optional.empty(),
                notice);
    }

    /** Gives a notice if content may be missing. */
    private Optional<String> waitForContent(boolean scrolls) {
        boolean settled = settle();
        if (scrolls && !(settled && scrollToEnd())) {
            return Optional.of("Scrolling stopped before the end of the page, so later content is missing.");
        }
        return settled && !tab.activity().hasOpenRequest()
                ? Optional.empty()
                : Optional.of("The page was still loading when it was read, so content may be missing.");
    }

    /** Waits until nothing is loading and the text has stopped changing. False if that did not happen in time. */
    private boolean settle() {
        long start = System.nanoTime();
        long quietSince = start;
        int lastLength = -1;
        while (System.nanoTime() - start < MAX_SETTLING.toNanos()
                && remaining.get().compareTo(TIME_TO_READ) > 0) {
            State state = state();
            requireLoaded();
            if (state.loading() || state.textLength() != lastLength) {
                quietSince = System.nanoTime();
                lastLength = state.textLength();
            }
            Duration quiet = state.waiting()
                    ? QUIET_WHEN_WAITING
                    : tab.activity().hasBackgroundWork() ? QUIET_WITH_BACKGROUND_WORK : QUIET_WHEN_IDLE;
            if (System.nanoTime() - quietSince >= quiet.toNanos()) {
                return true;
            }
            DevTools.await(new CompletableFuture<>(), POLL_INTERVAL);
        }
        return false;
    }

    private State state() {
        // There is no answer while the page is moving on to another.
        return evaluate(PageScripts.STATE)
                .map(state -> new State(
                        state.path("textLength").asInt(0),
                        state.path("parsing").asBoolean(true) || tab.activity().isLoading(),
                        state.path("waiting").asBoolean(false)))
                .orElse(new State(0, true, false));
    }

    /** Scrolls down, and waits for what that loads, until there is no more to scroll. False if a limit came first. */
    private boolean scrollToEnd() {
        for (int step = 0; step < MAX_SCROLL_STEPS; step++) {
            int before = state().textLength();
            boolean moved = evaluate(PageScripts.SCROLL)
                    .map(result -> result.asBoolean(false))
                    .orElse(true);
            if (!settle()) {
                return false;
            }
            if (!moved && state().textLength() == before) {
                return true;
            }
        }
        return false;
    }

    /** The HTML is read in parts, so that the page cannot choose the size of a message. */
    private String html(int length) {
        StringBuilder html = new StringBuilder();
        for (int start = 0; start < length; start += CHARS_PER_READ) {
            if (length > MAX_HTML_CHARS || html.length() > MAX_HTML_CHARS) {
                throw new FetchException(
                        Reason.ERROR,
                        "The rendered page is over the limit of " + MAX_HTML_CHARS
                                + " characters. Use another source.");
            }
            html.append(evaluate(PageScripts.htmlPart(start, start + CHARS_PER_READ))
                    .orElseThrow(PageLoad::notAPage)
                    .asString(""));
        }
        return html.toString();
    }

    private Optional<JsonNode> evaluate(String script) {
        // Giving up just ahead of the deadline lets the error name its cause.
        Duration limit =
                Collections.min(List.of(MAX_UNRESPONSIVE, remaining.get().minusMillis(500)));
        JsonNode reply = DevTools.await(
                        tab.send(
                                "Runtime.evaluate",
                                Map.of("expression", script, "returnByValue", true, "awaitPromise", true)),
                        limit)
                .orElseThrow(() -> limit.compareTo(TIME_TO_READ) < 0
                        ? new FetchException(Reason.TIMEOUT, "The page took too long to render. Try again later.")
                        : new FetchException(
                                Reason.ERROR,
                                "The page's scripts keep the browser busy without end. Use another source."));
        return Optional.of(reply.path("result").path("result").path("value")).filter(value -> !value.isMissingNode());
    }

    private void requireLoaded() {
        tab.proxy().requireWithinLimit();
        tab.activity().failedNavigation().ifPresent(failed -> {
            HttpUrl url = HttpUrl.parse(failed.url());
            int status = tab.activity().reply().map(PageActivity.Reply::status).orElse(0);
            if (url != null && status >= 400) {
                throw UpstreamResponse.failure(url, status);
            }
            throw Optional.ofNullable(url)
                    .flatMap(tab.proxy()::refusalOf)
                    .orElseGet(() -> new FetchException(
                            failed.error().matches(".*_(CERT|UNSAFE|TOO_MANY)_.*")
                                    ? Reason.ERROR
                                    : Reason.UPSTREAM_ERROR,
                            "The browser could not load " + Urls.redact(failed.url()) + ": " + failed.error() + "."));
        });
    }

    private PageActivity.Reply reply() {
        return tab.activity().reply().orElseThrow(PageLoad::notAPage);
    }

    private static FetchException notAPage() {
        return new FetchException(
                Reason.THIN_CONTENT, "The browser found no web page to read there. Use another source.");
    }
}
