package io.fetchcache.cache.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fetchcache.cache.RecordedTelemetry;
import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.context.Scope;
import io.opentelemetry.sdk.trace.data.SpanData;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class JobTelemetryTest extends JobFixture {
    private final RecordedTelemetry telemetry = new RecordedTelemetry();

    @Test
    void jobsAreCounted() {
        jobs = jobsOn(origin)
                .workers(1)
                .maxQueued(1)
                .openTelemetry(telemetry.sdk)
                .build();
        submit(URL);
        submit(URL);
        answer("text");
        submit(URL + 1);
        submit(URL + 2);
        assertThatThrownBy(() -> submit(URL + 3)).isInstanceOf(FetchException.class);

        assertThat(telemetry.readings())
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
        jobs = jobsOn(builder().openTelemetry(telemetry.sdk).build()).build();
        CompletableFuture<Void> slowRead = backend.delayNext("get");
        Span request = telemetry.sdk.getTracer("test").spanBuilder("request").startSpan();
        try (Scope unused = request.makeCurrent()) {
            jobs.submit(URL + "?token=secret", EngineOptions.NONE);
        }
        runTasks();
        slowRead.complete(null);

        origin.last().fail(new FetchException(Reason.SITE_ERROR, "secret"));

        SpanData span = telemetry.spans.getFinishedSpanItems().get(0);
        assertThat(span.getName()).isEqualTo("cache");
        assertThat(span.getParentSpanContext()).isEqualTo(request.getSpanContext());
        assertThat(Span.fromContext(origin.last().context()).getSpanContext()).isEqualTo(span.getSpanContext());
        assertThat(span.toString()).contains("site_error").doesNotContain("secret");
    }
}
