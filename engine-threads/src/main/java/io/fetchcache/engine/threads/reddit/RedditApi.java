package io.fetchcache.engine.threads.reddit;

import static java.util.concurrent.CompletableFuture.failedFuture;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.fetchcache.engine.core.UpstreamClient;
import io.fetchcache.engine.core.UpstreamRequest;
import io.fetchcache.engine.core.UpstreamResponse;
import io.fetchcache.engine.threads.common.Json;
import io.fetchcache.engine.threads.common.Visit;
import io.fetchcache.engine.threads.reddit.Tokens.Token;
import io.fetchcache.support.Futures;
import io.fetchcache.support.Timer;
import java.time.Duration;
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
    private static final long USUAL_TOKEN_SECONDS = 3600;

    private final Access access;
    private final Quota quota;
    private final RedditMetrics metrics;
    private final InstantSource clock;
    private final Timer timer;
    private final Tokens tokens;
    private final OneAtATime moreChildrenCalls = new OneAtATime();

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
        this.tokens = new Tokens(
                () -> Visit.ofOneStep(client, RedditEngine.NAME).send(access.token(), this::readToken), clock);
    }

    CompletableFuture<JsonNode> get(Visit visit, String path, String query) {
        return beforeDeadline(visit, call(visit, access.json(path, query), this::readJson));
    }

    /** Reddit answers 429 to a client that has two of these calls open. */
    CompletableFuture<JsonNode> moreChildren(Visit visit, String query) {
        return beforeDeadline(
                visit,
                moreChildrenCalls.run(() -> call(visit, access.json("/api/morechildren", query), this::readJson)));
    }

    /** Where a share link leads next. That address is only read, never requested. */
    CompletableFuture<RedditUrl> resolve(Visit visit, RedditUrl share) {
        return beforeDeadline(visit, call(visit, access.page(share.path()), this::readTarget));
    }

    CompletableFuture<Void> checkCredentials() {
        return Futures.map(tokens.get(), token -> null);
    }

    private <T> CompletableFuture<T> call(Visit visit, UpstreamRequest request, Function<UpstreamResponse, T> reader) {
        Function<UpstreamRequest, CompletableFuture<T>> send = ready -> Futures.then(
                quota.take(visit.remaining()),
                turn -> visit.send(ready.holdRule(reply -> hold(reply.headers())), reader));
        CompletableFuture<T> result = access.hasCredentials()
                ? withToken(token -> send.apply(request.header("Authorization", "bearer " + token.value)))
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
                tokens.get(),
                token -> Futures.recover(
                        send.apply(token),
                        failure -> FetchException.from(failure).upstreamStatus().orElse(0) == 401
                                ? Futures.then(tokens.replace(token), send)
                                : failedFuture(failure)));
    }

    /** Covers the waits that come before a request: for a token, and for other fetches' calls. */
    private <T> CompletableFuture<T> beforeDeadline(Visit visit, CompletableFuture<T> call) {
        return Futures.within(
                visit.remaining(),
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
            throw Visit.notJson("Reddit", reply);
        }
        return json;
    }

    private Token readToken(UpstreamResponse reply) {
        boolean refusedInJson = (reply.status() == 400 || reply.status() == 403)
                && Things.parse(reply.bytes()).isObject();
        if (refusedInJson) {
            throw Refusals.badCredentials("HTTP " + reply.status());
        }
        JsonNode json = readJson(reply);
        String token = Json.text(json, "access_token");
        if (token.isEmpty() || !token.chars().allMatch(c -> c > ' ' && c <= '~')) {
            // Reddit reports some refusals with status 200.
            String error = Json.line(json, "error");
            throw Refusals.badCredentials(error.isEmpty() ? "no token in its reply" : FetchException.quote(error));
        }
        long seconds = Json.number(json, "expires_in");
        return new Token(token, clock.instant().plusSeconds(seconds > 0 ? seconds : USUAL_TOKEN_SECONDS));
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
