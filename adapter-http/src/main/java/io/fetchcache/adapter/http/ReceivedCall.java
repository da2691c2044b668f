package io.fetchcache.adapter.http;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.domain.FetchException;
import io.fetchcache.support.Futures;
import io.fetchcache.transport.Call;
import io.fetchcache.transport.Reply;
import io.fetchcache.transport.Route;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import org.eclipse.jetty.util.UrlEncoded;
import org.jspecify.annotations.Nullable;

/** A request from either binding. The query is decoded when it is first asked for. */
final class ReceivedCall implements Call {
    static final String REQUEST_ID = "X-Request-Id";
    private static final int LONGEST_REQUEST_ID = 128;

    private final Function<String, @Nullable String> headers;
    private final Map<String, String> pathParameters;
    private final String rawQuery;
    private final byte[] body;
    private final String requestId;
    private @Nullable Map<String, String> query;

    ReceivedCall(
            Function<String, @Nullable String> headers,
            Map<String, String> pathParameters,
            @Nullable String rawQuery,
            byte[] body,
            String requestId) {
        this.headers = headers;
        this.pathParameters = pathParameters;
        this.rawQuery = Objects.requireNonNullElse(rawQuery, "");
        this.body = body;
        this.requestId = requestId;
    }

    /** The caller's own id if it is safe to log and send back, and otherwise a new one. */
    static String requestIdFor(@Nullable String given) {
        return given != null && isPlain(given)
                ? given
                : HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    }

    private static boolean isPlain(String id) {
        for (int i = 0; i < id.length(); i++) {
            char c = id.charAt(i);
            if (c > 'z' || !(Character.isLetterOrDigit(c) || "-_.:/+=@".indexOf(c) >= 0)) {
                return false;
            }
        }
        return !id.isEmpty() && id.length() <= LONGEST_REQUEST_ID;
    }

    /** Runs {@code route}. Whatever goes wrong becomes a reply; cancelling the result cancels the endpoint's work. */
    CompletableFuture<Reply> answerBy(Route route) {
        // A local, so that a waiting caller does not keep this call and its body alive.
        String id = requestId;
        return Futures.recover(
                Futures.attempt(() -> Objects.requireNonNull(route.endpoint().apply(this), "the endpoint's future")),
                failure -> completedFuture(Problems.thrown(failure, id)));
    }

    @Override
    public String pathParameter(String name) {
        return Objects.requireNonNull(pathParameters.get(name), name);
    }

    @Override
    public Map<String, String> query() {
        if (query == null) {
            query = rawQuery.isEmpty() ? Map.of() : decode(rawQuery);
        }
        return query;
    }

    @Override
    public String rawQuery() {
        return rawQuery;
    }

    private static Map<String, String> decode(String rawQuery) {
        Map<String, String> parameters = new HashMap<>();
        try {
            UrlEncoded.decodeUtf8To(rawQuery, 0, rawQuery.length(), parameters::putIfAbsent);
        } catch (IllegalArgumentException e) {
            throw FetchException.invalidRequest(
                    "The query string is not percent-encoded UTF-8. Encode each value, and a literal % as %25.");
        }
        return parameters;
    }

    @Override
    public Optional<String> header(String name) {
        return Optional.ofNullable(headers.apply(name));
    }

    @Override
    public byte[] body() {
        return body;
    }

    @Override
    public String requestId() {
        return requestId;
    }
}
