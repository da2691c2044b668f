package io.fetchcache.app.telemetry;

import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.autoconfigure.AutoConfiguredOpenTelemetrySdk;
import io.opentelemetry.sdk.metrics.SdkMeterProviderBuilder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Decides from the {@code OTEL_*} variables what is exported. Left alone, the SDK would export everything to localhost,
 * and would throw on a value that this build does not support. Such a value is ignored with a warning, as the
 * OpenTelemetry specification asks, because these variables are often set for all the programs on a machine.
 */
final class OtlpExport {
    private static final List<String> PROTOCOLS = List.of("http/protobuf");
    private static final List<String> SAMPLERS = List.of(
            "parentbased_always_on",
            "parentbased_always_off",
            "parentbased_traceidratio",
            "always_on",
            "always_off",
            "traceidratio");

    private final Map<String, String> environment;
    private final Map<String, String> overrides = new HashMap<>();
    private final List<String> warnings = new ArrayList<>();
    private final boolean traces;
    private final boolean metrics;

    OtlpExport(Map<String, String> environment) {
        this.environment = environment;
        // The SDK reads the environment too, but without removing quotes and carriage returns.
        environment.keySet().stream()
                .filter(name -> name.startsWith("OTEL_"))
                .forEach(name -> set(name, environment.getOrDefault(name, "")));
        traces = exports(
                "OTEL_TRACES_EXPORTER",
                List.of("otlp", "none"),
                "OTEL_EXPORTER_OTLP_ENDPOINT",
                "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT");
        // The common endpoint alone turns on only traces, since many collectors take nothing else.
        metrics = exports(
                "OTEL_METRICS_EXPORTER", List.of("otlp", "prometheus", "none"), "OTEL_EXPORTER_OTLP_METRICS_ENDPOINT");
        restrict("OTEL_LOGS_EXPORTER", List.of("none"), "none");
        restrict("OTEL_PROPAGATORS", List.of("tracecontext", "baggage", "none"), "tracecontext,baggage");
        restrict("OTEL_TRACES_SAMPLER", SAMPLERS, SAMPLERS.get(0));
        for (String signal : List.of("", "TRACES_", "METRICS_", "LOGS_")) {
            restrict("OTEL_EXPORTER_OTLP_" + signal + "PROTOCOL", PROTOCOLS, PROTOCOLS.get(0));
        }
        if (!overrides.getOrDefault("otel.resource.attributes", "").contains("service.name=")) {
            overrides.putIfAbsent("otel.service.name", "fetchcache");
        }
    }

    boolean traces() {
        return traces;
    }

    /** What was ignored, and why. */
    List<String> warnings() {
        return List.copyOf(warnings);
    }

    /** The SDK, if anything is to be exported and the variables can be used. */
    Optional<OpenTelemetrySdk> start(UnaryOperator<SdkMeterProviderBuilder> readers) {
        if (!traces && !metrics) {
            return Optional.empty();
        }
        try {
            return Optional.of(AutoConfiguredOpenTelemetrySdk.builder()
                    .disableShutdownHook()
                    .addPropertiesCustomizer(read -> overrides)
                    .addMeterProviderCustomizer((builder, read) -> readers.apply(builder))
                    .build()
                    .getOpenTelemetrySdk());
        } catch (RuntimeException e) {
            warnings.add("Nothing is exported, because the OTEL_* variables cannot be used: "
                    + withoutSecrets(String.valueOf(e.getMessage())));
            return Optional.empty();
        }
    }

    private boolean exports(String variable, List<String> supported, String... endpoints) {
        List<String> chosen = supportedValues(variable, supported);
        boolean asked =
                chosen.isEmpty() ? Stream.of(endpoints).anyMatch(environment::containsKey) : chosen.contains("otlp");
        boolean exports = asked && !Boolean.parseBoolean(environment.get("OTEL_SDK_DISABLED"));
        set(variable, exports ? "otlp" : "none");
        return exports;
    }

    private void restrict(String variable, List<String> supported, String otherwise) {
        List<String> chosen = supportedValues(variable, supported);
        set(variable, chosen.isEmpty() ? otherwise : String.join(",", chosen));
    }

    /** The values in a variable's comma-separated list that are supported. Each other one gets a warning. */
    private List<String> supportedValues(String variable, List<String> supported) {
        List<String> chosen = new ArrayList<>();
        for (String given : environment.getOrDefault(variable, "").split(",", -1)) {
            String value = given.strip().toLowerCase(Locale.ROOT);
            if (supported.contains(value)) {
                chosen.add(value);
            } else if (!value.isEmpty()) {
                warnings.add(variable + "=" + value + " is not supported, and is ignored. Use "
                        + String.join(" or ", supported) + ".");
            }
        }
        return chosen;
    }

    private void set(String variable, String value) {
        overrides.put(variable.toLowerCase(Locale.ROOT).replace('_', '.'), value);
    }

    /** The SDK quotes what it cannot read, and headers and endpoints may hold secrets. */
    private String withoutSecrets(String message) {
        String shown = message;
        for (Map.Entry<String, String> variable : environment.entrySet()) {
            if (variable.getKey().matches("OTEL_.*(HEADERS|ENDPOINT)")) {
                shown = shown.replace(variable.getValue(), "$" + variable.getKey());
            }
        }
        return shown;
    }
}
