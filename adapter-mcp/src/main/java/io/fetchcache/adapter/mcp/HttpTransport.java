package io.fetchcache.adapter.mcp;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.domain.FetchException;
import io.fetchcache.support.Futures;
import io.fetchcache.support.Timer;
import io.fetchcache.transport.Call;
import io.fetchcache.transport.JsonOutput;
import io.fetchcache.transport.Reply;
import io.fetchcache.transport.Route;
import io.modelcontextprotocol.modern.McpHttp.Headers;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import io.modelcontextprotocol.modern.server.transport.McpHeaderDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Streamable HTTP with no session. Each POST gets one JSON reply, or a stream of events if it asked for progress and
 * takes long. The SDK's own transport holds a thread for each waiting caller, and refuses the earlier protocol versions.
 */
final class HttpTransport {
    private static final String PATH = "/mcp";
    private static final String EVENT_STREAM = "text/event-stream";

    private final Supplier<Protocol> protocol;
    private final Timer timer;

    HttpTransport(Supplier<Protocol> protocol, Timer timer) {
        this.timer = timer;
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
        List<Message> messages = new ArrayList<>(1);
        CompletableFuture<Optional<Object>> responses = Message.respondToEach(call.body(), message -> {
            messages.add(message);
            return answer(message, call);
        });
        boolean mayStream = !responses.isDone()
                && messages.size() == 1
                && call.header("Accept").orElse("").contains(EVENT_STREAM);
        Optional<Progress> progress = mayStream ? Progress.of(messages.get(0), timer, responses) : Optional.empty();
        return progress.isPresent()
                ? withProgress(progress.get(), responses, HttpTransport::whole)
                : Futures.map(responses, HttpTransport::whole);
    }

    /** An event for each notification and then one for the response. A call that ends before the first gets {@code last}. */
    private static CompletableFuture<Reply> withProgress(
            Progress progress, CompletableFuture<Optional<Object>> responses, Function<Optional<Object>, Reply> last) {
        CompletableFuture<Reply> reply = Futures.then(progress.next(), notification -> {
            if (notification.isEmpty()) {
                return Futures.map(responses, last);
            }
            CompletableFuture<Reply> rest =
                    withProgress(progress, responses, response -> event(response.orElseThrow()));
            return completedFuture(event(notification.get()).followedBy(rest));
        });
        Futures.whenDone(reply, (sent, hungUp) -> {
            if (hungUp != null) {
                responses.cancel(false);
            }
        });
        return reply;
    }

    private static Reply whole(Optional<Object> responses) {
        return responses.map(some -> json(status(some), some)).orElseGet(() -> Reply.empty(202));
    }

    private static Reply event(Object message) {
        // Without the last header, nginx would keep the events until the stream ends.
        return Reply.json(200, new JsonOutput().raw("data: ").value(message).raw("\n\n"))
                .withHeader("Content-Type", EVENT_STREAM)
                .withHeader("Cache-Control", "no-cache")
                .withHeader("X-Accel-Buffering", "no");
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
        CallContext context = new CallContext(
                call.requestId(), call.header("User-Agent").orElse(""), legacy, version == null ? "" : version);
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
