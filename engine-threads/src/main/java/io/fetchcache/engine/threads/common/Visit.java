package io.fetchcache.engine.threads.common;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Outcome;
import io.fetchcache.domain.Reason;
import io.fetchcache.engine.core.UpstreamClient;
import io.fetchcache.engine.core.UpstreamRequest;
import io.fetchcache.engine.core.UpstreamResponse;
import io.fetchcache.engine.core.UpstreamSession;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The requests of one fetch. Each is bounded by the fetch's deadline, and rendering is not, so that a thread whose
 * time runs out midway is still returned as far as it was read. Thread-safe.
 */
public final class Visit {
    /** Also the longest hold that a request sits out. Past that, its caller is better off being told when to return. */
    private static final Duration LONGEST_STEP = Duration.ofSeconds(30);

    private static final long RENDERING_HEAP_BYTES = 4 << 20;

    private final UpstreamClient client;
    private final String engine;
    private final UpstreamSession whole;
    private final Context trace = Context.current();

    public Visit(UpstreamClient client, String engine, Duration timeout) {
        this.client = client;
        this.engine = engine;
        this.whole = client.session(engine, timeout);
    }

    /** A visit for work that other fetches share, and that this one's deadline must therefore not end. */
    public static Visit ofOneStep(UpstreamClient client, String engine) {
        return new Visit(client, engine, LONGEST_STEP);
    }

    /** The time until the deadline, or zero once it has passed. */
    public Duration remaining() {
        return whole.remaining();
    }

    public <T> CompletableFuture<T> send(UpstreamRequest request, Function<UpstreamResponse, T> reader) {
        return send(request, remaining(), reader);
    }

    /** Sends a request that may take only {@code share} of the time that remains. */
    public <T> CompletableFuture<T> send(
            UpstreamRequest request, Duration share, Function<UpstreamResponse, T> reader) {
        return session(share.compareTo(LONGEST_STEP) < 0 ? share : LONGEST_STEP).send(request, reader);
    }

    /** Renders on the conversion pool, since the last request may have ended on a timer's thread. */
    public CompletableFuture<Outcome> render(Supplier<Document> rendering) {
        return session(LONGEST_STEP).convert(RENDERING_HEAP_BYTES, () -> new Outcome.Fetched(rendering.get()));
    }

    /** The failure for a reply that should have been JSON. */
    public static FetchException notJson(String service, UpstreamResponse reply) {
        boolean html = reply.header("Content-Type").orElse("").contains("html")
                || reply.utf8().stripLeading().startsWith("<");
        return new FetchException(
                        Reason.BAD_RESPONSE,
                        service + " sent " + (html ? "an HTML page" : "a broken reply")
                                + " where JSON was due. Try again later.")
                .withUpstreamStatus(reply.status());
    }

    private UpstreamSession session(Duration limit) {
        try (Scope ignored = trace.makeCurrent()) {
            return client.session(engine, limit);
        }
    }
}
