package io.fetchcache.engine.core;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.fetchcache.support.Futures;
import io.opentelemetry.context.Context;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * One fetch by an engine: any number of requests, in turn or at once, that share a deadline and cookies. Thread-safe.
 * It holds nothing between requests, so there is nothing to close.
 */
public final class UpstreamSession {
    private final UpstreamClient client;
    private final String engine;
    private final Duration timeout;
    private final Instant deadline;
    private final Context trace;
    private final SessionCookies cookies = new SessionCookies();

    UpstreamSession(UpstreamClient client, String engine, Duration timeout, Context trace) {
        this.client = client;
        this.engine = engine;
        this.timeout = timeout;
        this.deadline = client.clock.instant().plus(timeout);
        this.trace = trace;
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
        return beforeDeadline(request.toString(), () -> hop(request, client.robots, reader));
    }

    /**
     * Runs other heavy work of this fetch, such as rendering what several replies gave, on the conversion pool.
     *
     * @param heapBytes about the most memory that the work takes
     */
    public <T> CompletableFuture<T> convert(long heapBytes, Supplier<T> work) {
        return beforeDeadline("The conversion", () -> client.conversions.run(heapBytes, () -> {}, work));
    }

    /** The time until the deadline, or zero once it has passed. */
    public Duration remaining() {
        Duration left = Duration.between(client.clock.instant(), deadline);
        return left.isNegative() ? Duration.ZERO : left;
    }

    /** Like {@link #send}, for robots.txt itself. */
    <T> CompletableFuture<T> sendIgnoringRobots(UpstreamRequest request, Function<UpstreamResponse, T> reader) {
        return beforeDeadline(request.toString(), () -> hop(request, Optional.empty(), reader));
    }

    private <T> CompletableFuture<T> beforeDeadline(String subject, Supplier<CompletableFuture<T>> work) {
        Supplier<FetchException> timedOut = () -> new FetchException(
                Reason.TIMEOUT,
                subject + " did not finish within " + timeout.toMillis() / 1000.0 + " s. Try again later.");
        if (remaining().isZero()) {
            return CompletableFuture.failedFuture(timedOut.get());
        }
        CompletableFuture<T> running = Futures.attempt(work);
        return Futures.within(remaining(), client.timer, running, timedOut);
    }

    private <T> CompletableFuture<T> hop(
            UpstreamRequest request, Optional<Robots> robots, Function<UpstreamResponse, T> reader) {
        var sender = client.transport.prepare(request, this);
        CompletableFuture<Void> allowed = robots.flatMap(
                        rules -> request.guardedUrl().map(url -> rules.check(url, this)))
                .orElseGet(() -> CompletableFuture.completedFuture(null));
        return Futures.then(
                allowed,
                nothing -> Reservation.handOver(
                        awaitTurn(request),
                        turn -> Reservation.handOver(sender.apply(turn), download -> {
                            UpstreamResponse response = download.response();
                            Optional<String> location =
                                    UpstreamResponse.redirectTarget(response.status(), response.headers());
                            if (location.isPresent() && request.followsRedirects()) {
                                download.close();
                                return hop(response.redirectTo(location.get()), robots, reader);
                            }
                            return client.conversions.run(response.conversionCost(), download, () -> {
                                turn.close();
                                return reader.apply(response);
                            });
                        })));
    }

    private CompletableFuture<Reservation> awaitTurn(UpstreamRequest request) {
        // A turn that comes at the very deadline would cost the origin a request and give the caller nothing.
        Duration patience = remaining().multipliedBy(9).dividedBy(10);
        return client.telemetry.timeWait(
                engine, client.budgets.acquire(request.pacedHost(), request.budgetOr(client.hostBudget), patience));
    }

    /** A session for work that this one starts but others may share, with a deadline and cookies of its own. */
    UpstreamSession detached(Duration ownTimeout) {
        return new UpstreamSession(client, engine, ownTimeout, trace);
    }

    String engine() {
        return engine;
    }

    Context trace() {
        return trace;
    }

    SessionCookies cookies() {
        return cookies;
    }
}
