package io.fetchcache.app.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.adapter.http.Problems;
import io.fetchcache.transport.Call;
import io.fetchcache.transport.Reply;
import io.fetchcache.transport.Route;
import java.security.MessageDigest;

/** Bearer authentication with one key. */
final class ApiKey {
    private static final String SCHEME = "Bearer ";

    private final byte[] key;

    ApiKey(String key) {
        this.key = key.getBytes(UTF_8);
    }

    Route guard(Route route) {
        return new Route(
                route.method(),
                route.path(),
                call -> isIn(call) ? route.endpoint().apply(call) : completedFuture(refusal()));
    }

    private boolean isIn(Call call) {
        String header = call.header("Authorization").orElse("");
        // The time that isEqual takes depends only on the length of its first argument.
        return header.regionMatches(true, 0, SCHEME, 0, SCHEME.length())
                && MessageDigest.isEqual(
                        header.substring(SCHEME.length()).strip().getBytes(UTF_8), key);
    }

    private static Reply refusal() {
        return Problems.of(401, "unauthorized", "Send this server's OMNIFEED_API_KEY as 'Authorization: Bearer <key>'.")
                .withHeader("WWW-Authenticate", "Bearer");
    }
}
