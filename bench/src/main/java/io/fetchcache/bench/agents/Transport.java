package io.fetchcache.bench.agents;

import io.fetchcache.testing.Replica;
import io.fetchcache.testing.ToolText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The ways to ask a replica for a URL. A future fails only if no whole HTTP reply came. */
public enum Transport {
    REST,
    MCP,
    LOADER;

    /** Each in turn, as {@code number} counts up. */
    public static Transport inTurn(int number) {
        List<Transport> all = List.of(values());
        return all.get(number % all.size());
    }

    public boolean hasWindows() {
        return this != LOADER;
    }

    public CompletableFuture<Result> call(Replica replica, String url) {
        return call(replica, url, Map.of());
    }

    /** The loader is given no arguments. */
    public CompletableFuture<Result> call(Replica replica, String url, Map<String, Object> arguments) {
        Map<String, Object> all = new HashMap<>(arguments);
        all.put("url", url);
        return switch (this) {
            case REST -> post(replica, "/v1/fetch", all).thenApply(Transport::ofRest);
            case MCP -> post(replica, "/mcp", toolCall(all)).thenApply(Transport::ofMcp);
            case LOADER -> load(replica, List.of(url)).thenApply(results -> results.get(0));
        };
    }

    /** One batch for the loader, with a result for each URL. */
    public static CompletableFuture<List<Result>> load(Replica replica, List<String> urls) {
        return post(replica, "/crawl", Map.of("urls", urls))
                .thenApply(
                        reply -> urls.stream().map(url -> ofLoader(reply, url)).toList());
    }

    /** Reads a document or a problem of the REST API. */
    public static Result ofRest(JsonNode reply) {
        return reply.has("page_content")
                ? Result.document(reply.path("page_content").asString(), fields(reply.path("metadata")))
                : failure(reply);
    }

    private static Result ofMcp(JsonNode reply) {
        JsonNode result = reply.path("result");
        if (result.isMissingNode() || result.path("isError").asBoolean(false)) {
            return failure(result.isMissingNode() ? reply : result.path("structuredContent"));
        }
        String text = result.at("/content/0/text").asString();
        return afterNotice(ToolText.content(text), fields(result.path("_meta")));
    }

    private static Result ofLoader(JsonNode reply, String url) {
        if (!reply.isArray()) {
            return failure(reply);
        }
        return reply.valueStream()
                .filter(page -> page.at("/metadata/source").asString().equals(url))
                .map(page -> afterNotice(page.path("page_content").asString(), fields(page.path("metadata"))))
                .findFirst()
                .orElse(Result.LEFT_OUT);
    }

    private static Result afterNotice(String text, Map<String, String> metadata) {
        return Result.document(
                metadata.containsKey("notice") ? text.substring(text.indexOf("\n\n") + 2) : text, metadata);
    }

    private static Result failure(JsonNode problem) {
        return Result.failure(
                problem.path("code").asString(problem.toString()),
                problem.path("retryable").asBoolean(false));
    }

    private static Map<String, String> fields(JsonNode object) {
        Map<String, String> fields = new HashMap<>();
        object.properties()
                .forEach(field -> fields.put(field.getKey(), field.getValue().asString("")));
        return fields;
    }

    private static Map<String, Object> toolCall(Map<String, Object> arguments) {
        Map<String, Object> params = Map.of("name", "fetch_url", "arguments", arguments);
        return Map.of("jsonrpc", "2.0", "id", 1, "method", "tools/call", "params", params);
    }

    private static CompletableFuture<JsonNode> post(Replica replica, String path, Map<String, Object> body) {
        return replica.send(replica.request(path, JsonMapper.shared().writeValueAsString(body)))
                .thenApply(Replica.Response::json);
    }
}
