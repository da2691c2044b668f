package io.fetchcache.engine.core;

import crawlercommons.robots.BaseRobotRules;
import crawlercommons.robots.SimpleRobotRules;
import crawlercommons.robots.SimpleRobotRulesParser;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.fetchcache.domain.Urls;
import io.fetchcache.support.Futures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import okhttp3.HttpUrl;

/** Obeys robots.txt (RFC 9309). Each origin's file is fetched once for all who wait, and kept for an hour. */
final class Robots {
    static final Duration LIFETIME = Duration.ofHours(1);

    private static final Duration TIMEOUT = Duration.ofSeconds(30);
    private static final int MOST_BYTES_READ = 512 * 1024;
    private static final int MOST_BYTES_KEPT = 4 << 20;
    private static final int BYTES_PER_ENTRY = 1024;
    private static final Read NO_RULES = new Read(new SimpleRobotRules(SimpleRobotRules.RobotRulesMode.ALLOW_ALL), 0);

    private record Read(BaseRobotRules rules, int bytes) {}

    private static final class Entry {
        final CompletableFuture<BaseRobotRules> rules = new CompletableFuture<>();
        final Instant expires;
        int bytes;

        Entry(Instant expires) {
            this.expires = expires;
        }
    }

    private final String agent;
    private final InstantSource clock;
    /** Least recently used first. */
    private final Map<HttpUrl, Entry> entries = new LinkedHashMap<>(16, 0.75f, true);

    private long bytesKept;

    Robots(String userAgent, InstantSource clock) {
        this.agent = userAgent.split("[^A-Za-z_-]", 2)[0].toLowerCase(Locale.ROOT);
        this.clock = clock;
    }

    /** Fails if {@code url} is disallowed, or if the origin is too unwell to say. */
    CompletableFuture<Void> check(HttpUrl url, UpstreamSession session) {
        return rulesAt(Objects.requireNonNull(url.resolve("/robots.txt")), session)
                .thenAccept(rules -> {
                    // The host plays no part in matching, and the library cannot read every host that we can.
                    String query = url.encodedQuery() == null ? "" : "?" + url.encodedQuery();
                    if (!rules.isAllowed("http://host" + url.encodedPath() + query)) {
                        throw new FetchException(
                                Reason.BOT_BLOCK,
                                "The site's robots.txt disallows " + Urls.redact(url.toString())
                                        + ". Try another source.");
                    }
                });
    }

    private CompletableFuture<BaseRobotRules> rulesAt(HttpUrl location, UpstreamSession session) {
        HttpUrl file = UpstreamRequest.get(location).url();
        Entry entry = new Entry(clock.instant().plus(LIFETIME));
        synchronized (this) {
            Entry known = entries.get(file);
            if (known != null && known.expires.isAfter(clock.instant())) {
                return known.rules;
            }
            if (known != null) {
                forget(file, known);
            }
            entries.put(file, entry);
        }
        CompletableFuture<Read> read = session.detached(TIMEOUT)
                .sendIgnoringRobots(
                        UpstreamRequest.get(file).operation("robots"),
                        response -> new Read(
                                parse(response.requireSuccess()), (int) Math.min(response.size(), MOST_BYTES_READ)));
        Futures.whenDone(read, (parsed, failure) -> {
            if (failure != null && !meansNoRules(FetchException.from(failure))) {
                forget(file, entry);
                entry.rules.completeExceptionally(failure);
            } else {
                Read found = failure == null ? parsed : NO_RULES;
                weigh(file, entry, BYTES_PER_ENTRY + found.bytes());
                entry.rules.complete(found.rules());
            }
        });
        return entry.rules;
    }

    /** A file that is missing, private or unreadable sets no rules. An outage or the guard's refusal says nothing. */
    private static boolean meansNoRules(FetchException failure) {
        return !failure.retryable() && failure.reason() != Reason.INVALID_REQUEST;
    }

    private BaseRobotRules parse(UpstreamResponse response) {
        // With no limit on Crawl-delay, since the parser takes a long one to disallow everything.
        SimpleRobotRulesParser parser = new SimpleRobotRulesParser(Long.MAX_VALUE, 0);
        try {
            return parser.parseContent(
                    Urls.redact(response.url().toString()),
                    response.body().readNBytes(MOST_BYTES_READ),
                    "text/plain",
                    List.of(agent));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private synchronized void weigh(HttpUrl file, Entry entry, int bytes) {
        if (entry.equals(entries.get(file))) {
            entry.bytes = bytes;
            bytesKept += bytes;
        }
        for (Iterator<Entry> eldest = entries.values().iterator(); bytesKept > MOST_BYTES_KEPT; eldest.remove()) {
            bytesKept -= eldest.next().bytes;
        }
    }

    private synchronized void forget(HttpUrl file, Entry entry) {
        if (entries.remove(file, entry)) {
            bytesKept -= entry.bytes;
        }
    }
}
