package io.fetchcache.engine.threads.reddit;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fetchcache.engine.core.UpstreamRequest;
import java.util.Optional;
import okhttp3.Credentials;
import okhttp3.HttpUrl;

/** Where requests go and who sends them: the operator's app, or nobody in particular. */
final class Access {
    private static final String OAUTH_HOST = "https://oauth.reddit.com";
    private static final String GRANT_WITH_SECRET = "grant_type=client_credentials";
    private static final String GRANT_WITHOUT_SECRET = "grant_type=https%3A%2F%2Foauth.reddit.com%2Fgrants%2F"
            + "installed_client&device_id=DO_NOT_TRACK_THIS_DEVICE";

    private final Optional<String> baseUrl;
    private final String clientId;
    private final String clientSecret;
    private final String userAgent;

    Access(Optional<String> baseUrl, String clientId, String clientSecret, String userAgent) {
        this.baseUrl = baseUrl;
        this.clientId = clientId;
        this.clientSecret = clientSecret;
        this.userAgent = userAgent;
    }

    boolean hasCredentials() {
        return !clientId.isEmpty();
    }

    /** The {@code reddit_method} of metadata and the {@code method} of metrics. */
    String method() {
        return hasCredentials() ? "client_id" : "anonymous";
    }

    String apiBase() {
        return baseUrl.orElse(hasCredentials() ? OAUTH_HOST : RedditUrl.SITE);
    }

    /** A request for JSON. Without {@code raw_json}, Reddit writes {@code <}, {@code >} and {@code &} as entities. */
    UpstreamRequest json(String path, String query) {
        return page(path + (hasCredentials() ? "" : ".json") + "?" + query + "&raw_json=1");
    }

    UpstreamRequest page(String pathAndQuery) {
        return confined(UpstreamRequest.get(HttpUrl.get(apiBase() + pathAndQuery)))
                .operation("api");
    }

    UpstreamRequest token() {
        UpstreamRequest request = UpstreamRequest.post(
                HttpUrl.get(baseUrl.orElse(RedditUrl.SITE) + "/api/v1/access_token"),
                "application/x-www-form-urlencoded",
                clientSecret.isEmpty() ? GRANT_WITHOUT_SECRET : GRANT_WITH_SECRET);
        return confined(request)
                .operation("token")
                .header("Authorization", Credentials.basic(clientId, clientSecret, UTF_8));
    }

    /** No redirect is followed, so neither a request nor its credentials can be led to another host. */
    private UpstreamRequest confined(UpstreamRequest request) {
        return request.trusted().withoutRedirects().header("User-Agent", userAgent);
    }
}
