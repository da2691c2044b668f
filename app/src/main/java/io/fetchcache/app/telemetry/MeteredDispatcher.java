package io.fetchcache.app.telemetry;

import io.fetchcache.domain.Capabilities;
import io.fetchcache.domain.Dispatcher;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Metadata;
import io.fetchcache.support.Futures;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.metrics.DoubleHistogram;
import io.opentelemetry.api.metrics.LongCounter;
import io.opentelemetry.api.metrics.Meter;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Counts and times one tenant's requests. It passes every result and every cancellation through unchanged. */
public final class MeteredDispatcher implements Dispatcher {
    private static final String OK = "ok";
    private static final String HIT = "hit";

    private final Dispatcher inner;
    private final String tenant;
    private final Traffic traffic;
    private final LongCounter requests;
    private final DoubleHistogram seconds;
    private final DoubleHistogram characters;
    private final Map<Series, Labels> labels = new ConcurrentHashMap<>();

    private record Series(String engine, String reason, String cache) {}

    private record Labels(Attributes requests, Attributes seconds, Attributes characters) {}

    /** Wraps {@code inner} for one way in, such as {@code mcp}. */
    public MeteredDispatcher(Dispatcher inner, String tenant, Telemetry telemetry) {
        Meter meter = telemetry.meter();
        this.inner = inner;
        this.tenant = tenant;
        traffic = telemetry.traffic();
        requests = meter.counterBuilder("omnifeed_requests")
                .setDescription("Requests for a document.")
                .build();
        seconds = meter.histogramBuilder("omnifeed_request_seconds")
                .setDescription("Time to answer a request that was not a cache hit.")
                .setExplicitBucketBoundariesAdvice(exponential(0.05, 2, 14))
                .build();
        characters = meter.histogramBuilder("omnifeed_response_chars")
                .setDescription("Length of the documents served.")
                .setExplicitBucketBoundariesAdvice(exponential(100, 4, 10))
                .build();
    }

    @Override
    public CompletableFuture<Document> dispatch(FetchRequest request) {
        long start = System.nanoTime();
        CompletableFuture<Document> result = inner.dispatch(request);
        Futures.whenDone(result, (document, failure) -> {
            if (failure == null) {
                String engine = document.metadata().get(Metadata.ENGINE);
                Series series = new Series(engine == null ? engineOf(request) : engine, OK, cacheLabel(document));
                characters.record(document.text().length(), count(series, start).characters());
                boolean hit = HIT.equals(document.metadata().get(Metadata.CACHE));
                (hit ? traffic.hits() : traffic.fetches()).add(System.nanoTime() - start);
            } else {
                String reason = FetchException.from(failure).reason().toString();
                count(new Series(engineOf(request), reason, caches() ? "miss" : "off"), start);
            }
        });
        return result;
    }

    @Override
    public FetchRequest resolve(FetchRequest request) {
        return inner.resolve(request);
    }

    @Override
    public Capabilities capabilities() {
        return inner.capabilities();
    }

    @Override
    public boolean caches() {
        return inner.caches();
    }

    private Labels count(Series series, long start) {
        Labels known = labels.computeIfAbsent(series, this::labelsOf);
        requests.add(1, known.requests());
        if (!series.cache().equals(HIT)) {
            seconds.record((System.nanoTime() - start) / 1e9, known.seconds());
        }
        return known;
    }

    private Labels labelsOf(Series series) {
        Attributes engine = Attributes.builder().put("engine", series.engine()).build();
        Attributes outcome = engine.toBuilder()
                .put("status", series.reason().equals(OK) ? OK : "error")
                .put("reason", series.reason())
                .build();
        Attributes all = outcome.toBuilder()
                .put("tenant", tenant)
                .put("cache", series.cache())
                .build();
        return new Labels(all, outcome, engine);
    }

    private String cacheLabel(Document document) {
        String cache = document.metadata().get(Metadata.CACHE);
        if (cache == null || !caches()) {
            return "off";
        }
        return switch (cache) {
            case "stale" -> HIT;
            case "revalidated" -> "miss";
            default -> cache;
        };
    }

    /** Each bound is multiplied from the last, so that the {@code le} labels are exactly those of omnifeed's Go client. */
    private static List<Double> exponential(double first, double factor, int count) {
        return Stream.iterate(first, bound -> bound * factor).limit(count).toList();
    }

    private String engineOf(FetchRequest request) {
        try {
            return inner.resolve(request).engine();
        } catch (FetchException notAUrl) {
            return "none";
        }
    }
}
