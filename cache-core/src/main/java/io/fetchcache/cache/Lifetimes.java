package io.fetchcache.cache;

import io.fetchcache.domain.Document;
import java.time.Duration;
import java.util.Comparator;
import java.util.Map;
import java.util.stream.Stream;

/** How long each engine's documents stay fresh. None is negative, and zero stores nothing. */
record Lifetimes(Duration byDefault, Map<String, Duration> byEngine) {
    /** Long enough to page through a page whose origin said {@code no-store}. */
    private static final Duration NO_STORE_LIMIT = Duration.ofMinutes(1);

    boolean stores(String engine) {
        return !of(engine).isZero();
    }

    Duration of(String engine, Document document) {
        Duration lifetime = of(engine);
        return document.hints().noStore() && lifetime.compareTo(NO_STORE_LIMIT) > 0 ? NO_STORE_LIMIT : lifetime;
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
