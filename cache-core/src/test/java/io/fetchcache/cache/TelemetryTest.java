package io.fetchcache.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Outcome;
import io.fetchcache.domain.Reason;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.context.Scope;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.metrics.SdkMeterProvider;
import io.opentelemetry.sdk.metrics.data.LongPointData;
import io.opentelemetry.sdk.testing.exporter.InMemoryMetricReader;
import io.opentelemetry.sdk.testing.exporter.InMemorySpanExporter;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TelemetryTest extends JobFixture {
    private final InMemoryMetricReader metrics = InMemoryMetricReader.create();
    private final InMemorySpanExporter spans = InMemorySpanExporter.create();
    private final OpenTelemetrySdk sdk = OpenTelemetrySdk.builder()
            .setMeterProvider(
                    SdkMeterProvider.builder().registerMetricReader(metrics).build())
            .setTracerProvider(SdkTracerProvider.builder()
                    .addSpanProcessor(SimpleSpanProcessor.create(spans))
                    .build())
            .build();

    @BeforeEach
    void measure() {
        cache = builder().openTelemetry(sdk).build();
    }

    @Test
    void eachRequestIsCountedOnce() {
        storeAndExpire("miss");
        List<CompletableFuture<Document>> staleAndJoined = List.of(ask(), ask());
        origin.last().fail(Reason.SITE_ERROR);
        CompletableFuture<Document> revalidated = ask();
        origin.last().outcome().complete(new Outcome.NotModified());
        now(ask());
        answered(ask(NO_CACHE), "bypass");
        ask(URL + "/left").cancel(false);
        backend.broken.put("put", new BackendException.TooLarge("too large"));
        answered(ask(URL + "/large"), "miss");
        backend.broken.put("put", away);
        answered(ask(URL + "/unwritten"), "error");
        backend.broken.put("get", away);
        answered(ask(), "error");

        assertThat(staleAndJoined).allMatch(CompletableFuture::isDone);
        assertThat(revalidated).isDone();
        assertThat(readings())
                .isEqualTo(Map.of(
                        "omnifeed_cache_requests[hit]", 3L,
                        "omnifeed_cache_requests[miss]", 4L,
                        "omnifeed_cache_requests[bypass]", 1L,
                        "omnifeed_cache_requests[error]", 2L,
                        "omnifeed_cache_stale[]", 2L,
                        "omnifeed_cache_revalidated[]", 1L,
                        "omnifeed_cache_joins[]", 1L));
        assertThat(spans.getFinishedSpanItems()).hasSize(10);
    }

    @Test
    void withStoringOffOnlyJoinsAreCounted() {
        cache = withoutBackend().openTelemetry(sdk).build();
        assertThat(ask()).isNotDone();
        answered(ask(), "text");

        assertThat(readings()).isEqualTo(Map.of("omnifeed_cache_joins[]", 1L));
    }

    @Test
    void jobsAreCounted() {
        jobs = jobsOn(origin).workers(1).maxQueued(1).openTelemetry(sdk).build();
        submit(URL);
        submit(URL);
        answer("text");
        submit(URL + 1);
        submit(URL + 2);
        assertThatThrownBy(() -> submit(URL + 3)).isInstanceOf(FetchException.class);

        assertThat(readings())
                .containsAllEntriesOf(Map.of(
                        "omnifeed_jobs_submitted[]", 4L,
                        "omnifeed_jobs_joined[]", 1L,
                        "omnifeed_jobs_refused[]", 1L,
                        "omnifeed_jobs_ended[done]", 1L,
                        "omnifeed_jobs_active[queued]", 1L,
                        "omnifeed_jobs_active[running]", 1L));
    }

    @Test
    void theTraceReachesTheFetchThroughAJobAndASlowBackendAndHoldsNoUrl() {
        jobs = jobsOn(cache).build();
        CompletableFuture<Void> slowRead = backend.delayNext("get");
        Span request = sdk.getTracer("test").spanBuilder("request").startSpan();
        try (Scope unused = request.makeCurrent()) {
            jobs.submit(URL + "?token=secret", EngineOptions.NONE);
        }
        runTasks();
        slowRead.complete(null);

        origin.last().fail(new FetchException(Reason.SITE_ERROR, "secret"));

        SpanData span = spans.getFinishedSpanItems().get(0);
        assertThat(span.getName()).isEqualTo("cache");
        assertThat(span.getParentSpanContext()).isEqualTo(request.getSpanContext());
        assertThat(Span.fromContext(origin.last().context()).getSpanContext()).isEqualTo(span.getSpanContext());
        assertThat(span.toString()).contains("site_error").doesNotContain("secret");
    }

    private Map<String, Long> readings() {
        Map<String, Long> readings = new HashMap<>();
        metrics.collectAllMetrics()
                .forEach(metric -> metric.getData()
                        .getPoints()
                        .forEach(point -> readings.put(
                                metric.getName()
                                        + List.copyOf(
                                                point.getAttributes().asMap().values()),
                                ((LongPointData) point).getValue())));
        return readings;
    }
}
