package io.fetchcache.engine.threads.internal;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Outcome;
import io.fetchcache.domain.Reason;
import io.fetchcache.engine.core.UpstreamResponse;
import io.fetchcache.engine.core.UpstreamSession;
import io.fetchcache.support.Futures;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Steps that every engine takes when it reads a site's API. */
public final class ApiRequests {
    /** The limit of one request. It also bounds the wait for a held host: past that, the caller is told when to return. */
    public static final Duration TIMEOUT = Duration.ofSeconds(30);

    private static final long MIN_RENDERING_BYTES = 4 << 20;
    private static final int RENDERING_COPIES = 6;

    private ApiRequests() {}

    /** Renders outside the fetch's deadline, so that a thread whose time ran out is returned as far as it was read. */
    public static CompletableFuture<Outcome> render(UpstreamSession session, Supplier<Document> rendering) {
        return render(session, 0, rendering);
    }

    /** The same for a document that may be large, made from about {@code inputBytes} of text. */
    public static CompletableFuture<Outcome> render(
            UpstreamSession session, long inputBytes, Supplier<Document> rendering) {
        return session.detached(TIMEOUT)
                .convert(
                        Math.max(MIN_RENDERING_BYTES, RENDERING_COPIES * inputBytes),
                        () -> new Outcome.Fetched(rendering.get()));
    }

    /**
     * Repeats a request until {@code step} answers false or fails. The result is that failure, if there was one, since
     * what was read before it is still worth having. Cancelling the result cancels the running step.
     */
    public static CompletableFuture<Optional<FetchException>> repeat(Supplier<CompletableFuture<Boolean>> step) {
        CompletableFuture<Optional<FetchException>> result = new CompletableFuture<>();
        repeat(step, result);
        return result;
    }

    // Each step completes the one result. Chaining their futures would overflow the stack after thousands of steps.
    private static void repeat(
            Supplier<CompletableFuture<Boolean>> step, CompletableFuture<Optional<FetchException>> result) {
        CompletableFuture<Boolean> running = Futures.attempt(step);
        Futures.whenDone(result, (value, cancelled) -> running.cancel(false));
        Futures.whenDone(running, (again, failure) -> {
            if (failure == null && again && !result.isDone()) {
                repeat(step, result);
            } else {
                result.complete(Optional.ofNullable(failure).map(FetchException::from));
            }
        });
    }

    /** Whether to try the site's page after its API, on another host, failed. A rate limit there does not cover it. */
    public static boolean mayAskTheSite(FetchException failure) {
        return switch (failure.reason()) {
            case NOT_FOUND, INVALID_REQUEST, OVERLOADED, CANCELED -> false;
            default -> true;
        };
    }

    /** Whether the API itself is failing. After a block or a rate limit, the same site's page would be a way round. */
    public static boolean isOutage(FetchException failure) {
        return switch (failure.reason()) {
            case SITE_ERROR, UPSTREAM_ERROR, BAD_RESPONSE, TIMEOUT, ERROR -> true;
            default -> false;
        };
    }

    /** The failure for a reply that should have been JSON. */
    public static FetchException notJson(String service, UpstreamResponse reply) {
        boolean html = reply.header("Content-Type").orElse("").contains("html")
                || reply.utf8().stripLeading().startsWith("<");
        return new FetchException(
                        Reason.BAD_RESPONSE,
                        service + " sent " + (html ? "an HTML page" : "a broken reply")
                                + " instead of JSON. Try again later.")
                .withUpstreamStatus(reply.status());
    }
}
