package io.fetchcache.engine.core;

import io.fetchcache.support.Checks;
import io.fetchcache.support.Futures;
import io.fetchcache.support.Permit;
import io.opentelemetry.context.Context;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * One fetch by an engine: any number of requests, in turn or at once, that share a deadline and cookies. Thread-safe.
 * It holds nothing between requests, so there is nothing to close.
 */
public final class UpstreamSession {
    final String engine;
    final Context trace;
    final SessionCookies cookies;
    private final UpstreamClient client;
    private final Duration timeout;
    private final Instant deadline;

    UpstreamSession(UpstreamClient client, String engine, Duration timeout, Context trace, SessionCookies cookies) {
        this.client = client;
        this.engine = engine;
        this.timeout = timeout;
        this.deadline = client.clock.instant().plus(timeout);
        this.trace = trace;
        this.cookies = cookies;
    }

    /**
     * Sends a request, follows its redirects, and gives the final reply to {@code reader}, whatever its status.
     *
     * <p>Do all parsing and converting inside the reader. It runs on the conversion pool once there is memory for a
     * body of that size, and the body is released when it returns. It must not wait for I/O or another future, and it
     * is interrupted if the fetch ends first.
     *
     * @return what the reader returns. It fails with what the reader throws, or with a {@link FetchException}.
     *     Cancelling it closes the connection: chain it with {@link Futures} to keep that so.
     */
    public <T> CompletableFuture<T> send(UpstreamRequest request, Function<UpstreamResponse, T> reader) {
        return beforeDeadline(request::toString, () -> follow(request, reader));
    }

    /** Like {@link #send(UpstreamRequest, Function)}, but gives up after {@code limit} if the session has longer. */
    public <T> CompletableFuture<T> send(
            UpstreamRequest request, Duration limit, Function<UpstreamResponse, T> reader) {
        Duration shorter = limit.compareTo(remaining()) < 0 ? limit : remaining();
        return new UpstreamSession(client, engine, shorter, trace, cookies).send(request, reader);
    }

    /**
     * Runs other heavy work of this fetch, such as rendering what several replies gave, on the conversion pool.
     *
     * @param heapBytes about the most memory that the work takes
     */
    public <T> CompletableFuture<T> convert(long heapBytes, Supplier<T> work) {
        return beforeDeadline(() -> "The conversion", () -> client.conversions.run(heapBytes, work));
    }

    /** The time until the deadline, or zero once it has passed. */
    public Duration remaining() {
        return Checks.clamped(Duration.between(client.clock.instant(), deadline));
    }

    /**
     * A session in the same trace with its own deadline and cookies. It is for work that this deadline must not end,
     * such as a token that other fetches also wait for.
     */
    public UpstreamSession detached(Duration ownTimeout) {
        return new UpstreamSession(client, engine, ownTimeout, trace, new SessionCookies());
    }

    private <T> CompletableFuture<T> beforeDeadline(Supplier<String> subject, Supplier<CompletableFuture<T>> work) {
        if (remaining().isZero()) {
            return CompletableFuture.failedFuture(Failures.timedOut(subject.get(), timeout));
        }
        CompletableFuture<T> running = Futures.attempt(work);
        return Futures.within(remaining(), client.timer, running, () -> Failures.timedOut(subject.get(), timeout));
    }

    /** One hop: download the reply, then follow its redirect or give it to the reader. */
    private <T> CompletableFuture<T> follow(UpstreamRequest request, Function<UpstreamResponse, T> reader) {
        BodyBudget.Body body = client.bodyBudget.newBody();
        CompletableFuture<T> result = Futures.then(
                download(request, body),
                response -> response.isRedirectToFollow()
                        ? follow(response.redirect(), reader)
                        : client.conversions.run(Conversions.costOf(body.bytes()), () -> reader.apply(response)));
        return Futures.andFinally(result, body::close);
    }

    /** Checks the address and robots.txt, waits for the host's turn, and keeps that turn until the body is in. */
    private CompletableFuture<UpstreamResponse> download(UpstreamRequest request, BodyBudget.Body body) {
        client.transport.prepare(request);
        CompletableFuture<Void> robotsCheck = client.robots
                .flatMap(robots -> request.urlForRobots().map(url -> robots.check(url, this)))
                .orElseGet(() -> CompletableFuture.completedFuture(null));
        return Futures.then(
                robotsCheck,
                allowed -> Permit.using(awaitTurn(request), turn -> client.transport.send(request, this, body)));
    }

    private CompletableFuture<Permit> awaitTurn(UpstreamRequest request) {
        // A turn that comes at the very deadline would cost the origin a request and give the caller nothing.
        Duration maxWait = remaining().multipliedBy(9).dividedBy(10);
        return client.telemetry.timeWait(
                engine, client.budgets.acquire(request.pacedHost(), request.budgetOr(client.hostBudget), maxWait));
    }
}
