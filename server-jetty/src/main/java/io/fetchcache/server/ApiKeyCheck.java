package io.fetchcache.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.transport.Problems;
import io.fetchcache.transport.Reply;
import java.security.MessageDigest;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Refuses a request that lacks the API key as its bearer token, if a key is set and the route needs it. */
final class ApiKeyCheck implements Interceptors.Interceptor {
    private static final String SCHEME = "Bearer ";

    private final Optional<byte[]> key;
    private final String advice;

    ApiKeyCheck(AccessRules access) {
        key = access.apiKey().map(text -> text.getBytes(UTF_8));
        advice = "Send this server's " + access.names().apiKey() + " as 'Authorization: Bearer <key>'.";
    }

    @Override
    public CompletableFuture<Reply> intercept(Exchange exchange) {
        if (key.isEmpty() || !exchange.mounted().needsKey()) {
            return exchange.proceed();
        }
        String header = exchange.header("Authorization").orElse("");
        // The time that isEqual takes depends only on the length of its first argument.
        boolean matches = header.regionMatches(true, 0, SCHEME, 0, SCHEME.length())
                && MessageDigest.isEqual(
                        header.substring(SCHEME.length()).strip().getBytes(UTF_8), key.get());
        return matches
                ? exchange.proceed()
                : completedFuture(Problems.of(401, advice).withHeader("WWW-Authenticate", "Bearer"));
    }
}
