package io.fetchcache.engine.threads.stackexchange;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.fetchcache.engine.core.HostBudget;
import io.fetchcache.engine.core.UpstreamRequest;
import io.fetchcache.engine.core.UpstreamResponse;
import io.fetchcache.engine.core.UpstreamSession;
import io.fetchcache.engine.threads.internal.ApiRequests;
import io.fetchcache.engine.threads.internal.Json;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import okhttp3.HttpUrl;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Calls the Stack Exchange API for one fetch, and holds its host for as long as a reply asks. */
final class StackExchangeApi {
    /** More than 30 calls a second get an address banned. */
    private static final HostBudget BUDGET = new HostBudget(4, Duration.ofMillis(50));

    private static final int MAX_UNZIPPED_BYTES = 32 << 20;
    private static final int THROTTLED = 502;
    private static final Duration DEFAULT_THROTTLE = Duration.ofMinutes(1);
    private static final Pattern SECONDS = Pattern.compile("(\\d{1,9}) seconds");
    private static final Set<String> LIMIT_FIELDS = Set.of("backoff", "quota_remaining", "error_id", "error_message");
    private static final Set<String> FIELDS = Set.of(("items has_more error_id error_message backoff quota_remaining"
                    + " question_id answer_id comment_id post_id title body tags owner display_name link score"
                    + " creation_date last_edit_date answer_count accepted_answer_id is_accepted closed_date"
                    + " closed_reason content_license")
            .split(" ", -1));

    private final UpstreamSession session;
    private final String baseUrl;
    private final String key;
    private final String site;

    StackExchangeApi(UpstreamSession session, String baseUrl, String key, String site) {
        this.session = session;
        this.baseUrl = baseUrl;
        this.key = key;
        this.site = site;
    }

    /** One page of {@code path}, oldest first. An order by votes could change between two pages. */
    CompletableFuture<JsonNode> get(String path, int page) {
        HttpUrl.Builder url = HttpUrl.get(
                        baseUrl + "/2.3" + path + "?filter=withbody&sort=creation&order=asc&pagesize=100")
                .newBuilder()
                .addQueryParameter("page", Integer.toString(page))
                .addQueryParameter("site", site);
        if (!key.isEmpty()) {
            url.addQueryParameter("key", key);
        }
        UpstreamRequest request = UpstreamRequest.get(url.build())
                .trusted()
                .withoutRedirects()
                .budget(BUDGET)
                .holdRule(reply -> waitAfter(parse(reply, LIMIT_FIELDS), reply))
                .operation("api");
        return session.send(request, ApiRequests.TIMEOUT, this::read);
    }

    /** Every error comes as HTTP 400, and only {@code error_id} tells them apart. */
    private JsonNode read(UpstreamResponse reply) {
        JsonNode json = parse(reply, FIELDS);
        if (reply.isSuccess() && json.path("items").isArray()) {
            return json;
        }
        long error = Json.number(json, "error_id");
        if (error == 0) {
            throw reply.status() == 429 || reply.status() >= 500
                    ? reply.failure()
                    : ApiRequests.notJson("Stack Exchange", reply);
        }
        if (error == THROTTLED) {
            throw new FetchException(
                            Reason.HTTP_429, "Stack Exchange's limit for this server is reached. Try again later.")
                    .withRetryAfter(waitAfter(json, reply).orElse(DEFAULT_THROTTLE));
        }
        // The API's own message is not passed on, since it may repeat the key.
        String message = Json.text(json, "error_message");
        if (message.startsWith("No site found")) {
            throw new FetchException(Reason.NOT_FOUND, "Stack Exchange has no site " + site + ". Check the URL.");
        }
        if (error >= 500) {
            throw new FetchException(
                    Reason.SITE_ERROR, "Stack Exchange's API is failing (error " + error + "). Try again later.");
        }
        throw new FetchException(
                Reason.UPSTREAM_REJECTED,
                "Stack Exchange refused the call (error " + error + "). "
                        + (key.isEmpty()
                                ? "Try another source."
                                : "The operator must check StackExchangeEngine.Builder.key."));
    }

    private static Optional<Duration> waitAfter(JsonNode json, UpstreamResponse reply) {
        if (Json.number(json, "error_id") == THROTTLED) {
            Matcher stated = SECONDS.matcher(Json.text(json, "error_message"));
            return Optional.of(stated.find() ? Duration.ofSeconds(Long.parseLong(stated.group(1))) : DEFAULT_THROTTLE);
        }
        Duration wait = Duration.ofSeconds(Json.number(json, "backoff"));
        if (json.path("quota_remaining").longValue(1) <= 0) {
            // The quota is a day's, and the reply does not say when that day ends.
            Instant now = Objects.requireNonNullElseGet(reply.headers().getInstant("Date"), Instant::now);
            Duration untilMidnight =
                    Duration.between(now, now.truncatedTo(ChronoUnit.DAYS).plus(1, ChronoUnit.DAYS));
            wait = Collections.max(List.of(wait, untilMidnight));
        }
        return Optional.of(wait).filter(length -> length.compareTo(Duration.ZERO) > 0);
    }

    /** The API always compresses its replies, and a proxy on the way may have dropped the header that says so. */
    private static JsonNode parse(UpstreamResponse reply, Set<String> fields) {
        byte[] body = reply.bytes();
        if (body.length > 1 && body[0] == 0x1f && body[1] == (byte) 0x8b) {
            try (InputStream unzipped = new GZIPInputStream(reply.body())) {
                body = unzipped.readNBytes(MAX_UNZIPPED_BYTES);
            } catch (IOException broken) {
                return MissingNode.getInstance();
            }
        }
        return Json.read(body, fields, Set.of());
    }
}
