package io.fetchcache.cache;

import io.fetchcache.cache.internal.CacheDirectives;
import java.time.Duration;
import java.time.Instant;

/**
 * Decides whether a stored entry is served, refreshed or fetched again. Both durations start when its lifetime ends.
 *
 * @param staleIfError how long it may stand in for a fetch that failed
 * @param staleWhileRevalidate how long it may be served while a fetch runs in the background
 */
record Freshness(Duration staleIfError, Duration staleWhileRevalidate) {

    enum Verdict {
        SERVE,
        SERVE_AND_REFRESH,
        /** Fetch, and serve the entry if that is slow, or fails in a way that may pass. */
        SERVE_ON_ERROR,
        FETCH
    }

    Verdict of(Entry entry, CacheDirectives directives, Instant now) {
        if (directives.noCache() || directives.wantsOtherVersionThan(entry.document())) {
            return Verdict.FETCH;
        }
        // The reader has accepted this text already, and needs the rest of the same one however old it is by now.
        if (directives.version().isPresent()) {
            return Verdict.SERVE;
        }
        Duration age = age(entry, now);
        Duration overdue = age.minus(entry.lifetime());
        if (directives.maxAge().isPresent()) {
            return overdue.isNegative() && age.compareTo(directives.maxAge().get()) < 0 ? Verdict.SERVE : Verdict.FETCH;
        }
        if (overdue.isNegative()) {
            return Verdict.SERVE;
        }
        if (!entry.document().hints().restrictions().isEmpty()) {
            return Verdict.FETCH;
        }
        if (overdue.compareTo(staleWhileRevalidate) < 0) {
            return Verdict.SERVE_AND_REFRESH;
        }
        return overdue.compareTo(staleIfError) < 0 ? Verdict.SERVE_ON_ERROR : Verdict.FETCH;
    }

    /** How long a backend must keep {@code entry} for every verdict above to be possible. */
    Duration keepFor(Entry entry) {
        return entry.document().hints().noStore()
                ? entry.lifetime()
                : entry.lifetime().plus(staleWindow());
    }

    Duration staleWindow() {
        return staleIfError.compareTo(staleWhileRevalidate) > 0 ? staleIfError : staleWhileRevalidate;
    }

    /** Never negative, although another replica's clock may be ahead of ours. */
    static Duration age(Entry entry, Instant now) {
        return now.isAfter(entry.cachedAt()) ? Duration.between(entry.cachedAt(), now) : Duration.ZERO;
    }
}
