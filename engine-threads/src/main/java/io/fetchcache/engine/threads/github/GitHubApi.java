package io.fetchcache.engine.threads.github;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.fetchcache.engine.core.HostBudget;
import io.fetchcache.engine.core.UpstreamRequest;
import io.fetchcache.engine.core.UpstreamResponse;
import io.fetchcache.engine.core.UpstreamSession;
import io.fetchcache.engine.threads.internal.ApiRequests;
import io.fetchcache.support.Futures;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import okio.ByteString;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/**
 * Sends single requests to GitHub's API and its raw host, for one fetch. It follows redirects itself, and only within
 * an origin, so that the token goes nowhere else. It does not know what callers may see: {@link GitHubSession} does.
 */
record GitHubApi(UpstreamSession session, GitHubAccess access, RateLimits limits) {
    /** GitHub asks clients to make one call at a time. */
    private static final HostBudget API_BUDGET = new HostBudget(1, Duration.ZERO);

    private static final int MAX_REDIRECTS = 5;
    private static final Pattern NEXT_PAGE = Pattern.compile("<([^<>]*)>\\s*;\\s*rel=\"next\"");

    /** Where a request goes and what it asks for. */
    enum Route {
        API_JSON,
        API_BYTES,
        RAW_HOST
    }

    /** A GET. */
    record Call(Route route, HttpUrl url) {}

    /**
     * A reply that is neither a rate limit nor a fault of GitHub's.
     *
     * @param url the address that answered
     * @param link where it redirects to, or else its next page
     * @param bytes the body, unless that was read as {@code json}
     */
    record Reply(
            HttpUrl url, int status, String etag, Optional<HttpUrl> link, JsonNode json, ByteString bytes, long size) {

        boolean isMissing() {
            return status == 404 || status == 410;
        }
    }

    /** Sends {@code call}, conditionally unless {@code etag} is empty. */
    CompletableFuture<Reply> get(Call call, String etag) {
        return get(call, etag, 0);
    }

    CompletableFuture<Reply> graphQl(String query, Map<String, Object> variables) {
        String body = JsonMapper.shared().writeValueAsString(Map.of("query", query, "variables", variables));
        return send(Route.API_JSON, UpstreamRequest.post(access.api("/graphql"), "application/json", body));
    }

    private CompletableFuture<Reply> get(Call call, String etag, int redirects) {
        boolean staysHome = call.route() == Route.RAW_HOST ? access.isRaw(call.url()) : access.isApi(call.url());
        if (!staysHome || redirects > MAX_REDIRECTS) {
            return failedFuture(new FetchException(
                    Reason.BAD_RESPONSE, "GitHub's reply leads to another host, or in a circle. Try again later."));
        }
        UpstreamRequest request = UpstreamRequest.get(call.url());
        return Futures.then(
                send(call.route(), etag.isEmpty() ? request : request.header("If-None-Match", etag)),
                reply -> reply.status() > 300
                                && reply.status() != 304
                                && reply.link().isPresent()
                        ? get(new Call(call.route(), reply.link().get()), etag, redirects + 1)
                        : completedFuture(reply));
    }

    private CompletableFuture<Reply> send(Route route, UpstreamRequest plain) {
        UpstreamRequest request = plain.trusted().withoutRedirects();
        if (route == Route.RAW_HOST) {
            return session.send(request.operation("raw"), ApiRequests.TIMEOUT, reply -> read(route, reply));
        }
        String accept = route == Route.API_JSON ? "application/vnd.github+json" : "application/vnd.github.raw+json";
        return session.send(
                access.authorize(request)
                        .header("Accept", accept)
                        .budget(API_BUDGET)
                        .holdRule(limits::waitAfter)
                        .operation("api"),
                ApiRequests.TIMEOUT,
                reply -> {
                    limits.check(reply);
                    return read(route, reply);
                });
    }

    private static Reply read(Route route, UpstreamResponse reply) {
        int status = reply.status();
        if (status == 401) {
            throw new FetchException(
                    Reason.UPSTREAM_REJECTED,
                    "GitHub refused this server's token. The operator must check GitHubEngine.Builder.token.");
        }
        if (status >= 400 && reply.failure().retryable()) {
            throw reply.failure();
        }
        boolean isJson = route == Route.API_JSON;
        JsonNode json = isJson ? GitHubJson.parse(reply.bytes()) : MissingNode.getInstance();
        if (isJson && status == 200 && !json.isContainer()) {
            throw ApiRequests.notJson("GitHub", reply);
        }
        Matcher next = NEXT_PAGE.matcher(reply.header("Link").orElse(""));
        return new Reply(
                reply.url(),
                status,
                reply.header("ETag")
                        .filter(etag -> etag.matches("[!-~]{1,200}"))
                        .orElse(""),
                reply.isSuccess() && next.find()
                        ? Optional.ofNullable(reply.url().resolve(next.group(1)))
                        : reply.location(),
                json,
                isJson ? ByteString.EMPTY : ByteString.of(reply.bytes()),
                reply.size());
    }
}
