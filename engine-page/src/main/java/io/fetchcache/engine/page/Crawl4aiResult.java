package io.fetchcache.engine.page;

import io.fetchcache.convert.Conversion;
import io.fetchcache.convert.html.HtmlToMarkdown;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Option;
import io.fetchcache.domain.Reason;
import io.fetchcache.engine.core.CachingHeaders;
import io.fetchcache.engine.core.UpstreamResponse;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import org.jsoup.Jsoup;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A rendered page, and where the browser ended up. */
record Crawl4aiResult(Document document, HttpUrl reached) {

    /** @throws FetchException if the server or the page failed, or the page is a wall or is still empty */
    static Crawl4aiResult read(UpstreamResponse reply, FetchRequest claimed, HttpUrl page) {
        JsonNode result = onlyResult(reply);
        HttpUrl reached = Objects.requireNonNullElse(HttpUrl.parse(text(result, "redirected_url")), page);
        int first = result.path("status_code").asInt(0);
        int last = result.path("redirected_status_code").asInt(0);
        int status = last > 0 ? last : first >= 400 ? first : 200;
        org.jsoup.nodes.Document html = Jsoup.parse(text(result, "html"), reached.toString());
        PageSummary summary = PageSummary.of(html);
        Optional<FetchException> wall = status < 400 || BotWallDetector.mayHideWall(status)
                ? BotWallDetector.find(summary, status >= 400)
                : Optional.empty();
        if (wall.isPresent()) {
            throw wall.get();
        }
        // A 404 page with text on it counts as a success there.
        if (status >= 400) {
            throw UpstreamResponse.failure(reached, status);
        }
        if (!result.path("success").asBoolean(false)) {
            throw notRendered();
        }
        String markdown = markdown(result.path("markdown"), claimed.options().isOn(Option.RAW));
        if (ScriptShellDetector.isShell(summary, markdown)) {
            throw new FetchException(
                    Reason.THIN_CONTENT, "The page has no readable content, even in a browser. Use another source.");
        }
        Document document = new ConversionResult.Content(
                        Conversion.markdown(markdown).withProperties(HtmlToMarkdown.properties(html)))
                .toDocument(claimed.url(), reached, status)
                .with(PageEngine.RENDERER, Crawl4ai.NAME);
        // The origin's validators are those of the shell, and say nothing about what its scripts loaded.
        Headers.Builder headers = new Headers.Builder();
        for (String name : List.of("cache-control", "expires", "date", "age", "vary")) {
            String value = text(result.path("response_headers"), name);
            if (!value.isEmpty()) {
                headers.addUnsafeNonAscii(name, value.replace('\n', ','));
            }
        }
        return new Crawl4aiResult(document.withHints(CachingHeaders.read(headers.build(), Instant.now())), reached);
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
                    "The renderer's reply holds no result. Ask the operator to check OMNIFEED_CRAWL4AI_URL.");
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
                new FetchException(Reason.ERROR, answered + ". Ask the operator to check OMNIFEED_CRAWL4AI_TOKEN.");
            default ->
                new FetchException(
                        Reason.ERROR, answered + ": it refuses this URL or its settings. Use another source.");
        };
    }

    private static FetchException notRendered() {
        return new FetchException(
                Reason.UPSTREAM_ERROR,
                "The renderer's browser could not load the page. Try again later, or use another source.");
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
