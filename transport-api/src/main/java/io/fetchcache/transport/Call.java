package io.fetchcache.transport;

import java.util.Map;
import java.util.Optional;

/** An HTTP request whose body has been read. Use it only until the endpoint returns its future. */
public interface Call {
    /** The largest request body. The server refuses a larger one before any endpoint runs. */
    int MAX_BODY_BYTES = 1 << 20;

    /** The segment that {@code name} stands for in the route's path. */
    String pathParameter(String name);

    /** The decoded query parameters, with the first value of each. */
    Map<String, String> query();

    /** The query as it was sent, without its question mark; empty if there is none, or it is not known. */
    default String rawQuery() {
        return "";
    }

    /** A header by its name in any letter case. */
    Optional<String> header(String name);

    byte[] body();

    /** The id that ties this request to its log lines: the caller's {@code X-Request-Id}, or a new one. */
    String requestId();
}
