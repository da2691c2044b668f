package io.fetchcache.adapter.mcp;

import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.modern.server.McpHeaders;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * What a transport knows about one request. The SDK passes it on to {@link ToolRepository}.
 *
 * @param client the client's name as far as the transport knows it, such as its User-Agent
 * @param legacy whether the client is one that opens with {@code initialize}
 * @param version the protocol version of such a client, or empty if it is not known
 * @param result takes a tool's result back around the SDK, which would decode and copy a stored document
 */
record CallContext(
        String requestId, String client, boolean legacy, String version, AtomicReference<@Nullable ToolResult> result)
        implements McpTransportContext {
    private static final String SELF = CallContext.class.getName();

    CallContext(String requestId, String client, boolean legacy, String version) {
        this(requestId, client, legacy, version, new AtomicReference<>());
    }

    static CallContext of(McpRequestContext context) {
        return (CallContext) context.transportContext().get(SELF);
    }

    /** Before 2025-11-25 a missing argument is an error of the protocol. From then on, the model gets to read it. */
    boolean hidesArgumentErrors() {
        return legacy && version.compareTo("2025-11-25") < 0;
    }

    @Override
    public @Nullable Object get(String key) {
        // No tool has an argument that a client must repeat in a header.
        return key.equals(SELF) ? this : key.equals(McpHeaders.TRANSPORT_CONTEXT_KEY) ? McpHeaders.NOT_MIRRORED : null;
    }
}
