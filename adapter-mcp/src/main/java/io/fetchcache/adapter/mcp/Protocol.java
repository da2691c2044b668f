package io.fetchcache.adapter.mcp;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.transport.JsonOutput;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson3.JacksonMcpJsonMapper;
import io.modelcontextprotocol.json.schema.JsonSchemaValidator.ValidationResponse;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.McpSchema.Implementation;
import io.modelcontextprotocol.modern.McpSchema.MetaKeys;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.McpServer;
import io.modelcontextprotocol.modern.server.McpTransportResponse;
import io.modelcontextprotocol.modern.server.RequestStateCodec;
import io.modelcontextprotocol.modern.server.feature.ToolsFeature;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/**
 * Answers requests of both protocol generations with the SDK's server for 2026-07-28. An earlier client's request is
 * given the fields that this server wants, and its result loses those that the client would not know.
 */
final class Protocol {
    /** The versions that open with {@code initialize}, newest first. */
    static final List<String> LEGACY_VERSIONS = List.of("2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05");

    private static final String NAME = "fetchcache";
    private static final Set<String> MODERN_FIELDS = Set.of("resultType", "ttlMs", "cacheScope");
    private static final Map<String, Object> MODERN_META = Map.of(
            MetaKeys.PROTOCOL_VERSION, McpSchema.LATEST_PROTOCOL_VERSION, MetaKeys.CLIENT_CAPABILITIES, Map.of());
    private static final long TOOL_LIST_LIFETIME_MS = 300_000;

    private final ToolRepository tools;
    private final McpServer server;
    private final Map<String, String> serverInfo;

    Protocol(ToolRepository tools, String version) {
        McpJsonMapper mapper = new JacksonMcpJsonMapper(JsonMapper.shared());
        this.tools = tools;
        this.serverInfo = Map.of("name", NAME, "version", version);
        this.server = McpServer.builder()
                .serverInfo(Implementation.builder(NAME, version).build())
                .jsonMapper(mapper)
                .requestStateCodec(new NoRequestState())
                .feature(ToolsFeature.ofAsync(
                        tools,
                        mapper,
                        // Models send "500" for 500 and null for absent. Tools read those; a validator would not.
                        (schema, arguments) -> ValidationResponse.asValid(null),
                        TOOL_LIST_LIFETIME_MS,
                        McpSchema.CacheScope.PUBLIC))
                .build();
    }

    /** Whether, by its own content, {@code message} comes from a client that opens with {@code initialize}. */
    static boolean isLegacy(Message message) {
        return message.protocolVersion() == null && !message.method().equals(McpSchema.METHOD_SERVER_DISCOVER);
    }

    /** The tool that {@code request} calls, or "unknown". A client cannot put a name of its own into a trace. */
    String toolName(Message request) {
        return request.params().get("name") instanceof String name && tools.has(name) ? name : "unknown";
    }

    /** Answers a request. The future does not fail, and cancelling it cancels the fetch. */
    CompletableFuture<Response> answer(Message request, CallContext context) {
        if (!context.legacy()) {
            return delegate(request, request.params(), context);
        }
        return switch (request.method()) {
            case McpSchema.METHOD_INITIALIZE -> legacyResult(request, handshake(request));
            case "ping" -> legacyResult(request, Map.of());
            default -> {
                Map<Object, Object> params = new HashMap<>(request.params());
                params.put("_meta", MODERN_META);
                yield delegate(request, params, context);
            }
        };
    }

    /** The version that an {@code initialize} request is answered with. */
    static String agreedVersion(Message initialize) {
        return initialize.params().get("protocolVersion") instanceof String asked && LEGACY_VERSIONS.contains(asked)
                ? asked
                : LEGACY_VERSIONS.get(0);
    }

    private Map<String, Object> handshake(Message request) {
        return Map.of(
                "protocolVersion",
                agreedVersion(request),
                "capabilities",
                Map.of("tools", Map.of()),
                "serverInfo",
                serverInfo);
    }

    private static CompletableFuture<Response> legacyResult(Message request, Map<String, Object> result) {
        return completedFuture(new Response(JSONRPCResponse.result(request.id(), result), true));
    }

    private CompletableFuture<Response> delegate(Message request, Map<?, ?> params, CallContext context) {
        return server.handle(context, new JSONRPCRequest(request.method(), request.id(), params))
                .map(reply -> new Response(
                        reply instanceof McpTransportResponse.Result result
                                ? finish(result.response(), context)
                                // A reply could also be a stream, but none of our features starts one.
                                : ((McpTransportResponse.Error) reply).response(),
                        context.legacy()))
                .toFuture();
    }

    /** Puts the tool's own result into the SDK's, and removes the fields that an earlier client would not know. */
    private JSONRPCResponse finish(JSONRPCResponse response, CallContext context) {
        Map<Object, Object> result = new LinkedHashMap<>(Message.objectOrEmpty(response.result()));
        Map<Object, Object> meta = new LinkedHashMap<>(Message.objectOrEmpty(result.remove("_meta")));
        ToolResult toolResult = context.result().get();
        if (toolResult != null) {
            result.put(
                    "content", toolResult.blocks().stream().map(Protocol::json).toList());
            toolResult.meta().forEach(meta::put);
            meta.put("request_id", context.requestId());
        }
        if (context.legacy()) {
            MODERN_FIELDS.forEach(result::remove);
            meta.remove(MetaKeys.SERVER_INFO);
        } else {
            // The SDK puts one of its own records here, which JsonOutput cannot write.
            meta.put(MetaKeys.SERVER_INFO, serverInfo);
        }
        if (!meta.isEmpty()) {
            result.put("_meta", meta);
        }
        return JSONRPCResponse.result(response.id(), result);
    }

    private static JsonOutput.Writable json(ToolResult.TextBlock block) {
        return json -> json.raw("{\"type\":\"text\",\"text\":")
                .string(block.before(), block.text(), block.after())
                .raw("}");
    }

    /** A tool never asks for more input. The SDK's default would load the JDK's cryptography to sign such requests. */
    private static final class NoRequestState implements RequestStateCodec {
        @Override
        public String seal(McpRequestContext context, String state) {
            throw new UnsupportedOperationException("Tools keep no state between requests");
        }

        @Override
        public @Nullable String open(McpRequestContext context, String sealed) {
            return null;
        }
    }
}
