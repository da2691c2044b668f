package io.fetchcache.adapter.mcp;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Format;
import io.fetchcache.domain.Metadata;
import io.fetchcache.domain.Option;
import io.fetchcache.domain.Reason;
import io.fetchcache.testing.FakeCall;
import io.fetchcache.transport.Reply;
import io.fetchcache.transport.Route;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.metrics.SdkMeterProvider;
import io.opentelemetry.sdk.metrics.data.MetricData;
import io.opentelemetry.sdk.testing.exporter.InMemoryMetricReader;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class FetchUrlToolTest {
    private static final Pattern MARKER =
            Pattern.compile("\n\n\\[omnifeed: content truncated at (\\d+) of \\d+ characters\\."
                    + " Call fetch_url again with start_char=\\1 to continue\\. Pass version=v1 too\\.]\\z");

    private final List<FetchRequest> requests = new ArrayList<>();
    private final InMemoryMetricReader metrics = InMemoryMetricReader.create();
    private CompletableFuture<Document> fetched = page("text");
    private final List<Route> routes = FetchUrlServer.builder(request -> {
                requests.add(request);
                return fetched;
            })
            .defaultMaxChars(3000)
            .openTelemetry(OpenTelemetrySdk.builder()
                    .setMeterProvider(SdkMeterProvider.builder()
                            .registerMetricReader(metrics)
                            .build())
                    .build())
            .build()
            .routes();

    @Test
    void theSchemaIsFlatAndPlain() {
        JsonNode tool =
                FakeCall.json(post(Requests.request(1, "tools/list", ""))).at("/result/tools/0");
        JsonNode properties = tool.at("/inputSchema/properties");

        assertThat(tool.path("name").asString()).isEqualTo("fetch_url");
        assertThat(tool.path("annotations")).hasToString("{\"readOnlyHint\":true,\"openWorldHint\":true}");
        assertThat(tool.path("_meta").path("anthropic/maxResultSizeChars").asInt())
                .isEqualTo(500_000);
        assertThat(tool.path("inputSchema").propertyNames()).containsExactly("type", "properties", "required");
        assertThat(properties.propertyNames())
                .containsAll(Option.COMMON.stream()
                        .filter(Option::listed)
                        .map(Option::name)
                        .toList());
        assertThat(properties).allSatisfy(property -> {
            assertThat(property.propertyNames()).isSubsetOf("type", "description", "enum");
            assertThat(property.path("type").asString()).isIn("string", "integer", "boolean");
        });
    }

    @Test
    void aResultIsOneTextBlockWithTheMetadataBesideIt() {
        fetched = page("a \"quote\"\n\\ 🙂");

        JsonNode result = call("'url':'a'");

        assertThat(texts(result)).containsExactly("a \"quote\"\n\\ 🙂");
        assertThat(result.path("_meta"))
                .hasToString("{\"content_type\":\"markdown\",\"version\":\"v1\",\"request_id\":\"request-1\"}");
    }

    @Test
    void theTextIsSentAsItIsStored() {
        fetched = page("x".repeat(2000));

        assertThat(post(Requests.call(1, "'url':'a'")).body())
                .filteredOn(ByteBuffer::isReadOnly)
                .containsExactlyElementsOf(fetched.join().text().json());
    }

    @Test
    void argumentsAreReadAsModelsSendThem() {
        call("'url':'a','sort':null,'format':'','raw':'1','max_age':2000.0,'no_cache':'true'");

        assertThat(requests.get(0).options())
                .isEqualTo(EngineOptions.NONE
                        .with(Option.RAW, true)
                        .with(Option.MAX_AGE, 2000)
                        .with(Option.NO_CACHE, true));
    }

    @Test
    void anUnreadableArgumentIsAToolErrorThatNamesIt() {
        JsonNode result = call("'url':'a','max_chars':'lots'");

        assertThat(result.path("isError").asBoolean()).isTrue();
        assertThat(texts(result).get(0)).contains("'max_chars'", "[invalid_request]");
        assertThat(requests).isEmpty();
    }

    @Test
    void aMissingUrlOrUnknownToolIsAProtocolError() {
        for (String request : List.of(Requests.call(1, ""), Requests.request(1, "tools/call", "\"name\":\"other\""))) {
            assertThat(FakeCall.json(post(request)).at("/error/code").asInt()).isEqualTo(-32602);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {7, 200, 1000, 1999})
    void partsStayWithinTheLimitAndJoinToTheWhole(int maxChars) {
        String whole = "🙂\"\né東".repeat(500);
        fetched = page(whole);
        StringBuilder joined = new StringBuilder();
        String start = "0";
        while (start != null) {
            JsonNode result = call("'url':'a','max_chars':" + maxChars + ",'start_char':" + start);
            String text = texts(result).get(0);
            Matcher marker = MARKER.matcher(text);
            start = marker.find() ? marker.group(1) : null;
            String content = marker.replaceFirst("");
            String counted = maxChars < 200 ? content : text;
            assertThat(counted.codePointCount(0, counted.length())).isBetween(1, maxChars);
            assertThat(result.at("/_meta/next_start_char").asString(null)).isEqualTo(start);
            joined.append(content);
        }

        assertThat(joined).hasToString(whole);
    }

    @Test
    void theDefaultLimitCutsOnlyWhatIsLongerThanIt() {
        fetched = page("x".repeat(3000));
        assertThat(texts(call("'url':'a'"))).containsExactly("x".repeat(3000));

        fetched = page("x".repeat(3001));
        assertThat(texts(call("'url':'a','max_chars':0")).get(0))
                .hasSizeBetween(2500, 3000)
                .containsPattern(MARKER);
    }

    @Test
    void anOffsetPastTheEndSaysSo() {
        assertThat(texts(call("'url':'a','start_char':4")))
                .containsExactly("[omnifeed: no content at offset 4 — total 4 characters]");
    }

    @Test
    void aNoticeGoesAheadOfMarkdownAndApartFromJson() {
        fetched = completedFuture(Document.markdown("text").with(Metadata.NOTICE, "Stale."));
        assertThat(texts(call("'url':'a','start_char':1"))).containsExactly("> Stale.\n\next");

        fetched = completedFuture(Document.of("{}", Format.JSON).with(Metadata.NOTICE, "Stale."));
        assertThat(texts(call("'url':'a'"))).containsExactly("{}", "Stale.");
    }

    @Test
    void aFailureIsToldInWordsAndInFields() {
        fetched = failedFuture(new FetchException(Reason.HTTP_429, "Slow down.")
                .withUpstreamStatus(429)
                .withRetryAfter(Duration.ofMillis(8001)));
        String fields =
                "{\"code\":\"rate_limited\",\"retryable\":true,\"upstream_status\":429,\"retry_after_s\":9,\"url\":\"a\",\"message\":\"Slow down.\"}";

        JsonNode result = call("'url':'a'");

        assertThat(result.path("isError").asBoolean()).isTrue();
        assertThat(result.path("structuredContent")).hasToString(fields);
        assertThat(texts(result))
                .containsExactly(
                        "fetch_url failed: http_429 (HTTP 429): Slow down. [rate_limited] Retryable after 9s.", fields);
    }

    @Test
    void callsAreCountedByOutcomeAndKnownClient() {
        assertThat(new FakeCall(Map.of(), Map.of("User-Agent", "Claude-Code/2.1"), Requests.call(1, "'url':'a'"))
                        .send("POST", routes))
                .isDone();
        call("'url':'a','max_age':-1");
        call("");

        Map<String, MetricData> byName =
                metrics.collectAllMetrics().stream().collect(Collectors.toMap(MetricData::getName, data -> data));
        assertThat(byName.get("omnifeed_mcp_tool_calls").getLongSumData().getPoints())
                .extracting(point ->
                        List.copyOf(point.getAttributes().asMap().values()).toString() + point.getValue())
                .containsExactlyInAnyOrder(
                        "[claude-code, ok, fetch_url]1",
                        "[other, error, fetch_url]1",
                        "[other, invalid_params, fetch_url]1");
        assertThat(byName.get("omnifeed_mcp_tool_seconds").getHistogramData().getPoints())
                .hasSize(3)
                .allMatch(point -> point.getBoundaries().size() == 14);
    }

    private static CompletableFuture<Document> page(String text) {
        return completedFuture(Document.markdown(text).with(Metadata.VERSION, "v1"));
    }

    private Reply post(String body) {
        return FakeCall.withBody(body).send("POST", routes).join();
    }

    private JsonNode call(String arguments) {
        return FakeCall.json(post(Requests.call(1, arguments))).path("result");
    }

    private static List<String> texts(JsonNode result) {
        return result.path("content").findValuesAsString("text");
    }
}
