package io.fetchcache.adapter.mcp;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.adapter.mcp.ToolResult.TextBlock;
import io.fetchcache.domain.FetchException;
import io.fetchcache.support.Futures;
import io.fetchcache.transport.Problems;
import io.fetchcache.transport.RequestIds;
import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.modern.McpSchema.CallToolOutcome;
import io.modelcontextprotocol.modern.McpSchema.CallToolResult;
import io.modelcontextprotocol.modern.McpSchema.Tool;
import io.modelcontextprotocol.modern.server.McpAsyncResponse;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.feature.McpAsyncTool;
import io.modelcontextprotocol.modern.server.feature.McpAsyncToolRepository;
import io.modelcontextprotocol.modern.server.feature.ToolsPage;
import io.opentelemetry.api.OpenTelemetry;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import tools.jackson.databind.json.JsonMapper;

/** Offers {@link McpTool}s to the SDK. It counts their calls, and turns their failures into text for the model. */
final class ToolRepository implements McpAsyncToolRepository {
    private final Map<String, McpAsyncTool> byName = new LinkedHashMap<>();

    ToolRepository(List<McpTool> tools, OpenTelemetry openTelemetry) {
        for (McpTool tool : tools) {
            Tool definition = tool.definition();
            Registered registered = new Registered(tool, definition, new ToolMetrics(definition.name(), openTelemetry));
            McpAsyncTool adapted = McpAsyncTool.of(
                    definition,
                    (request, call) -> Mono.fromFuture(
                                    registered.call(request, Objects.requireNonNullElse(call.arguments(), Map.of())))
                            .map(McpAsyncResponse::result));
            if (byName.put(definition.name(), adapted) != null) {
                throw new IllegalArgumentException("Two MCP tools are named " + definition.name());
            }
        }
    }

    boolean has(String name) {
        return byName.containsKey(name);
    }

    @Override
    public Mono<ToolsPage> list(McpRequestContext context, @Nullable String cursor) {
        return Mono.just(ToolsPage.of(
                byName.values().stream().map(McpAsyncTool::definition).toList()));
    }

    @Override
    public Mono<McpAsyncTool> find(McpRequestContext context, String name) {
        return Mono.justOrEmpty(byName.get(name));
    }

    private record Registered(McpTool tool, Tool definition, ToolMetrics metrics) {
        CompletableFuture<CallToolOutcome> call(McpRequestContext request, Map<String, Object> arguments) {
            CallContext context = CallContext.of(request);
            ToolMetrics.Timing timing = metrics.start(
                    request.clientInfo() == null
                            ? context.client()
                            : request.clientInfo().name());
            CompletableFuture<ToolResult> called =
                    Futures.attempt(() -> RequestIds.with(context.requestId(), () -> tool.call(arguments)));
            Futures.whenDone(
                    called,
                    (result, error) -> timing.end(
                            error == null
                                    ? ToolMetrics.Outcome.OK
                                    : lacksRequired(arguments)
                                            ? ToolMetrics.Outcome.INVALID_PARAMS
                                            : ToolMetrics.Outcome.ERROR));
            return Futures.branch(
                    called,
                    result -> {
                        context.result().set(result);
                        return completedFuture(CallToolResult.builder().build());
                    },
                    error -> completedFuture(failure(FetchException.from(error), arguments, context)));
        }

        private boolean lacksRequired(Map<String, Object> arguments) {
            return definition.inputSchema().get("required") instanceof List<?> names
                    && names.stream()
                            .anyMatch(name -> Objects.toString(arguments.get(name.toString()), "")
                                    .isBlank());
        }

        private CallToolResult failure(FetchException error, Map<String, Object> arguments, CallContext context) {
            if (context.hidesArgumentErrors() && lacksRequired(arguments)) {
                throw McpException.invalidParams(error.getMessage());
            }
            Map<String, Object> fields = new LinkedHashMap<>(Problems.fields(error));
            fields.put("url", arguments.get("url") instanceof String url ? url : "");
            // Some clients show a model only the structured content, and others only the text blocks.
            fields.put("message", error.getMessage());
            List<TextBlock> blocks = List.of(
                    TextBlock.of(explain(error)),
                    TextBlock.of(JsonMapper.shared().writeValueAsString(fields)));
            context.result().set(new ToolResult(blocks, Map.of()));
            return CallToolResult.builder()
                    .isError(true)
                    .structuredContent(fields)
                    .build();
        }

        private String explain(FetchException error) {
            String status = error.upstreamStatus().isPresent()
                    ? " (HTTP " + error.upstreamStatus().getAsInt() + ")"
                    : "";
            String wait = error.retryAfterSeconds().isPresent()
                    ? " after " + error.retryAfterSeconds().getAsLong() + "s"
                    : "";
            return definition.name() + " failed: " + error.reason() + status + ": " + error.getMessage() + " ["
                    + error.code() + "] " + (error.retryable() ? "Retryable" + wait : "Not retryable") + ".";
        }
    }
}
