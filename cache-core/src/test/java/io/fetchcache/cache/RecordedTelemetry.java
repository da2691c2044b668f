package io.fetchcache.cache;

import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.metrics.SdkMeterProvider;
import io.opentelemetry.sdk.metrics.data.LongPointData;
import io.opentelemetry.sdk.testing.exporter.InMemoryMetricReader;
import io.opentelemetry.sdk.testing.exporter.InMemorySpanExporter;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** An OpenTelemetry whose metrics and spans a test can read. */
public final class RecordedTelemetry {
    private final InMemoryMetricReader metrics = InMemoryMetricReader.create();
    public final InMemorySpanExporter spans = InMemorySpanExporter.create();
    public final OpenTelemetrySdk sdk = OpenTelemetrySdk.builder()
            .setMeterProvider(
                    SdkMeterProvider.builder().registerMetricReader(metrics).build())
            .setTracerProvider(SdkTracerProvider.builder()
                    .addSpanProcessor(SimpleSpanProcessor.create(spans))
                    .build())
            .build();

    /** Each series as {@code name[label values]}. */
    public Map<String, Long> readings() {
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
