package io.fetchcache.cache.jobs;

import io.fetchcache.domain.Jobs;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.metrics.BatchCallback;
import io.opentelemetry.api.metrics.LongCounter;
import io.opentelemetry.api.metrics.Meter;
import io.opentelemetry.api.metrics.ObservableLongMeasurement;

/** Publishes a board's statistics. */
final class JobMetrics {
    private static final AttributeKey<String> STATE = AttributeKey.stringKey("state");

    private final LongCounter refused;
    private final BatchCallback observer;

    JobMetrics(OpenTelemetry openTelemetry, JobBoard board) {
        Meter meter = openTelemetry.getMeter("io.fetchcache.cache");
        refused = meter.counterBuilder("omnifeed_jobs_refused")
                .setDescription("Submits refused at a limit.")
                .build();
        var submitted = total(meter, "omnifeed_jobs_submitted", "Submits accepted, joins included.");
        var joined = total(meter, "omnifeed_jobs_joined", "Submits that joined a job already queued or running.");
        var ended = total(meter, "omnifeed_jobs_ended", "Jobs that have ended, by state.");
        var active = gauge(meter, "omnifeed_jobs_active", "Jobs that have not ended, by state.");
        var bytes = gauge(meter, "omnifeed_jobs_result_bytes", "Bytes of results kept for polling.");
        Runnable observe = () -> {
            Jobs.Statistics now = board.statistics();
            submitted.record(now.submitted());
            joined.record(now.joined());
            ended.record(now.done(), Attributes.of(STATE, "done"));
            ended.record(now.failed(), Attributes.of(STATE, "failed"));
            ended.record(now.cancelled(), Attributes.of(STATE, "cancelled"));
            active.record(now.queued(), Attributes.of(STATE, "queued"));
            active.record(now.running(), Attributes.of(STATE, "running"));
            bytes.record(board.resultBytes());
        };
        observer = meter.batchCallback(observe, submitted, joined, ended, active, bytes);
    }

    void refused() {
        refused.add(1);
    }

    void close() {
        observer.close();
    }

    private static ObservableLongMeasurement total(Meter meter, String name, String description) {
        return meter.counterBuilder(name).setDescription(description).buildObserver();
    }

    private static ObservableLongMeasurement gauge(Meter meter, String name, String description) {
        return meter.gaugeBuilder(name).setDescription(description).ofLongs().buildObserver();
    }
}
