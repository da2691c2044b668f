package io.fetchcache.engine.threads.reddit;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.metrics.DoubleGauge;
import io.opentelemetry.api.metrics.DoubleHistogram;
import io.opentelemetry.api.metrics.LongCounter;
import io.opentelemetry.api.metrics.Meter;
import java.time.InstantSource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code omnifeed_reddit_*} metrics. */
final class RedditMetrics {
    private final Attributes method;
    private final InstantSource clock;
    private final DoubleHistogram rounds;
    private final LongCounter calls;
    private final DoubleGauge up;
    private final DoubleGauge lastSuccess;
    private final DoubleGauge remaining;

    RedditMetrics(OpenTelemetry telemetry, String methodName, InstantSource clock) {
        Meter meter = telemetry.getMeter("io.fetchcache.engine.threads");
        this.method = Attributes.of(AttributeKey.stringKey("method"), methodName);
        this.clock = clock;
        rounds = meter.histogramBuilder("omnifeed_reddit_expansion_rounds")
                .setDescription("Requests spent on the collapsed comments of one thread")
                .setExplicitBucketBoundariesAdvice(List.of(0.0, 5.0, 10.0, 15.0, 20.0, 25.0, 30.0, 35.0, 40.0))
                .build();
        calls = meter.counterBuilder("omnifeed_reddit_method_calls")
                .setDescription("Requests to Reddit, by how they ended")
                .build();
        up = meter.gaugeBuilder("omnifeed_reddit_method_up")
                .setDescription("1 if Reddit last let this process in, 0 if it blocked it or refused its credentials")
                .build();
        lastSuccess = meter.gaugeBuilder("omnifeed_reddit_method_last_success_timestamp_seconds")
                .setDescription("When a request to Reddit last succeeded")
                .build();
        remaining = meter.gaugeBuilder("omnifeed_reddit_ratelimit_remaining")
                .setDescription("Requests that Reddit last said were left in its window")
                .build();
    }

    void expanded(int requests) {
        rounds.record(requests);
    }

    void rateRemaining(double requests) {
        remaining.set(requests, method);
    }

    void called(@Nullable Throwable failure) {
        Reason reason = failure == null ? null : FetchException.from(failure).reason();
        String outcome = reason == null ? "ok" : reason == Reason.HTTP_403 ? "forbidden" : reason.toString();
        calls.add(1, method.toBuilder().put("outcome", outcome).build());
        if (reason == null) {
            up.set(1, method);
            lastSuccess.set((double) clock.instant().getEpochSecond(), method);
        } else if (reason == Reason.BOT_BLOCK || reason == Reason.UPSTREAM_REJECTED) {
            up.set(0, method);
        }
    }
}
