package io.fetchcache.engine.core;

import static io.fetchcache.engine.core.Fetching.failureOf;
import static io.fetchcache.engine.core.Fetching.onLoopback;
import static io.fetchcache.engine.core.Fetching.text;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.testing.Answer;
import io.fetchcache.testing.Origin;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.context.Scope;
import io.opentelemetry.sdk.metrics.data.MetricData;
import io.opentelemetry.sdk.testing.junit5.OpenTelemetryExtension;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class UpstreamTelemetryTest {
    @RegisterExtension
    static final OpenTelemetryExtension OTEL = OpenTelemetryExtension.create();

    @Test
    void aRequestIsTracedAndCountedWithoutSecretsAndTheOriginLearnsNoTraceId() {
        Span caller =
                OTEL.getOpenTelemetry().getTracer("test").spanBuilder("request").startSpan();
        try (Origin origin = Origin.start();
                UpstreamClient client =
                        onLoopback().openTelemetry(OTEL.getOpenTelemetry()).build();
                Scope current = caller.makeCurrent()) {
            failureOf(
                    text(client, origin.serve("/", Answer.status(429)).replace("//", "//me:secret@") + "?key=secret"));

            assertThat(origin.requests().get(0).headers().getFirst("traceparent"))
                    .isNull();
        }

        assertThat(OTEL.getSpans()).singleElement().satisfies(span -> {
            assertThat(span.getParentSpanId()).isEqualTo(caller.getSpanContext().getSpanId());
            assertThat(span.toString()).contains("429").doesNotContain("secret");
        });
        assertThat(OTEL.getMetrics().stream()
                        .filter(metric -> metric.getName().startsWith("omnifeed"))
                        .map(UpstreamTelemetryTest::series))
                .containsExactlyInAnyOrder(
                        "omnifeed_request_attempts{attempt=\"first\", upstream=\"page\"}",
                        "omnifeed_upstream_seconds{op=\"fetch\", status=\"error\", upstream=\"page\"}",
                        "omnifeed_domain_limiter_wait_seconds{engine=\"page\", outcome=\"acquired\"}",
                        "omnifeed_ratelimit_penalties{upstream=\"page\"}");
    }

    private static String series(MetricData metric) {
        return metric.getName() + metric.getData().getPoints().iterator().next().getAttributes();
    }
}
