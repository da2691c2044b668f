package io.fetchcache.app.telemetry;

import io.fetchcache.app.settings.ConfigException;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.autoconfigure.AutoConfiguredOpenTelemetrySdk;
import io.opentelemetry.sdk.metrics.SdkMeterProviderBuilder;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Decides from the {@code OTEL_*} variables what is exported. Left alone, the SDK would export all to localhost. */
final class OtlpExport {
    private static final String PROTOCOL = "http/protobuf";

    private final Map<String, String> environment;

    OtlpExport(Map<String, String> environment) {
        this.environment = environment;
    }

    boolean traces() {
        return asked("TRACES", List.of("OTEL_EXPORTER_OTLP_ENDPOINT", "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT"));
    }

    /** The common endpoint alone turns on only traces, since many collectors take nothing else. */
    boolean metrics() {
        return asked("METRICS", List.of("OTEL_EXPORTER_OTLP_METRICS_ENDPOINT"));
    }

    OpenTelemetrySdk start(UnaryOperator<SdkMeterProviderBuilder> readers) {
        Map<String, String> overrides = new HashMap<>();
        environment.forEach((name, value) -> {
            if (name.startsWith("OTEL_EXPORTER_OTLP_") && name.endsWith("PROTOCOL") && !value.equals(PROTOCOL)) {
                throw new ConfigException(
                        name + " must be " + PROTOCOL + ", which collectors usually take on port 4318.");
            }
            // The SDK reads the environment too, but without removing quotes and carriage returns.
            if (name.startsWith("OTEL_")) {
                overrides.put(name.toLowerCase(Locale.ROOT).replace('_', '.'), value);
            }
        });
        overrides.put("otel.traces.exporter", traces() ? "otlp" : "none");
        overrides.put("otel.metrics.exporter", metrics() ? "otlp" : "none");
        overrides.put("otel.logs.exporter", "none");
        overrides.put("otel.exporter.otlp.protocol", PROTOCOL);
        if (!overrides.getOrDefault("otel.resource.attributes", "").contains("service.name=")) {
            overrides.putIfAbsent("otel.service.name", "fetchcache");
        }
        try {
            return AutoConfiguredOpenTelemetrySdk.builder()
                    .disableShutdownHook()
                    .addPropertiesCustomizer(read -> overrides)
                    .addMeterProviderCustomizer((builder, read) -> readers.apply(builder))
                    .build()
                    .getOpenTelemetrySdk();
        } catch (RuntimeException e) {
            throw new ConfigException(
                    "The OTEL_* variables cannot be used: " + withoutValues(String.valueOf(e.getMessage())));
        }
    }

    private boolean asked(String signal, List<String> endpoints) {
        if (Boolean.parseBoolean(environment.get("OTEL_SDK_DISABLED"))) {
            return false;
        }
        String variable = "OTEL_" + signal + "_EXPORTER";
        return switch (environment.getOrDefault(variable, "").toLowerCase(Locale.ROOT)) {
            case "" -> endpoints.stream().anyMatch(environment::containsKey);
            case "otlp" -> true;
            case "none", "prometheus" -> false;
            default -> throw new ConfigException(variable + " must be otlp or none.");
        };
    }

    /** The SDK quotes what it cannot read, and headers and endpoints may hold secrets. */
    private String withoutValues(String message) {
        String shown = message;
        for (Map.Entry<String, String> variable : environment.entrySet()) {
            if (variable.getKey().matches("OTEL_.*(HEADERS|ENDPOINT)")) {
                shown = shown.replace(variable.getValue(), "$" + variable.getKey());
            }
        }
        return shown;
    }
}
