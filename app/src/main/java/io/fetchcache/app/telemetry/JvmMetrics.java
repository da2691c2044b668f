package io.fetchcache.app.telemetry;

import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.metrics.Meter;
import io.opentelemetry.instrumentation.runtimetelemetry.RuntimeTelemetry;
import io.opentelemetry.instrumentation.runtimetelemetry.RuntimeTelemetryBuilder;
import io.opentelemetry.instrumentation.runtimetelemetry.internal.Experimental;
import io.opentelemetry.instrumentation.runtimetelemetry.internal.Internal;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The JVM's series from OpenTelemetry's instrumentation, and the usual ones of a process, which it lacks. */
final class JvmMetrics {
    private JvmMetrics() {}

    /** Registers them for the life of the process. */
    static RuntimeTelemetry register(OpenTelemetry telemetry) {
        Meter meter = telemetry.getMeter(Telemetry.SCOPE);
        meter.gaugeBuilder("process_start_time_seconds")
                .setDescription("When the process started, in seconds since 1970.")
                .buildWithCallback(gauge ->
                        gauge.record(ManagementFactory.getRuntimeMXBean().getStartTime() / 1e3));
        meter.counterBuilder("process_cpu_seconds")
                .setDescription("CPU time that the process has used.")
                .ofDoubles()
                .buildWithCallback(counter -> ProcessHandle.current()
                        .info()
                        .totalCpuDuration()
                        .ifPresent(used -> counter.record(used.toMillis() / 1e3)));
        meter.gaugeBuilder("process_resident_memory_bytes")
                .setDescription("Memory that the process holds in RAM.")
                .ofLongs()
                .buildWithCallback(gauge -> residentBytes().ifPresent(gauge::record));

        RuntimeTelemetryBuilder jvm = RuntimeTelemetry.builder(telemetry);
        // Flight Recorder would run a thread and write files for as long as the server does.
        Internal.setDisableAllJfrFeatures(jvm, true);
        // Open files and direct buffers are among these.
        Experimental.setEmitExperimentalMetrics(jvm, true);
        return jvm.build();
    }

    private static Optional<Long> residentBytes() {
        try {
            return Files.readAllLines(Path.of("/proc/self/status")).stream()
                    .filter(line -> line.startsWith("VmRSS:"))
                    .map(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
                    .findFirst();
        } catch (IOException notLinux) {
            return Optional.empty();
        }
    }
}
