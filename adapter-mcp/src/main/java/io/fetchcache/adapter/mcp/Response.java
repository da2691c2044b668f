package io.fetchcache.adapter.mcp;

import io.fetchcache.transport.JsonOutput;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse.JSONRPCError;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/**
 * The response to one request.
 *
 * @param legacy whether its client opens with {@code initialize}
 */
record Response(JSONRPCResponse response, boolean legacy) implements JsonOutput.Writable {
    /** The answer to a message that was too broken to be handled. */
    static Response error(@Nullable Object id, int code, String message) {
        return new Response(JSONRPCResponse.error(id, new JSONRPCError(code, message)), false);
    }

    /** Whether the request was refused or its tool failed. */
    boolean failed() {
        return response.error() != null
                || (Message.objectOrEmpty(response.result()).get("isError") instanceof Boolean failed && failed);
    }

    @Override
    public void writeTo(JsonOutput json) {
        if (response.error() != null) {
            json.raw(JsonMapper.shared().writeValueAsString(response));
        } else {
            json.raw("{\"jsonrpc\":\"2.0\",\"id\":").value(response.id());
            json.raw(",\"result\":").value(response.result()).raw("}");
        }
    }
}
