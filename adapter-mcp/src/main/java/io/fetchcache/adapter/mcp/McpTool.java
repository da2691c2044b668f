package io.fetchcache.adapter.mcp;

import io.modelcontextprotocol.modern.McpSchema.Tool;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** A tool that an MCP server offers. The server counts, times and traces its calls under the tool's name. */
public interface McpTool {
    /** The name, description and input schema that clients are shown. It is read once, before the first request. */
    Tool definition();

    /**
     * Runs one call without blocking. Nothing has checked {@code arguments} against the schema. The future is cancelled
     * if the client gives up. If it fails with a {@link io.fetchcache.domain.FetchException}, the model reads that error.
     */
    CompletableFuture<ToolResult> call(Map<String, Object> arguments);
}
