package io.fetchcache.engine.core;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.fetchcache.support.Futures;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.metrics.DoubleHistogram;
import io.opentelemetry.api.metrics.LongCounter;
import io.opentelemetry.api.metrics.Meter;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.Tracer;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The upstream span and metrics. Labels are engine and operation names, never hosts, so their number is bounded. */
final class UpstreamTelemetry {
    static final String SCOPE = "io.fetchcache.engine";

    private final Tracer tracer;
    private final InstantSource clock;
    private final LongCounter attempts;
    private final LongCounter penalties;
    private final DoubleHistogram upstreamSeconds;
    private final DoubleHistogram waitSeconds;

    UpstreamTelemetry(OpenTelemetry openTelemetry, InstantSource clock) {
        this.clock = clock;
        tracer = openTelemetry.getTracer(SCOPE);
        Meter meter = openTelemetry.getMeter(SCOPE);
        attempts = meter.counterBuilder("omnifeed_request_attempts")
                .setDescription("Requests written to an upstream connection.")
                .build();
        penalties = meter.counterBuilder("omnifeed_ratelimit_penalties")
                .setDescription("Holds that hosts asked for.")
                .build();
        upstreamSeconds = meter.histogramBuilder("omnifeed_upstream_seconds")
                .setDescription("Time of an upstream request, with its download.")
                .setExplicitBucketBoundariesAdvice(doubling(0.05, 12))
                .build();
        waitSeconds = meter.histogramBuilder("omnifeed_domain_limiter_wait_seconds")
                .setDescription("Time spent waiting for a host's turn.")
                .setExplicitBucketBoundariesAdvice(doubling(0.01, 14))
                .build();
    }

    <T> CompletableFuture<T> timeWait(String engine, CompletableFuture<T> turn) {
        Instant start = clock.instant();
        Futures.whenDone(turn, (granted, failure) -> {
            String outcome = failure == null
                    ? "acquired"
                    : FetchException.from(failure).reason() == Reason.CANCELED ? "canceled" : "budget_exceeded";
            waitSeconds.record(
                    secondsSince(start),
                    Attributes.builder()
                            .put("engine", engine)
                            .put("outcome", outcome)
                            .build());
        });
        return turn;
    }

    /** Counts one request's attempts. There is a second when a pooled connection turns out to be dead. */
    HttpClients.AttemptListener attempts(String engine) {
        AtomicBoolean tried = new AtomicBoolean();
        return () -> attempts.add(
                1,
                Attributes.builder()
                        .put("upstream", engine)
                        .put("attempt", tried.getAndSet(true) ? "retry" : "first")
                        .build());
    }

    void held(String engine) {
        penalties.add(1, Attributes.builder().put("upstream", engine).build());
    }

    Transfer start(UpstreamRequest request, UpstreamSession session) {
        return new Transfer(request, session);
    }

    /** One request on the wire. */
    final class Transfer {
        private final Instant start = clock.instant();
        private final Attributes labels;
        private final Span span;

        private Transfer(UpstreamRequest request, UpstreamSession session) {
            labels = Attributes.builder()
                    .put("upstream", session.engine)
                    .put("op", request.operationName())
                    .build();
            span = tracer.spanBuilder("upstream")
                    .setParent(session.trace)
                    .setSpanKind(SpanKind.CLIENT)
                    .setAllAttributes(labels)
                    .setAttribute("http.request.method", request.method())
                    .setAttribute("server.address", request.url().host())
                    .setAttribute("server.port", request.url().port())
                    .setAttribute("url.full", request.toString())
                    .startSpan();
        }

        void answered(int status) {
            span.setAttribute("http.response.status_code", status);
            end(status < 400 ? null : String.valueOf(status));
        }

        void failed(Reason reason) {
            end(reason.toString());
        }

        private void end(@Nullable String error) {
            if (error != null) {
                span.setStatus(StatusCode.ERROR).setAttribute("error.type", error);
            }
            span.end();
            upstreamSeconds.record(
                    secondsSince(start),
                    labels.toBuilder()
                            .put("status", error == null ? "ok" : "error")
                            .build());
        }
    }

    private double secondsSince(Instant start) {
        return Duration.between(start, clock.instant()).toNanos() / 1e9;
    }

    private static List<Double> doubling(double first, int count) {
        return Stream.iterate(first, bound -> bound * 2).limit(count).toList();
    }
}
