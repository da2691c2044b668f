package io.fetchcache.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fetchcache.transport.Call;
import io.fetchcache.transport.Reply;
import io.fetchcache.transport.Route;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A request for a transport's route, made with no server in between. */
public record FakeCall(Map<String, String> query, Map<String, String> headers, String text) implements Call {
    public static FakeCall withBody(String text) {
        return new FakeCall(Map.of(), Map.of(), text);
    }

    /** The body of {@code reply}, read as JSON. */
    public static JsonNode json(Reply reply) {
        ByteBuffer body = ByteBuffer.allocate(Math.toIntExact(reply.contentLength()));
        reply.body().forEach(part -> body.put(part.duplicate()));
        return JsonMapper.shared().readTree(body.array());
    }

    /** Calls the one of {@code routes} that takes {@code method}. */
    public CompletableFuture<Reply> send(String method, List<Route> routes) {
        return routes.stream()
                .filter(route -> route.method().equals(method))
                .findFirst()
                .orElseThrow()
                .endpoint()
                .apply(this);
    }

    @Override
    public String pathParameter(String name) {
        throw new UnsupportedOperationException("a fake call has no path");
    }

    @Override
    public Optional<String> header(String name) {
        return headers.keySet().stream()
                .filter(name::equalsIgnoreCase)
                .findFirst()
                .map(headers::get);
    }

    @Override
    public byte[] body() {
        return text.getBytes(UTF_8);
    }

    @Override
    public String requestId() {
        return "request-1";
    }
}
