package io.fetchcache.adapter.mcp;

import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.modern.server.McpHeaders;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What passes between a transport and the tool around the SDK, for one request. The SDK holds text only as a String,
 * so the tool leaves its content here and the document's bytes reach the reply as they are stored.
 */
final class Exchange implements McpTransportContext {
    private static final String SELF = Exchange.class.getName();

    private final String requestId;
    private final String client;
    private final boolean legacy;
    private volatile List<?> content = List.of();
    private volatile Map<String, String> meta = Map.of();

    /** The {@code client} is its name as far as the transport knows it, such as its User-Agent. */
    Exchange(String requestId, String client, boolean legacy) {
        this.requestId = requestId;
        this.client = client;
        this.legacy = legacy;
    }

    static Exchange of(McpRequestContext context) {
        return (Exchange) context.transportContext().get(SELF);
    }

    @Override
    public @Nullable Object get(String key) {
        // The tool has no argument that a client must mirror in a header.
        return key.equals(SELF) ? this : key.equals(McpHeaders.TRANSPORT_CONTEXT_KEY) ? McpHeaders.NOT_MIRRORED : null;
    }

    String requestId() {
        return requestId;
    }

    String client() {
        return client;
    }

    /** Whether the client is one that opens with {@code initialize}. */
    boolean legacy() {
        return legacy;
    }

    /** The blocks that stand for the result's content, or none if the SDK's result holds its own. */
    List<?> content() {
        return content;
    }

    void setContent(List<?> blocks) {
        content = blocks;
    }

    /** Fields for the result's {@code _meta}. They come this way because the SDK would copy them through JSON. */
    Map<String, String> meta() {
        return meta;
    }

    void setMeta(Map<String, String> fields) {
        meta = fields;
    }
}
