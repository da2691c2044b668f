package io.fetchcache.engine.threads.github;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.fetchcache.domain.CacheHints;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.fetchcache.engine.core.UpstreamResponse;
import io.fetchcache.engine.threads.github.GitHubApi.Call;
import io.fetchcache.engine.threads.github.GitHubApi.Reply;
import io.fetchcache.engine.threads.github.GitHubApi.Route;
import io.fetchcache.engine.threads.github.RecordedCalls.Use;
import io.fetchcache.engine.threads.internal.Json;
import io.fetchcache.support.Futures;
import java.util.HashMap;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import okio.ByteString;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * All that one fetch reads from GitHub. Its calls are made one after the other.
 *
 * <p>Every caller shares the cache, so what only the token can see must not get out. An issue does not say whether its
 * repository is private. So with a token, the repository in a call's path is looked up before the call, and again for
 * the address that answered, since a moved issue redirects to another repository. Hidden and missing look the same.
 */
final class GitHubSession {
    private static final Pattern REPOSITORY_PATH = Pattern.compile("/repos/[^/]+/[^/]+|/repositories/\\d+");

    private final GitHubAccess access;
    private final RecordedCalls calls;
    private final Map<String, JsonNode> visibleRepositories = new HashMap<>();

    GitHubSession(RecordedCalls calls, GitHubAccess access) {
        this.calls = calls;
        this.access = access;
    }

    boolean hasToken() {
        return access.hasToken();
    }

    /** The repository that {@code url} is in, as part of the document. */
    CompletableFuture<JsonNode> repository(GitHubUrl url) {
        return lookUp(url.api(""), Use.CONTENT);
    }

    /** The reply to an API path, which must exist. */
    CompletableFuture<JsonNode> get(String path) {
        return Futures.map(find(path), found -> found.orElseThrow(GitHubSession::notFound));
    }

    /** The reply to an API path, or empty if there is no such thing. */
    CompletableFuture<Optional<JsonNode>> find(String path) {
        return Futures.map(read(new Call(Route.API_JSON, access.api(path))), found -> found.map(Reply::json));
    }

    /** The first page of a list, or the page at a link that GitHub gave. */
    CompletableFuture<Reply> page(HttpUrl url) {
        return Futures.map(read(new Call(Route.API_JSON, url)), found -> found.orElseThrow(GitHubSession::notFound));
    }

    HttpUrl firstPage(String path) {
        return access.api(path + "?per_page=100");
    }

    /** A file from the raw host, which costs no call. It gets no token, and so gives only public files. */
    CompletableFuture<Optional<ByteString>> publicFile(String path) {
        return Futures.map(read(new Call(Route.RAW_HOST, access.raw(path))), found -> found.map(Reply::bytes));
    }

    /** A file that is too large for the API to put in JSON. */
    CompletableFuture<ByteString> largeFile(String path) {
        return Futures.map(
                read(new Call(Route.API_BYTES, access.api(path))),
                found -> found.orElseThrow(GitHubSession::notFound).bytes());
    }

    /** The {@code data} of a GraphQL query. Ask only about what {@link #repository} has given. */
    CompletableFuture<JsonNode> graphQl(String query, Map<String, Object> variables) {
        return Futures.map(calls.graphQl(query, variables), reply -> {
            JsonNode error = existing(reply)
                    .orElseThrow(GitHubSession::notFound)
                    .json()
                    .path("errors")
                    .path(0);
            if (error.isMissingNode()) {
                return reply.json().path("data");
            }
            throw switch (Json.text(error, "type")) {
                case "NOT_FOUND" -> notFound();
                case "RATE_LIMITED", "RATE_LIMIT" -> RateLimits.reached();
                default -> new FetchException(Reason.BAD_RESPONSE, "GitHub refused the query. Try again later.");
            };
        });
    }

    /** How to ask later whether anything that this session read has changed, and whether it is private. */
    CacheHints hints(GitHubUrl url) {
        boolean isPrivate =
                visibleRepositories.values().stream().anyMatch(repository -> Json.flag(repository, "private"));
        Set<CacheHints.Restriction> restrictions = isPrivate ? Set.of(CacheHints.Restriction.PRIVATE) : Set.of();
        return new CacheHints(calls.validators(url.canonical()), restrictions, Optional.empty(), isPrivate);
    }

    private CompletableFuture<Optional<Reply>> read(Call call) {
        return Futures.then(
                requireVisible(call.route(), call.url()),
                before -> Futures.then(
                        calls.get(call, Use.CONTENT),
                        reply -> Futures.map(requireVisible(call.route(), reply.url()), after -> existing(reply))));
    }

    private CompletableFuture<?> requireVisible(Route route, HttpUrl url) {
        if (route == Route.RAW_HOST || !access.hasToken() || url.encodedPath().startsWith("/gists/")) {
            return completedFuture(null);
        }
        Matcher repository = REPOSITORY_PATH.matcher(url.encodedPath());
        return repository.lookingAt()
                ? lookUp(repository.group(), Use.ACCESS_CHECK)
                : failedFuture(noPublicRepository());
    }

    private CompletableFuture<JsonNode> lookUp(String path, Use use) {
        JsonNode known = visibleRepositories.get(path);
        if (known != null) {
            return completedFuture(known);
        }
        return Futures.map(calls.get(new Call(Route.API_JSON, access.api(path)), use), reply -> {
            // An organisation can refuse a token even for a public repository, whose page is then worth trying. The
            // caller is still told "not found", since a 403 would show that a private repository exists.
            if (reply.status() == 403) {
                throw notFound();
            }
            if (reply.status() != 200 || !access.mayShow(reply.json())) {
                throw noPublicRepository();
            }
            visibleRepositories.put(path, reply.json());
            // Links to further pages name the repository by its id.
            visibleRepositories.put("/repositories/" + Json.number(reply.json(), "id"), reply.json());
            return reply.json();
        });
    }

    private static Optional<Reply> existing(Reply reply) {
        // An unknown commit is 422, and anything in a repository without commits is 409.
        if (reply.isMissing() || reply.status() == 422 || reply.status() == 409) {
            return Optional.empty();
        }
        if (reply.status() != 200) {
            throw UpstreamResponse.failure(reply.url(), reply.status());
        }
        return Optional.of(reply);
    }

    /**
     * The API has no such thing, but the site may have a page for it: for a tag with no release, for example, or for an
     * issue that became a discussion. The cause marks it for {@link #mayExistAsPage}.
     */
    static FetchException notFound() {
        return notFound(new NoSuchElementException("not in the API"));
    }

    static boolean mayExistAsPage(FetchException failure) {
        return failure.reason() == Reason.NOT_FOUND && failure.getCause() instanceof NoSuchElementException;
    }

    /** To the caller this reads exactly as {@link #notFound()} does. */
    private static FetchException noPublicRepository() {
        return notFound(null);
    }

    private static FetchException notFound(@Nullable Throwable cause) {
        return new FetchException(Reason.NOT_FOUND, "GitHub has no public page at this address. Check the URL.", cause)
                .withUpstreamStatus(404);
    }
}
