package io.fetchcache.app.telemetry;

import io.fetchcache.support.Futures;
import io.fetchcache.transport.Reply;
import io.fetchcache.transport.Route;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.metrics.DoubleHistogram;
import io.opentelemetry.api.metrics.LongCounter;
import io.opentelemetry.api.metrics.Meter;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Counts and times the requests of routes. Labels are built once for each route and status. */
public final class RouteMetrics {
    /** nginx's status for a caller that left before the reply. */
    private static final int CALLER_LEFT = 499;

    private final LongCounter requests;
    private final DoubleHistogram seconds;
    private final Panics panics;
    private final Map<Attributes, LongAdder> inFlightByServer = new ConcurrentHashMap<>();

    public RouteMetrics(Meter meter) {
        panics = new Panics(meter);
        requests = meter.counterBuilder("omnifeed_http_requests")
                .setDescription("HTTP requests answered.")
                .build();
        seconds = meter.histogramBuilder("omnifeed_http_request_seconds")
                .setDescription("Time until an HTTP reply was ready to send.")
                .setExplicitBucketBoundariesAdvice(Buckets.exponential(0.005, 2.5, 14))
                .build();
        meter.gaugeBuilder("omnifeed_http_in_flight")
                .setDescription("HTTP requests waiting for their reply.")
                .buildWithCallback(gauge ->
                        inFlightByServer.forEach((server, count) -> gauge.record(count.doubleValue(), server)));
    }

    /** {@code route}, measured under the label {@code server}. */
    public Route measure(String server, Route route) {
        Attributes serverLabel = Attributes.builder().put("server", server).build();
        Attributes routeLabels =
                serverLabel.toBuilder().put("route", route.path()).build();
        LongAdder inFlight = inFlightByServer.computeIfAbsent(serverLabel, absent -> new LongAdder());
        IntConsumer count = countByStatus(routeLabels);
        return new Route(route.method(), route.path(), call -> {
            long start = System.nanoTime();
            inFlight.increment();
            CompletableFuture<Reply> result =
                    Futures.attempt(() -> route.endpoint().apply(call));
            Futures.whenDone(result, (reply, failure) -> {
                inFlight.decrement();
                if (failure != null && !(failure instanceof CancellationException)) {
                    panics.count("http");
                }
                seconds.record(Buckets.secondsSince(start), routeLabels);
                count.accept(status(reply, failure));
            });
            return result;
        });
    }

    /** Counts, by their status, the replies that no route made. */
    public IntConsumer unrouted(String server) {
        return countByStatus(
                Attributes.builder().put("server", server).put("route", "other").build());
    }

    private IntConsumer countByStatus(Attributes routeLabels) {
        Map<Integer, Attributes> byStatus = new ConcurrentHashMap<>();
        Function<Integer, Attributes> labels =
                status -> routeLabels.toBuilder().put("code", status.toString()).build();
        return status -> requests.add(1, byStatus.computeIfAbsent(status, labels));
    }

    static int status(Reply reply, @Nullable Throwable failure) {
        if (failure == null) {
            return reply.status();
        }
        return failure instanceof CancellationException ? CALLER_LEFT : 500;
    }
}
