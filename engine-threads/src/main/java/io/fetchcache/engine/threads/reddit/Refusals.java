package io.fetchcache.engine.threads.reddit;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.fetchcache.engine.core.UpstreamResponse;
import io.fetchcache.engine.threads.internal.Json;
import okhttp3.HttpUrl;
import tools.jackson.databind.JsonNode;

/** Says what it means when Reddit answers with anything but 2xx, and what to do about it. */
final class Refusals {
    static final String CREDENTIAL_SETTINGS = "RedditEngine.Builder.credentials";

    private Refusals() {}

    static FetchException of(UpstreamResponse reply, Access access) {
        return cause(reply, access).withUpstreamStatus(reply.status());
    }

    static FetchException badCredentials(String detail) {
        return new FetchException(
                Reason.UPSTREAM_REJECTED,
                "Reddit refused this server's app credentials (" + detail + "). The operator must check "
                        + CREDENTIAL_SETTINGS + ".");
    }

    private static FetchException cause(UpstreamResponse reply, Access access) {
        String redirect = reply.location().map(HttpUrl::encodedPath).orElse("");
        if (redirect.startsWith("/subreddits/search")) {
            return notFound();
        }
        if (redirect.startsWith("/login")) {
            return blocked(access);
        }
        return switch (reply.status()) {
            case 401 -> access.hasCredentials() ? badCredentials("HTTP 401") : blocked(access);
            case 403, 404 -> withheld(reply.status(), Things.parse(reply.bytes()), access);
            default -> reply.failure();
        };
    }

    private static FetchException withheld(int status, JsonNode body, Access access) {
        String reason = Json.line(body, "reason");
        return switch (reason) {
            case "private", "quarantined", "gated" -> closed("This subreddit is " + reason);
            case "banned" -> new FetchException(Reason.NOT_FOUND, "Reddit banned this subreddit. Try another source.");
            default -> {
                if (status == 404) {
                    yield notFound();
                }
                // A block is a page, or anything at all to a reader without an app. The API itself refuses in JSON.
                boolean byApi = body.isObject() && (access.hasCredentials() || !reason.isEmpty());
                yield byApi ? closed("This is private or restricted") : blocked(access);
            }
        };
    }

    private static FetchException closed(String state) {
        return new FetchException(
                Reason.HTTP_403, state + ", so Reddit shows it only to signed-in members. Try another source.");
    }

    private static FetchException notFound() {
        return new FetchException(Reason.NOT_FOUND, "Reddit has no such thread, subreddit or link. Check the URL.");
    }

    private static FetchException blocked(Access access) {
        return new FetchException(
                Reason.BOT_BLOCK,
                access.hasCredentials()
                        ? "Reddit blocks this server's app or address. Try another source."
                        : "Reddit blocks readers that have no API app. The operator can set " + CREDENTIAL_SETTINGS
                                + " to those of an existing app. Until then, try another source.");
    }
}
