package io.fetchcache.server;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.domain.FetchException;
import io.fetchcache.support.Futures;
import io.fetchcache.transport.Call;
import io.fetchcache.transport.Problems;
import io.fetchcache.transport.Reply;
import io.fetchcache.transport.RequestIds;
import io.fetchcache.transport.Route;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.util.UrlEncoded;
import org.jspecify.annotations.Nullable;

/** A Jetty request as the {@link Call} that an endpoint sees. */
public class ReceivedCall implements Call {
    public static final String REQUEST_ID = "X-Request-Id";

    /** A caller's own id is kept only if it is safe to log and to send back. */
    private static final Pattern SAFE_ID = Pattern.compile("[\\w\\-.:/+=@]{1,128}");

    private static final byte[] NO_BODY = {};

    private final Request request;
    private final Map<String, String> pathParameters;
    private final String requestId;
    private byte[] body = NO_BODY;
    private @Nullable Map<String, String> query;

    public ReceivedCall(Request request, Map<String, String> pathParameters) {
        this.request = request;
        this.pathParameters = pathParameters;
        String given = request.getHeaders().get(REQUEST_ID);
        this.requestId = given != null && SAFE_ID.matcher(given).matches()
                ? given
                : HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    }

    public void setBody(byte[] body) {
        this.body = body;
    }

    /**
     * Calls the endpoint of {@code route}. This is the one place where its failures become replies. Cancelling the
     * result cancels the endpoint's work.
     */
    public CompletableFuture<Reply> answerWith(Route route) {
        CompletableFuture<Reply> reply = Futures.attempt(() -> RequestIds.with(
                requestId, () -> Objects.requireNonNull(route.endpoint().apply(this), "the endpoint's future")));
        // A caller who waits for the reply should not keep the body in memory.
        body = NO_BODY;
        return Futures.recover(reply, failure -> completedFuture(Problems.thrown(failure, requestId)));
    }

    Request request() {
        return request;
    }

    @Override
    public String pathParameter(String name) {
        return Objects.requireNonNull(pathParameters.get(name), name);
    }

    @Override
    public Map<String, String> query() {
        if (query == null) {
            query = decode(rawQuery());
        }
        return query;
    }

    @Override
    public String rawQuery() {
        return Objects.requireNonNullElse(request.getHttpURI().getQuery(), "");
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
        return Optional.ofNullable(request.getHeaders().get(name));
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
