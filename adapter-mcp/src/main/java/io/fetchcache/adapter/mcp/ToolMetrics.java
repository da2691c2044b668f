package io.fetchcache.adapter.mcp;

import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.common.AttributesBuilder;
import io.opentelemetry.api.metrics.DoubleHistogram;
import io.opentelemetry.api.metrics.LongCounter;
import io.opentelemetry.api.metrics.Meter;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Counts and times the calls of one tool. Every set of labels is built once, and a client cannot add to them. */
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

    /** A part of a client's name, and the label that it gets. All other clients share one label. */
    private static final Map<String, String> CLIENT_LABELS = Map.of(
            "claude-code",
            "claude-code",
            "opencode",
            "opencode",
            "openwebui",
            "openwebui",
            "open-webui",
            "openwebui",
            "thedigestif",
            "thedigestif",
            "cursor",
            "cursor");

    private final LongCounter calls;
    private final DoubleHistogram seconds;
    private final Map<Outcome, Attributes> byOutcome;
    private final Map<Outcome, Attributes> other;
    private final Map<String, Map<Outcome, Attributes>> byNamePart = new HashMap<>();

    ToolMetrics(String tool, OpenTelemetry openTelemetry) {
        byOutcome = labels(Attributes.builder().put("tool", tool));
        other = labels(Attributes.builder().put("tool", tool).put("client", "other"));
        CLIENT_LABELS.forEach((part, client) -> byNamePart.put(
                part, labels(Attributes.builder().put("tool", tool).put("client", client))));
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

    private static Map<Outcome, Attributes> labels(AttributesBuilder common) {
        Map<Outcome, Attributes> labels = new EnumMap<>(Outcome.class);
        for (Outcome outcome : Outcome.values()) {
            labels.put(
                    outcome,
                    common.put("outcome", outcome.name().toLowerCase(Locale.ROOT))
                            .build());
        }
        return labels;
    }
}
