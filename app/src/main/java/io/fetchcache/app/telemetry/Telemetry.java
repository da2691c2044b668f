package io.fetchcache.app.telemetry;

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
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** This process's OpenTelemetry. What nobody would read is left a no-op, so it costs nothing. Thread-safe. */
public final class Telemetry implements OpenTelemetry, AutoCloseable {
    static final String SCOPE = "io.fetchcache.app";
    public static final String PROMETHEUS_CONTENT_TYPE = PrometheusTextFormatWriter.CONTENT_TYPE;

    private static final int FLUSH_SECONDS = 3;

    private final MeterProvider meters;
    private final @Nullable OpenTelemetrySdk exporting;
    private final boolean traces;
    private final List<String> warnings;
    private final RequestCounts requests;
    private final RecentRequests recent = new RecentRequests();
    private @Nullable PrometheusMetricReader prometheus;
    private @Nullable AutoCloseable jvmMetrics;

    private Telemetry(Map<String, String> environment, boolean scraped) {
        OtlpExport export = new OtlpExport(environment);
        exporting = export.start(builder -> scraped ? withPrometheus(builder) : builder)
                .orElse(null);
        traces = export.traces();
        warnings = export.warnings();
        warnings.forEach(warning -> LoggerFactory.getLogger(Telemetry.class).warn(warning));
        if (exporting != null) {
            meters = exporting.getMeterProvider();
        } else {
            meters = scraped ? withPrometheus(SdkMeterProvider.builder()).build() : MeterProvider.noop();
        }
        requests = new RequestCounts(meters.get(SCOPE));
    }

    /** For a server: metrics are kept for {@link #scrape}, and exported too if {@code OTEL_*} variables ask. */
    public static Telemetry scraped(Map<String, String> environment) {
        return new Telemetry(environment, true);
    }

    /** For a command that has no port: nothing is recorded unless {@code OTEL_*} variables ask for an export. */
    public static Telemetry unscraped(Map<String, String> environment) {
        return new Telemetry(environment, false);
    }

    /** A reader serves one provider only, so each attempt to build a provider gets a new one. */
    private SdkMeterProviderBuilder withPrometheus(SdkMeterProviderBuilder builder) {
        prometheus = PrometheusMetricReader.builder()
                .setOtelScopeLabelsEnabled(false)
                .setTargetInfoMetricEnabled(false)
                .build();
        return builder.registerMetricReader(prometheus).setExemplarFilter(ExemplarFilter.alwaysOff());
    }

    /** The {@code OTEL_*} values that were ignored. Each has been logged. */
    public List<String> warnings() {
        return warnings;
    }

    /** Starts the JVM's and the process's metrics, once. It is a step of its own so that listening does not wait for it. */
    public synchronized void watchJvm() {
        if (jvmMetrics == null) {
            jvmMetrics = JvmMetrics.register(this);
        }
    }

    public Meter meter() {
        return meters.get(SCOPE);
    }

    public RequestCounts requests() {
        return requests;
    }

    public RecentRequests recent() {
        return recent;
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
        watchJvm();
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        try {
            if (prometheus != null) {
                // An OTLP exporter measures itself too, under names of its own.
                Stream<MetricSnapshot> ours = prometheus.collect().stream()
                        .filter(metric ->
                                metric.getMetadata().getPrometheusName().matches("(omnifeed|jvm|process)_.*"));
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
