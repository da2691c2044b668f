package io.fetchcache.engine.page;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.fetchcache.engine.core.UpstreamResponse;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import okhttp3.HttpUrl;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Reads crawl4ai's reply to a crawl of one page. */
final class Crawl4aiResult {
    private Crawl4aiResult() {}

    /** @throws FetchException if the server failed, or its browser got no reply from the origin */
    static RenderedPage read(UpstreamResponse reply, HttpUrl page, boolean raw) {
        JsonNode result = onlyResult(reply);
        int first = result.path("status_code").asInt(0);
        int last = result.path("redirected_status_code").asInt(0);
        int status = last > 0 ? last : first >= 400 ? first : 200;
        if (status < 400 && !result.path("success").asBoolean(false)) {
            throw notRendered();
        }
        Map<String, String> headers = new HashMap<>();
        result.path("response_headers")
                .forEachEntry((name, value) -> headers.put(name, value.isString() ? value.asString() : ""));
        return new RenderedPage(
                Objects.requireNonNullElse(HttpUrl.parse(text(result, "redirected_url")), page),
                status,
                headers,
                text(result, "html"),
                Optional.of(markdown(result.path("markdown"), raw)),
                Optional.empty());
    }

    private static JsonNode onlyResult(UpstreamResponse reply) {
        if (!reply.isSuccess()) {
            throw serverFailure(reply.status());
        }
        JsonNode result;
        try {
            result = JsonMapper.shared().readTree(reply.body()).path("results").path(0);
        } catch (JacksonException notJson) {
            result = JsonMapper.shared().missingNode();
        }
        if (!result.isObject()) {
            throw new FetchException(
                    Reason.BAD_RESPONSE,
                    "The renderer's reply holds no result. Ask the operator to check the address in Crawl4ai.builder.");
        }
        return result;
    }

    /** These statuses are the renderer's, so none of them may read as a fact about the page, such as that it is gone. */
    private static FetchException serverFailure(int status) {
        String answered = "The renderer answered " + status;
        return switch (status) {
            case 500 -> notRendered();
            case 504 -> new FetchException(Reason.TIMEOUT, answered + ": the page took too long. Try again later.");
            case 429, 502, 503 ->
                new FetchException(Reason.UPSTREAM_ERROR, answered + ": it is busy. Try again later.");
            case 401, 403 ->
                new FetchException(Reason.ERROR, answered + ". Ask the operator to check Crawl4ai.Builder.token.");
            default ->
                new FetchException(
                        Reason.ERROR, answered + ": it refuses this URL or its settings. Use another source.");
        };
    }

    /** crawl4ai answers a wall, a 429 and an empty page alike, and another load of the browser would not help. */
    private static FetchException notRendered() {
        return new FetchException(
                Reason.THIN_CONTENT,
                "The page needs a browser, and the renderer could not read it either. Use another source.");
    }

    private static String markdown(JsonNode markdown, boolean raw) {
        String fit = text(markdown, "fit_markdown");
        boolean useFit = !raw && !fit.isEmpty() && !fit.startsWith("Error generating fit markdown");
        return useFit ? fit : text(markdown, "raw_markdown");
    }

    private static String text(JsonNode parent, String field) {
        return parent.path(field).isString() ? parent.path(field).asString().strip() : "";
    }
}
