package io.fetchcache.app.telemetry;

import io.fetchcache.app.settings.ConfigException;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.metrics.Meter;
import io.opentelemetry.api.metrics.MeterProvider;
import io.opentelemetry.api.trace.TracerProvider;
import io.opentelemetry.context.propagation.ContextPropagators;
import io.opentelemetry.exporter.prometheus.PrometheusMetricReader;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.metrics.ExemplarFilter;
import io.opentelemetry.sdk.metrics.SdkMeterProvider;
import io.opentelemetry.sdk.metrics.SdkMeterProviderBuilder;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.InfoSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** This process's OpenTelemetry. What nobody would read is left a no-op, so it costs nothing. Thread-safe. */
public final class Telemetry implements OpenTelemetry, AutoCloseable {
    static final String SCOPE = "io.fetchcache.app";
    public static final String PROMETHEUS_CONTENT_TYPE = PrometheusTextFormatWriter.CONTENT_TYPE;

    private static final int FLUSH_SECONDS = 3;

    private final MeterProvider meters;
    private final @Nullable OpenTelemetrySdk exporting;
    private final @Nullable PrometheusMetricReader prometheus;
    private final boolean traces;
    private final Traffic traffic = new Traffic();

    private Telemetry(Map<String, String> environment, @Nullable PrometheusMetricReader prometheus) {
        OtlpExport export = new OtlpExport(environment);
        UnaryOperator<SdkMeterProviderBuilder> readers = builder -> prometheus == null
                ? builder
                : builder.registerMetricReader(prometheus).setExemplarFilter(ExemplarFilter.alwaysOff());
        this.prometheus = prometheus;
        this.traces = export.traces();
        this.exporting = export.traces() || export.metrics() ? export.start(readers) : null;
        if (exporting != null) {
            meters = exporting.getMeterProvider();
        } else {
            meters = prometheus == null
                    ? MeterProvider.noop()
                    : readers.apply(SdkMeterProvider.builder()).build();
        }
    }

    /**
     * For a server: metrics are kept for {@link #scrape}, and exported too if {@code OTEL_*} variables ask.
     *
     * @throws ConfigException if those variables cannot be used
     */
    public static Telemetry scraped(Map<String, String> environment) {
        return new Telemetry(
                environment,
                PrometheusMetricReader.builder()
                        .setOtelScopeLabelsEnabled(false)
                        .setTargetInfoMetricEnabled(false)
                        .build());
    }

    /**
     * For a command that has no port: nothing is recorded unless {@code OTEL_*} variables ask for an export.
     *
     * @throws ConfigException if those variables cannot be used
     */
    public static Telemetry unscraped(Map<String, String> environment) {
        return new Telemetry(environment, null);
    }

    public Meter meter() {
        return meters.get(SCOPE);
    }

    public Traffic traffic() {
        return traffic;
    }

    /** Reports {@code isUp} as {@code omnifeed_dependency_up}. It is asked at each scrape, which waits for it. */
    public void watchDependency(String name, BooleanSupplier isUp) {
        Attributes label = Attributes.of(AttributeKey.stringKey("dependency"), name);
        meter().gaugeBuilder("omnifeed_dependency_up")
                .setDescription("1 while a configured service answers.")
                .buildWithCallback(gauge -> gauge.record(isUp.getAsBoolean() ? 1 : 0, label));
    }

    /** Every metric, in Prometheus's text format. */
    public byte[] scrape() {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        try {
            if (prometheus != null) {
                // An OTLP exporter measures itself too, under names of its own.
                Stream<MetricSnapshot> ours = prometheus.collect().stream()
                        .filter(metric -> metric.getMetadata().getName().startsWith("omnifeed_"));
                PrometheusTextFormatWriter.create()
                        .write(
                                text,
                                new MetricSnapshots(Stream.concat(Stream.of(buildInfo()), ours)
                                        .toList()));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toByteArray();
    }

    /** Not an instrument, because the exporter would take {@code _info} off its name. */
    private static InfoSnapshot buildInfo() {
        return InfoSnapshot.builder()
                .name("omnifeed_build")
                .help("Always 1, labelled with the running version.")
                .dataPoint(new InfoSnapshot.InfoDataPointSnapshot(Labels.of("version", Version.NUMBER)))
                .build();
    }

    @Override
    public MeterProvider getMeterProvider() {
        return meters;
    }

    @Override
    public TracerProvider getTracerProvider() {
        return traces && exporting != null ? exporting.getTracerProvider() : TracerProvider.noop();
    }

    @Override
    public ContextPropagators getPropagators() {
        return exporting == null ? ContextPropagators.noop() : exporting.getPropagators();
    }

    /** Sends what has not been exported yet, but does not wait long for a collector that is away. */
    @Override
    public void close() {
        if (exporting != null) {
            exporting.shutdown().join(FLUSH_SECONDS, TimeUnit.SECONDS);
        }
    }
}
