package io.fetchcache.adapter.mcp;

import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.metrics.DoubleHistogram;
import io.opentelemetry.api.metrics.LongCounter;
import io.opentelemetry.api.metrics.Meter;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Counts and times tool calls. Every set of labels is built once, and a client cannot add to them. */
final class ToolMetrics {
    static final String SCOPE = "io.fetchcache.adapter.mcp";

    enum Outcome {
        OK,
        ERROR,
        INVALID_PARAMS
    }

    /** One call in progress. */
    @FunctionalInterface
    interface Timing {
        void end(Outcome outcome);
    }

    private final LongCounter calls;
    private final DoubleHistogram seconds;
    private final Map<Outcome, Attributes> byOutcome = labels(Attributes.empty());
    private final Map<Outcome, Attributes> other = client("other");
    private final Map<String, Map<Outcome, Attributes>> byNamePart = Map.of(
            "claude-code", client("claude-code"),
            "opencode", client("opencode"),
            "openwebui", client("openwebui"),
            "open-webui", client("openwebui"),
            "thedigestif", client("thedigestif"),
            "cursor", client("cursor"));

    ToolMetrics(OpenTelemetry openTelemetry) {
        Meter meter = openTelemetry.getMeter(SCOPE);
        calls = meter.counterBuilder("omnifeed_mcp_tool_calls")
                .setDescription("MCP tool calls.")
                .build();
        seconds = meter.histogramBuilder("omnifeed_mcp_tool_seconds")
                .setDescription("How long MCP tool calls took.")
                .setExplicitBucketBoundariesAdvice(
                        Stream.iterate(0.005, bound -> bound * 2.5).limit(14).toList())
                .build();
    }

    /** Starts timing a call by the client that has this name or User-Agent. */
    Timing start(String clientName) {
        long started = System.nanoTime();
        Map<Outcome, Attributes> client =
                clientNamed(clientName.toLowerCase(Locale.ROOT).replace(' ', '-'));
        return outcome -> {
            calls.add(1, client.get(outcome));
            seconds.record((System.nanoTime() - started) / 1e9, byOutcome.get(outcome));
        };
    }

    private Map<Outcome, Attributes> clientNamed(String name) {
        for (Map.Entry<String, Map<Outcome, Attributes>> known : byNamePart.entrySet()) {
            if (name.contains(known.getKey())) {
                return known.getValue();
            }
        }
        return other;
    }

    private static Map<Outcome, Attributes> client(String label) {
        return labels(Attributes.builder().put("client", label).build());
    }

    private static Map<Outcome, Attributes> labels(Attributes common) {
        Map<Outcome, Attributes> labels = new EnumMap<>(Outcome.class);
        for (Outcome outcome : Outcome.values()) {
            String name = outcome.name().toLowerCase(Locale.ROOT);
            labels.put(
                    outcome,
                    common.toBuilder()
                            .put("tool", FetchUrlTool.NAME)
                            .put("outcome", name)
                            .build());
        }
        return labels;
    }
}
