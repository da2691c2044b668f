package io.fetchcache.engine.core;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import crawlercommons.robots.BaseRobotRules;
import crawlercommons.robots.SimpleRobotRules;
import crawlercommons.robots.SimpleRobotRulesParser;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.fetchcache.domain.Urls;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import okhttp3.HttpUrl;

/** Obeys robots.txt (RFC 9309). Each origin's file is fetched once for all who wait, and kept for an hour. */
final class Robots {
    static final Duration LIFETIME = Duration.ofHours(1);

    private static final Duration TIMEOUT = Duration.ofSeconds(30);
    private static final int MAX_BYTES_READ = 512 * 1024;
    private static final int MAX_BYTES_KEPT = 4 << 20;
    private static final int BYTES_PER_ENTRY = 1024;
    private static final BaseRobotRules ALLOW_ALL = new SimpleRobotRules(SimpleRobotRules.RobotRulesMode.ALLOW_ALL);

    /** An outage is a value too, because Caffeine would log a failed future as a warning. */
    private record RobotsFile(BaseRobotRules rules, int bytes, Optional<FetchException> outage) {}

    private final String agent;
    private final AsyncCache<HttpUrl, RobotsFile> files;

    Robots(String userAgent, InstantSource clock) {
        agent = userAgent.split("[^A-Za-z_-]", 2)[0].toLowerCase(Locale.ROOT);
        files = Caffeine.newBuilder()
                .ticker(() -> TimeUnit.MILLISECONDS.toNanos(clock.millis()))
                .executor(Runnable::run)
                .expireAfterWrite(LIFETIME)
                .maximumWeight(MAX_BYTES_KEPT)
                .weigher((HttpUrl url, RobotsFile file) -> BYTES_PER_ENTRY + file.bytes())
                .buildAsync();
    }

    /** Fails if {@code url} is disallowed, or if its origin's rules cannot be fetched just now. */
    CompletableFuture<Void> check(HttpUrl url, UpstreamSession session) {
        UpstreamRequest request = UpstreamRequest.robotsFileOf(url);
        CompletableFuture<RobotsFile> shared = files.get(request.url(), (key, unused) -> fetch(request, session));
        // An outage is forgotten in a step of its own, which still runs if this caller has left.
        CompletableFuture<RobotsFile> known = shared.thenApply(file -> {
            if (file.outage().isPresent()) {
                files.asMap().remove(request.url(), shared);
                throw file.outage().get();
            }
            return file;
        });
        return known.thenAccept(file -> {
            // The host plays no part in matching, and the library cannot read every host that we can.
            String query = url.encodedQuery() == null ? "" : "?" + url.encodedQuery();
            if (!file.rules().isAllowed("http://host" + url.encodedPath() + query)) {
                throw new FetchException(
                        Reason.BOT_BLOCK,
                        "The site's robots.txt disallows " + Urls.redact(url.toString()) + ". Try another source.");
            }
        });
    }

    private CompletableFuture<RobotsFile> fetch(UpstreamRequest request, UpstreamSession session) {
        return session.detached(TIMEOUT).send(request, this::parse).exceptionally(thrown -> {
            // A file that is missing, private or unreadable sets no rules.
            FetchException failure = FetchException.from(thrown);
            boolean outage = failure.retryable() || failure.reason() == Reason.INVALID_REQUEST;
            return new RobotsFile(ALLOW_ALL, 0, outage ? Optional.of(failure) : Optional.empty());
        });
    }

    private RobotsFile parse(UpstreamResponse response) {
        byte[] start = response.requireSuccess().firstBytes(MAX_BYTES_READ);
        // With no limit on Crawl-delay, since the parser takes a long one to disallow everything.
        BaseRobotRules rules = new SimpleRobotRulesParser(Long.MAX_VALUE, 0)
                .parseContent(Urls.redact(response.url().toString()), start, "text/plain", List.of(agent));
        return new RobotsFile(rules, start.length, Optional.empty());
    }
}
