package io.fetchcache.engine.threads.github;

import io.fetchcache.engine.core.UpstreamRequest;
import io.fetchcache.engine.threads.internal.Json;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import okhttp3.HttpUrl;
import okio.ByteString;
import tools.jackson.databind.JsonNode;

/** Where requests go, the token that they carry, and which private repositories it may be used to read. */
final class GitHubAccess {
    private final String apiUrl;
    private final String rawUrl;
    private final String token;
    private final Set<String> sharedPrivate;
    private final String fingerprint;

    /** @param sharedPrivate owners and {@code owner/name}s, in lower case */
    GitHubAccess(String apiUrl, String rawUrl, String token, Set<String> sharedPrivate) {
        this.apiUrl = apiUrl;
        this.rawUrl = rawUrl;
        this.token = token;
        this.sharedPrivate = sharedPrivate;
        this.fingerprint = token.isEmpty()
                ? "anonymous"
                : ByteString.encodeUtf8(token + " " + new TreeSet<>(sharedPrivate))
                        .sha256()
                        .hex()
                        .substring(0, 32);
    }

    boolean hasToken() {
        return !token.isEmpty();
    }

    /** Text for the cache key that differs whenever the access does. The token cannot be recovered from it. */
    String fingerprint() {
        return fingerprint;
    }

    HttpUrl api(String pathAndQuery) {
        return HttpUrl.get(apiUrl + pathAndQuery);
    }

    HttpUrl raw(String path) {
        return HttpUrl.get(rawUrl + path);
    }

    boolean isApi(HttpUrl url) {
        return url.toString().startsWith(apiUrl + "/");
    }

    boolean isRaw(HttpUrl url) {
        return url.toString().startsWith(rawUrl + "/");
    }

    /** Adds the token, if there is one. The request must be for the API. */
    UpstreamRequest authorize(UpstreamRequest request) {
        return hasToken() ? request.header("Authorization", "Bearer " + token) : request;
    }

    /** Whether every caller may read this repository: GitHub says that it is public, or the operator has named it. */
    boolean mayShow(JsonNode repository) {
        String name = Json.text(repository, "full_name").toLowerCase(Locale.ROOT);
        return !repository.path("private").booleanValue(true)
                || sharedPrivate.contains(name)
                || sharedPrivate.contains(name.split("/", -1)[0]);
    }
}
