package io.fetchcache.engine.core;

import io.fetchcache.domain.FetchException;
import io.fetchcache.support.Checks;
import io.fetchcache.support.Futures;
import io.fetchcache.support.Permit;
import io.opentelemetry.context.Context;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import okhttp3.HttpUrl;
import okio.Buffer;

/**
 * One fetch by an engine: any number of requests, in turn or at once, that share a deadline and cookies. It takes each
 * request through robots.txt, the host's queue, the download, any redirects and the conversion. Thread-safe.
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
     * body of that size, and the body is released when it returns. It must not wait for I/O or another future.
     *
     * @return what the reader returns. It fails with what the reader throws, or with a {@link FetchException}.
     *     Cancelling it closes the connection: chain it with {@link Futures} to keep that so.
     */
    public <T> CompletableFuture<T> send(UpstreamRequest request, Function<UpstreamResponse, T> reader) {
        MemoryEstimate estimate = new MemoryEstimate();
        return beforeDeadline(
                request::toString,
                () -> follow(
                        request,
                        estimate::add,
                        response ->
                                client.conversions.run(estimate.bytes(), this::maxWait, () -> reader.apply(response))));
    }

    /**
     * Like {@link #send(UpstreamRequest, Function)}, for a reader whose need for memory cannot be told from the size of
     * the body, such as one that unpacks it. It reports that need as it runs. It may be stopped and run again, so it
     * must have no side effects.
     */
    public <T> CompletableFuture<T> sendMetered(
            UpstreamRequest request, BiFunction<UpstreamResponse, ReaderMemory, T> reader) {
        return beforeDeadline(
                request::toString,
                () -> follow(
                        request,
                        part -> {},
                        response -> client.conversions.runMetered(
                                response.size(), this::maxWait, memory -> reader.apply(response, memory))));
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
        return beforeDeadline(() -> "The conversion", () -> client.conversions.run(heapBytes, this::maxWait, work));
    }

    /**
     * Like {@link #convert}, for work that reports its memory as a reader of {@link #sendMetered} does.
     *
     * @param inputBytes the size of what is converted
     */
    public <T> CompletableFuture<T> convertMetered(long inputBytes, Function<ReaderMemory, T> work) {
        return beforeDeadline(
                () -> "The conversion", () -> client.conversions.runMetered(inputBytes, this::maxWait, work));
    }

    /**
     * Runs {@code work} that loads {@code page} by other means, such as a browser. It starts once the address guard,
     * robots.txt and the host's budget allow that page, and keeps the host's turn until it ends.
     */
    public <T> CompletableFuture<T> withTurn(HttpUrl page, Supplier<CompletableFuture<T>> work) {
        UpstreamRequest request = UpstreamRequest.get(page);
        return beforeDeadline(
                request::toString,
                () -> Futures.then(client.checkAddress(request.url()), allowed -> inTurn(request, work)));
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

    /** One hop: download the reply, then follow its redirect or convert it. Only the last hop has a body. */
    private <T> CompletableFuture<T> follow(
            UpstreamRequest request,
            Consumer<Buffer> observer,
            Function<UpstreamResponse, CompletableFuture<T>> convert) {
        Body body = new Body(client.bodies, observer);
        CompletableFuture<T> result = Futures.then(
                download(request, body),
                response -> response.isRedirectToFollow()
                        ? follow(response.redirect(), observer, convert)
                        : convert.apply(response));
        return Futures.andFinally(result, body::close);
    }

    /** Checks the address and robots.txt, waits for the host's turn, and keeps that turn until the body is in. */
    private CompletableFuture<UpstreamResponse> download(UpstreamRequest request, Body body) {
        client.transport.prepare(request);
        return inTurn(request, () -> client.transport.send(request, this, body));
    }

    private <T> CompletableFuture<T> inTurn(UpstreamRequest request, Supplier<CompletableFuture<T>> work) {
        CompletableFuture<Void> robotsCheck = client.robots
                .flatMap(robots -> request.urlForRobots().map(url -> robots.check(url, this)))
                .orElseGet(() -> CompletableFuture.completedFuture(null));
        return Futures.then(robotsCheck, allowed -> Permit.using(awaitTurn(request), turn -> work.get()));
    }

    private CompletableFuture<Permit> awaitTurn(UpstreamRequest request) {
        HostBudget budget = request.budgetOr(client.hostBudget);
        return client.telemetry.timeWait(
                engine,
                request.isRedirect()
                        ? client.budgets.acquireForRedirect(request.pacedHost(), budget, maxWait())
                        : client.budgets.acquire(request.pacedHost(), budget, maxWait()));
    }

    /** Work that started at the very deadline would cost a request or a conversion and give the caller nothing. */
    private Duration maxWait() {
        return remaining().multipliedBy(9).dividedBy(10);
    }
}
