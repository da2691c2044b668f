package io.fetchcache.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** A fixed reply of an {@link Origin}. Immutable. */
public final class Answer implements Origin.Handler {
    private final int status;
    private final Map<String, String> headers;
    private final byte[] body;

    private Answer(int status, Map<String, String> headers, byte[] body) {
        this.status = status;
        this.headers = headers;
        this.body = body;
    }

    public static Answer of(String contentType, byte[] body) {
        return new Answer(200, Map.of("Content-Type", contentType), body);
    }

    public static Answer html(String html) {
        return of("text/html; charset=utf-8", html.getBytes(UTF_8));
    }

    /** Plain text, which the product returns as it is. */
    public static Answer text(String text) {
        return of("text/plain; charset=utf-8", text.getBytes(UTF_8));
    }

    public static Answer json(String json) {
        return of("application/json", json.getBytes(UTF_8));
    }

    /** A reply with no body. */
    public static Answer status(int status) {
        return new Answer(status, Map.of(), new byte[0]);
    }

    public Answer withStatus(int replacement) {
        return new Answer(replacement, headers, body);
    }

    public Answer withHeader(String name, String value) {
        Map<String, String> copy = new HashMap<>(headers);
        copy.put(name, value);
        return new Answer(status, copy, body);
    }

    /** Sends the reply, or 304 if it has an {@code ETag} that the request names. */
    @Override
    public void handle(HttpExchange exchange) throws IOException {
        headers.forEach(exchange.getResponseHeaders()::set);
        String etag = headers.get("ETag");
        if (etag != null && etag.equals(exchange.getRequestHeaders().getFirst("If-None-Match"))) {
            exchange.sendResponseHeaders(304, -1);
        } else if (body.length == 0) {
            exchange.sendResponseHeaders(status, -1);
        } else {
            exchange.sendResponseHeaders(status, body.length);
            exchange.getResponseBody().write(body);
        }
    }
}
