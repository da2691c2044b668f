package io.fetchcache.adapter.mcp;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.domain.FetchException;
import io.fetchcache.support.Futures;
import io.fetchcache.transport.Call;
import io.fetchcache.transport.JsonOutput;
import io.fetchcache.transport.Reply;
import io.fetchcache.transport.Route;
import io.modelcontextprotocol.modern.McpHttp.Headers;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import io.modelcontextprotocol.modern.server.transport.McpHeaderDecoder;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * Streamable HTTP with no session and no streams: each POST gets one JSON reply. The SDK's own is a servlet that holds
 * a thread for each waiting caller, and refuses the earlier protocol versions.
 */
final class HttpTransport {
    private static final String PATH = "/mcp";

    private final Supplier<Protocol> protocol;

    HttpTransport(Supplier<Protocol> protocol) {
        this.protocol = protocol;
    }

    List<Route> routes() {
        // Clients try GET for a stream and DELETE to end a session. 405 tells them that there is none; 404 is an error.
        return List.of(
                new Route("POST", PATH, this::post),
                new Route("GET", PATH, HttpTransport::onlyPost),
                new Route("DELETE", PATH, HttpTransport::onlyPost));
    }

    private static CompletableFuture<Reply> onlyPost(Call call) {
        Response refusal = Response.error(null, ErrorCodes.INVALID_REQUEST, "This MCP endpoint takes only POST.");
        return completedFuture(json(405, refusal).withHeader("Allow", "POST"));
    }

    private CompletableFuture<Reply> post(Call call) {
        return Futures.map(
                Message.respondToEach(call.body(), message -> answer(message, call)),
                answers -> answers.map(some -> json(status(some), some)).orElseGet(() -> Reply.empty(202)));
    }

    private CompletableFuture<Optional<Response>> answer(Message message, Call call) {
        if (message.id() == null) {
            // That includes a cancellation: with no session, its id could be any client's. Hanging up cancels.
            return completedFuture(Optional.empty());
        }
        String version = call.header(Headers.MCP_PROTOCOL_VERSION).orElse(null);
        boolean legacy = Protocol.isLegacy(message)
                && (version == null
                        || Protocol.LEGACY_VERSIONS.contains(version)
                        || message.method().equals(McpSchema.METHOD_INITIALIZE));
        Optional<String> mismatch = legacy ? Optional.empty() : headerMismatch(message, call);
        if (mismatch.isPresent()) {
            return completedFuture(
                    Optional.of(Response.error(message.id(), ErrorCodes.HEADER_MISMATCH, mismatch.get())));
        }
        CallContext context =
                new CallContext(call.requestId(), call.header("User-Agent").orElse(""), legacy);
        return Futures.map(protocol.get().answer(message, context), Optional::of);
    }

    /** From 2026-07-28 on, headers repeat the body for proxies to route by, and a server must see that they agree. */
    private static Optional<String> headerMismatch(Message message, Call call) {
        if (!(message.protocolVersion() instanceof String version)) {
            // The SDK refuses it, and names the missing field.
            return Optional.empty();
        }
        Object tool = message.method().equals(McpSchema.METHOD_TOOLS_CALL)
                ? message.params().get("name")
                : null;
        return mismatch(call, Headers.MCP_METHOD, message.method())
                .or(() -> mismatch(call, Headers.MCP_PROTOCOL_VERSION, version))
                .or(() -> tool instanceof String name ? mismatch(call, Headers.MCP_NAME, name) : Optional.empty());
    }

    private static Optional<String> mismatch(Call call, String header, String expected) {
        return call.header(header)
                        .map(McpHeaderDecoder::decodeValue)
                        .filter(expected::equals)
                        .isPresent()
                ? Optional.empty()
                : Optional.of(
                        "The " + header + " header must be " + FetchException.quote(expected) + ", as in the body.");
    }

    private static int status(Object answers) {
        // An earlier client reads no body after an error status, and takes 404 for a lost session.
        if (!(answers instanceof Response answer)
                || answer.legacy()
                || answer.response().error() == null) {
            return 200;
        }
        return switch (answer.response().error().code()) {
            case ErrorCodes.METHOD_NOT_FOUND -> 404;
            case ErrorCodes.INTERNAL_ERROR -> 200;
            default -> 400;
        };
    }

    private static Reply json(int status, Object answers) {
        return Reply.json(status, new JsonOutput().value(answers));
    }
}
