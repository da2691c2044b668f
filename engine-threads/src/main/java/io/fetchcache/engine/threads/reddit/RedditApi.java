package io.fetchcache.engine.threads.reddit;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.fetchcache.engine.core.UpstreamClient;
import io.fetchcache.engine.core.UpstreamRequest;
import io.fetchcache.engine.core.UpstreamResponse;
import io.fetchcache.engine.core.UpstreamSession;
import io.fetchcache.engine.threads.internal.ApiRequests;
import io.fetchcache.engine.threads.internal.Json;
import io.fetchcache.support.AsyncSemaphore;
import io.fetchcache.support.Futures;
import io.fetchcache.support.SingleFlight;
import io.fetchcache.support.Timer;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Sends requests by Reddit's rules: with a token, within the quota, and minding its rate headers. Thread-safe. */
final class RedditApi {
    private static final long DEFAULT_TOKEN_SECONDS = 3600;
    /** A token is given up this long before its end, so that it cannot expire on the way. */
    private static final Duration EXPIRY_MARGIN = Duration.ofSeconds(30);

    private final Access access;
    private final Quota quota;
    private final RedditMetrics metrics;
    private final InstantSource clock;
    private final Timer timer;
    private final UpstreamClient client;
    private final SingleFlight<Token, Token> renewals = new SingleFlight<>();
    private final AsyncSemaphore moreChildrenCalls = new AsyncSemaphore(1);
    private volatile Token token = Token.NONE;

    /** The app's bearer token. */
    private record Token(String value, Instant expiry) {
        static final Token NONE = new Token("", Instant.MIN);
    }

    RedditApi(
            UpstreamClient client,
            Access access,
            Quota quota,
            RedditMetrics metrics,
            InstantSource clock,
            Timer timer) {
        this.access = access;
        this.quota = quota;
        this.metrics = metrics;
        this.clock = clock;
        this.timer = timer;
        this.client = client;
    }

    CompletableFuture<JsonNode> get(UpstreamSession session, String path, String query) {
        return beforeDeadline(session, call(session, access.json(path, query), this::readJson));
    }

    /** Reddit answers 429 to a client that has two of these calls open. */
    CompletableFuture<JsonNode> moreChildren(UpstreamSession session, String query) {
        return beforeDeadline(
                session,
                moreChildrenCalls.run(() -> call(session, access.json("/api/morechildren", query), this::readJson)));
    }

    /** Where a share link leads next. That address is only read, never requested. */
    CompletableFuture<RedditUrl> resolve(UpstreamSession session, RedditUrl share) {
        return beforeDeadline(session, call(session, access.page(share.path()), this::readTarget));
    }

    CompletableFuture<Void> checkCredentials() {
        return Futures.map(token(Token.NONE), granted -> null);
    }

    private <T> CompletableFuture<T> call(
            UpstreamSession session, UpstreamRequest request, Function<UpstreamResponse, T> reader) {
        Function<UpstreamRequest, CompletableFuture<T>> send = ready -> Futures.then(
                quota.take(session.remaining()),
                turn -> session.send(ready.holdRule(reply -> hold(reply.headers())), ApiRequests.TIMEOUT, reader));
        CompletableFuture<T> result = access.hasCredentials()
                ? withToken(held -> send.apply(request.header("Authorization", "bearer " + held.value())))
                : send.apply(request);
        // Counted before the fetch goes on, so that whoever has its document also sees its metrics.
        CompletableFuture<T> counted = new CompletableFuture<>();
        Futures.whenDone(counted, (value, failure) -> result.cancel(false));
        Futures.whenDone(result, (value, failure) -> {
            metrics.called(failure);
            Futures.forward(result, counted);
        });
        return counted;
    }

    /** A token can be revoked before its time, so a 401 is tried once more with a new one. */
    private <T> CompletableFuture<T> withToken(Function<Token, CompletableFuture<T>> send) {
        return Futures.then(
                token(Token.NONE),
                held -> Futures.recover(
                        send.apply(held),
                        failure -> FetchException.from(failure).upstreamStatus().orElse(0) == 401
                                ? Futures.then(token(held), send)
                                : failedFuture(failure)));
    }

    /** A good token other than {@code refused}. However many fetches need the same one replaced, Reddit is asked once. */
    private CompletableFuture<Token> token(Token refused) {
        Token held = token;
        if (!held.equals(refused) && clock.instant().plus(EXPIRY_MARGIN).isBefore(held.expiry())) {
            return completedFuture(held);
        }
        // Looked at again, since another renewal may have ended after the lines above.
        return renewals.run(
                held,
                () -> token.equals(held)
                        ? client.session(RedditEngine.NAME, ApiRequests.TIMEOUT).send(access.token(), this::keepToken)
                        : completedFuture(token));
    }

    /** Covers the waits that come before a request: for a token, and for other fetches' calls. */
    private <T> CompletableFuture<T> beforeDeadline(UpstreamSession session, CompletableFuture<T> call) {
        return Futures.within(
                session.remaining(),
                timer,
                call,
                () -> new FetchException(Reason.TIMEOUT, "Reddit did not answer in time. Try again later."));
    }

    private JsonNode readJson(UpstreamResponse reply) {
        if (!reply.isSuccess()) {
            throw Refusals.of(reply, access);
        }
        JsonNode json = Things.parse(reply.bytes());
        if (json.isMissingNode()) {
            throw ApiRequests.notJson("Reddit", reply);
        }
        return json;
    }

    private Token keepToken(UpstreamResponse reply) {
        boolean refusedInJson = (reply.status() == 400 || reply.status() == 403)
                && Things.parse(reply.bytes()).isObject();
        if (refusedInJson) {
            throw Refusals.badCredentials("HTTP " + reply.status());
        }
        JsonNode json = readJson(reply);
        String value = Json.text(json, "access_token");
        if (!value.matches("[!-~]+")) {
            // Reddit reports some refusals with status 200.
            String error = Json.line(json, "error");
            throw Refusals.badCredentials(error.isEmpty() ? "no token in its reply" : FetchException.quote(error));
        }
        long seconds = Json.number(json, "expires_in");
        token = new Token(value, clock.instant().plusSeconds(seconds > 0 ? seconds : DEFAULT_TOKEN_SECONDS));
        return token;
    }

    private RedditUrl readTarget(UpstreamResponse reply) {
        Optional<RedditUrl> target = reply.location().map(this::onSite).flatMap(RedditUrl::parse);
        if (target.isPresent()) {
            return target.get();
        }
        FetchException refusal = Refusals.of(reply, access);
        // ERROR is a page or a redirect that means nothing more specific.
        throw refusal.reason() == Reason.ERROR
                ? new FetchException(
                        Reason.NOT_FOUND, "The share link does not lead to a Reddit thread. Use the thread's own URL.")
                : refusal;
    }

    private String onSite(HttpUrl location) {
        String url = location.toString();
        String base = access.apiBase();
        return url.startsWith(base + "/") ? RedditUrl.SITE + url.substring(base.length()) : url;
    }

    /** When the window's last request is spent, the host is held until it resets rather than until the next 429. */
    private Optional<Duration> hold(Headers reply) {
        Optional<Double> remaining = decimal(reply.get("x-ratelimit-remaining"));
        remaining.ifPresent(metrics::rateRemaining);
        return remaining
                .filter(requests -> requests < 1)
                .flatMap(spent -> decimal(reply.get("x-ratelimit-reset")))
                .map(seconds -> Duration.ofMillis((long) (seconds * 1000)));
    }

    private static Optional<Double> decimal(@Nullable String header) {
        try {
            return Optional.ofNullable(header).map(Double::valueOf).filter(Double::isFinite);
        } catch (NumberFormatException unreadable) {
            return Optional.empty();
        }
    }
}
