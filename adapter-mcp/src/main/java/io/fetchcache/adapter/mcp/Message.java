package io.fetchcache.adapter.mcp;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.support.Futures;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import io.modelcontextprotocol.modern.McpSchema.MetaKeys;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/**
 * A client's request or notification. The SDK's own reader is not used because it logs each message, and with it any
 * credentials in a URL.
 *
 * @param id null in a notification
 */
record Message(@Nullable Object id, String method, Map<?, ?> params) {
    private static final int MAX_BATCH_SIZE = 30;

    /**
     * Gives {@code handler} each message in {@code payload}, which may be a batch, as protocol 2025-03-26 allows.
     *
     * @return what to send back, if anything: an {@link Response}, or for a batch a list of them
     */
    static CompletableFuture<Optional<Object>> respondToEach(
            byte[] payload, Function<Message, CompletableFuture<Optional<Response>>> handler) {
        Object json;
        try {
            json = JsonMapper.shared().readValue(payload, Object.class);
        } catch (JacksonException e) {
            return completedFuture(
                    Optional.of(Response.error(null, ErrorCodes.PARSE_ERROR, "The message is not valid JSON.")));
        }
        if (!(json instanceof List<?> batch)) {
            return Futures.map(answer(json, handler), answer -> answer.map(Object.class::cast));
        }
        if (batch.isEmpty() || batch.size() > MAX_BATCH_SIZE) {
            return completedFuture(Optional.of(Response.error(
                    null, ErrorCodes.INVALID_REQUEST, "A batch holds 1 to " + MAX_BATCH_SIZE + " messages.")));
        }
        return Futures.map(
                Futures.all(batch.stream().map(each -> answer(each, handler)).toList()), all -> {
                    List<Response> answers =
                            all.stream().flatMap(Optional::stream).toList();
                    return answers.isEmpty() ? Optional.empty() : Optional.of(answers);
                });
    }

    private static CompletableFuture<Optional<Response>> answer(
            @Nullable Object json, Function<Message, CompletableFuture<Optional<Response>>> handler) {
        Map<?, ?> members = objectOrEmpty(json);
        Object given = members.get("id");
        Object id = given instanceof String || given instanceof Integer || given instanceof Long ? given : null;
        Object params = members.get("params");
        if ("2.0".equals(members.get("jsonrpc"))
                && members.get("method") instanceof String method
                && (id != null || !members.containsKey("id"))
                && (params == null || params instanceof Map)) {
            return handler.apply(new Message(id, method, objectOrEmpty(params)));
        }
        // A response is never answered, or two peers could trade errors for ever.
        boolean response = members.containsKey("result") || members.containsKey("error");
        return completedFuture(
                response
                        ? Optional.empty()
                        : Optional.of(
                                Response.error(
                                        id,
                                        ErrorCodes.INVALID_REQUEST,
                                        "A request needs jsonrpc \"2.0\", a method, a string or integer id, and an object as params.")));
    }

    static Map<?, ?> objectOrEmpty(@Nullable Object json) {
        return json instanceof Map<?, ?> members ? members : Map.of();
    }

    Map<?, ?> meta() {
        return objectOrEmpty(params.get("_meta"));
    }

    /** The version that a client of 2026-07-28 or later names in every request. */
    @Nullable
    Object protocolVersion() {
        return meta().get(MetaKeys.PROTOCOL_VERSION);
    }
}
