package io.fetchcache.cache;

import io.fetchcache.domain.FetchException;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.metrics.LongCounter;
import io.opentelemetry.api.metrics.Meter;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.Tracer;

/** The cache's counters and its span. */
final class CacheTelemetry {
    private static final String SCOPE = "io.fetchcache.cache";
    private static final AttributeKey<String> RESULT = AttributeKey.stringKey("result");
    private static final AttributeKey<String> STATUS = AttributeKey.stringKey("cache.status");
    private static final Attributes HIT = Attributes.of(RESULT, "hit");
    private static final Attributes MISS = Attributes.of(RESULT, "miss");
    private static final Attributes BYPASS = Attributes.of(RESULT, "bypass");
    private static final Attributes ERROR = Attributes.of(RESULT, "error");

    private final Tracer tracer;
    private final LongCounter requests;
    private final LongCounter stale;
    private final LongCounter revalidated;
    private final LongCounter joins;

    CacheTelemetry(OpenTelemetry openTelemetry) {
        Meter meter = openTelemetry.getMeter(SCOPE);
        tracer = openTelemetry.getTracer(SCOPE);
        requests = counter(meter, "omnifeed_cache_requests", "Requests to the cache, by result.");
        stale = counter(meter, "omnifeed_cache_stale", "Stale copies served. Each also counts as a hit.");
        revalidated = counter(
                meter, "omnifeed_cache_revalidated", "Copies that their origin confirmed. Each also counts as a miss.");
        joins = counter(meter, "omnifeed_cache_joins", "Requests that shared a fetch already in flight.");
    }

    private static LongCounter counter(Meter meter, String name, String description) {
        return meter.counterBuilder(name).setDescription(description).build();
    }

    Span startSpan() {
        return tracer.spanBuilder("cache").startSpan();
    }

    void joined(Span span) {
        joins.add(1);
        span.setAttribute("cache.joined", true);
    }

    /** Counts a request once. One that met a backend failure is an {@code error}, unless the cache served it anyway. */
    void count(Span span, CacheStatus status, boolean backendFailed) {
        requests.add(
                1,
                switch (status) {
                    case HIT, STALE -> HIT;
                    case MISS, REVALIDATED -> backendFailed ? ERROR : MISS;
                    case BYPASS -> backendFailed ? ERROR : BYPASS;
                });
        if (status == CacheStatus.STALE) {
            stale.add(1);
        } else if (status == CacheStatus.REVALIDATED) {
            revalidated.add(1);
        }
        span.setAttribute(STATUS, status.toString());
    }

    static void failed(Span span, FetchException error) {
        span.setStatus(StatusCode.ERROR, error.reason().toString());
    }
}
