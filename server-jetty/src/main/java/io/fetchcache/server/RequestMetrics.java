package io.fetchcache.server;

import io.fetchcache.transport.Reply;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.metrics.DoubleHistogram;
import io.opentelemetry.api.metrics.LongCounter;
import io.opentelemetry.api.metrics.Meter;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts and times HTTP requests. Handlers that report to the same {@link OpenTelemetry} must share one. */
public final class RequestMetrics {
    static final String SCOPE = "io.fetchcache.server";

    /** nginx's status for a caller that left before the reply. */
    private static final int CALLER_LEFT = 499;

    private record Series(String server, String route, int status) {}

    private record Labels(Attributes requests, Attributes seconds) {}

    private final LongCounter requests;
    private final DoubleHistogram seconds;
    private final Runnable onBug;
    private final Map<String, LongAdder> inFlightByServer = new ConcurrentHashMap<>();
    private final Map<Series, Labels> labels = new ConcurrentHashMap<>();

    /** Makes the instruments. {@code onBug} runs for each reply with status 500, and must not block. */
    public RequestMetrics(OpenTelemetry telemetry, Runnable onBug) {
        this.onBug = onBug;
        Meter meter = telemetry.getMeter(SCOPE);
        requests = meter.counterBuilder("omnifeed_http_requests")
                .setDescription("HTTP requests answered.")
                .build();
        seconds = meter.histogramBuilder("omnifeed_http_request_seconds")
                .setDescription("Time until an HTTP reply was ready to send.")
                .setExplicitBucketBoundariesAdvice(
                        Stream.iterate(0.005, bound -> bound * 2.5).limit(14).toList())
                .build();
        meter.gaugeBuilder("omnifeed_http_in_flight")
                .setDescription("HTTP requests waiting for their reply.")
                .buildWithCallback(gauge -> inFlightByServer.forEach((server, count) -> gauge.record(
                        count.doubleValue(),
                        Attributes.builder().put("server", server).build())));
    }

    CompletableFuture<Reply> intercept(Exchange exchange) {
        long start = System.nanoTime();
        MountedRoute mounted = exchange.mounted();
        LongAdder inFlight = inFlightByServer.computeIfAbsent(mounted.server(), absent -> new LongAdder());
        inFlight.increment();
        // The reply is written only after this callback, so a caller who has its reply finds it counted.
        return exchange.proceed().whenComplete((reply, hungUp) -> {
            Series series = new Series(mounted.server(), mounted.route().path(), status(reply));
            Labels known = labels.computeIfAbsent(series, RequestMetrics::labelsOf);
            inFlight.decrement();
            requests.add(1, known.requests());
            seconds.record((System.nanoTime() - start) / 1e9, known.seconds());
            if (series.status() == 500) {
                onBug.run();
            }
        });
    }

    static int status(@Nullable Reply reply) {
        return reply == null ? CALLER_LEFT : reply.status();
    }

    private static Labels labelsOf(Series series) {
        Attributes route = Attributes.builder()
                .put("server", series.server())
                .put("route", series.route())
                .build();
        return new Labels(
                route.toBuilder().put("code", Integer.toString(series.status())).build(), route);
    }
}
