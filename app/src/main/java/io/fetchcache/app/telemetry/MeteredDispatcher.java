package io.fetchcache.app.telemetry;

import static io.fetchcache.app.telemetry.RequestCounts.HIT;
import static io.fetchcache.app.telemetry.RequestCounts.OK;

import io.fetchcache.app.telemetry.RecentRequests.Request;
import io.fetchcache.app.telemetry.RequestCounts.Series;
import io.fetchcache.domain.Capabilities;
import io.fetchcache.domain.Dispatcher;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Metadata;
import io.fetchcache.support.Futures;
import io.fetchcache.support.Timer;
import io.fetchcache.transport.FailureLog;
import io.fetchcache.transport.RequestIds;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.metrics.DoubleHistogram;
import io.opentelemetry.api.metrics.Meter;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/**
 * Counts, times and logs the requests that arrive through one transport, such as {@code mcp}, which metrics call the
 * tenant. It passes every result and every cancellation through unchanged.
 */
public final class MeteredDispatcher implements Dispatcher {
    private static final FailureLog FAILURES =
            new FailureLog(LoggerFactory.getLogger(MeteredDispatcher.class), Timer.SYSTEM);

    /** The loader and the command line report their own failures. */
    private static final Set<String> NOT_LOGGED = Set.of("self", "cli");

    private final Dispatcher inner;
    private final String tenant;
    private final Telemetry telemetry;
    private final DoubleHistogram seconds;
    private final DoubleHistogram characters;
    private final Map<String, Attributes> engineLabels = new ConcurrentHashMap<>();

    public MeteredDispatcher(Dispatcher inner, String tenant, Telemetry telemetry) {
        Meter meter = telemetry.meter();
        this.inner = inner;
        this.tenant = tenant;
        this.telemetry = telemetry;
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
        String requestId = RequestIds.current();
        CompletableFuture<Document> result = inner.dispatch(request);
        Futures.whenDone(result, (document, failure) -> {
            long nanos = System.nanoTime() - start;
            if (failure == null) {
                served(request, document, nanos);
            } else {
                failed(request, FetchException.from(failure), nanos, requestId);
            }
        });
        return result;
    }

    private void served(FetchRequest request, Document document, long nanos) {
        Metadata metadata = document.metadata();
        String engine = Objects.requireNonNullElseGet(metadata.get(Metadata.ENGINE), () -> engineOf(request));
        count(new Series(engine, tenant, OK, cacheLabel(document)), true, nanos);
        characters.record(
                document.text().length(),
                engineLabels.computeIfAbsent(
                        engine, name -> Attributes.builder().put("engine", name).build()));
        String outcome =
                metadata.containsKey(Metadata.SHARED) ? "shared" : metadata.getOrDefault(Metadata.CACHE, "fetched");
        telemetry.recent().add(new Request(System.currentTimeMillis(), tenant, request.url(), outcome, nanos, null));
    }

    private void failed(FetchRequest request, FetchException error, long nanos, String requestId) {
        Series series = new Series(engineOf(request), tenant, error.reason().toString(), caches() ? "miss" : "off");
        count(series, FetchCounter.reachedOrigin(error), nanos);
        telemetry.recent().add(new Request(System.currentTimeMillis(), tenant, request.url(), "failed", nanos, error));
        if (!NOT_LOGGED.contains(tenant)) {
            FAILURES.warn("Could not fetch {}", request.url(), error, requestId);
        }
    }

    private void count(Series series, boolean needsOrigin, long nanos) {
        telemetry.requests().countRequest(series, needsOrigin);
        if (!series.cache().equals(HIT)) {
            seconds.record(nanos / 1e9, series.outcomeLabels());
        }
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
