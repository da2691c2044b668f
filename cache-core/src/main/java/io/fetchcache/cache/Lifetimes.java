package io.fetchcache.cache;

import io.fetchcache.domain.CacheHints;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * How long documents stay fresh. No lifetime is negative, and an engine whose lifetime is zero stores nothing.
 *
 * @param minimum the least that an origin can shorten its page's lifetime to
 */
record Lifetimes(Duration byDefault, Map<String, Duration> byEngine, Duration minimum) {
    /** Long enough to page through a page whose origin said {@code no-store}. */
    private static final Duration NO_STORE_LIMIT = Duration.ofMinutes(1);

    boolean stores(String engine) {
        return !of(engine).isZero();
    }

    /** The shorter of our lifetime and the origin's. */
    Duration of(String engine, CacheHints hints) {
        Duration ours = hints.noStore() ? Collections.min(List.of(of(engine), NO_STORE_LIMIT)) : of(engine);
        return hints.lifetime()
                .map(origins -> Collections.max(List.of(origins, minimum)))
                .filter(origins -> origins.compareTo(ours) < 0)
                .orElse(ours);
    }

    Duration longest() {
        return Stream.concat(Stream.of(byDefault), byEngine.values().stream())
                .max(Comparator.naturalOrder())
                .orElseThrow();
    }

    private Duration of(String engine) {
        return byEngine.getOrDefault(engine, byDefault);
    }
}
