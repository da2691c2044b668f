package io.fetchcache.cache.internal;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.Metadata;
import io.fetchcache.domain.Option;
import java.time.Duration;
import java.util.Optional;

/** How one caller wants to be served. Callers with different directives still share entries and flights. */
public record CacheDirectives(
        boolean noCache, Optional<Duration> maxAge, Optional<String> version, boolean noFallback) {

    private static final CacheDirectives NONE = new CacheDirectives(false, Optional.empty(), Optional.empty(), false);

    public static CacheDirectives of(EngineOptions options) {
        CacheDirectives directives = new CacheDirectives(
                options.isOn(Option.NO_CACHE),
                options.get(Option.MAX_AGE).map(Duration::ofSeconds),
                options.get(Option.VERSION),
                options.isOn(Option.NO_FALLBACK));
        return directives.equals(NONE) ? NONE : directives;
    }

    /** Whether the caller named a version and this document is another. */
    public boolean wantsOtherVersionThan(Document document) {
        return version.isPresent() && !version.get().equals(document.metadata().get(Metadata.VERSION));
    }
}
