package io.fetchcache.adapter.http;

import static io.fetchcache.adapter.http.TestServer.json;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Format;
import io.fetchcache.domain.Metadata;
import io.fetchcache.domain.Option;
import io.fetchcache.domain.Reason;
import io.fetchcache.testing.FakeCall;
import io.fetchcache.transport.Route;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Every reply that these tests get is also checked against {@code /openapi.json}. */
class RestApiTest {
    private static final ScriptedJobs JOBS = new ScriptedJobs();
    private static final String TEXT = "a \"quote\"\n🙂 東京";
    private static TestServer server;
    private static JsonNode openApi;

    @BeforeAll
    static void start() {
        List<Route> routes = RestApi.of(RestApiTest::dispatch, JOBS).routes();
        server = new TestServer(config -> config.registerPlugin(JavalinRoutes.direct(routes)));
        openApi = json(server.get("/openapi.json"));
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    private static CompletableFuture<Document> dispatch(FetchRequest request) {
        String url = request.url();
        if (url.startsWith("fail:")) {
            return failedFuture(new FetchException(Reason.valueOf(url.substring(5)), "Because.")
                    .withUpstreamStatus(418)
                    .withRetryAfter(Duration.ofMillis(8100)));
        }
        Document document = url.endsWith("json") ? Document.of("{}", Format.JSON) : Document.markdown(TEXT);
        return completedFuture((url.startsWith("stale") ? document.with(Metadata.NOTICE, "Stale.") : document)
                .with(Metadata.SOURCE, url)
                .with(Metadata.VERSION, "v1")
                .with("options", request.options().toString()));
    }

    @Test
    void getAndPostGiveTheSameDocument() {
        HttpResponse<String> got = get("/v1/fetch?url=page&format=toon&max_age=");
        HttpResponse<String> posted = call(
                "POST",
                "/v1/fetch",
                "\uFEFF{\"url\":\"page\",\"format\":\"toon\",\"max_age\":null}",
                "Content-Type",
                "application/x-www-form-urlencoded");

        assertThat(json(got).path("page_content").asString()).isEqualTo(TEXT);
        assertThat(json(got).at("/metadata/options").asString()).isEqualTo("{format=toon}");
        assertThat(posted.body()).isEqualTo(got.body());
    }

    @Test
    void aWindowCountsCodePointsAndSaysWhereTheNextStarts() {
        JsonNode window = json(get("/v1/fetch?url=page&start_char=10&max_chars=3"));
        HttpResponse<String> bare = get("/v1/fetch?url=page&start_char=10&max_chars=3", "Accept", "text/markdown");

        assertThat(window.path("page_content").asString()).isEqualTo("🙂 東");
        assertThat(window.at("/metadata/next_start_char").asString()).isEqualTo("13");
        assertThat(bare.body()).isEqualTo("🙂 東");
        assertThat(bare.headers().firstValue("X-Next-Start-Char")).contains("13");
        assertThat(bare.headers().firstValue("X-Version")).contains("v1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            text/markdown                            | text/markdown
            Text/Markdown; charset=utf-8, */*        | text/markdown
            application/json;q=0.5, text/markdown    | text/markdown
            application/json, text/markdown          | application/json
            text/markdown;q=0                        | application/json
            */*                                      | application/json
            """)
    void acceptChoosesBetweenJsonAndBareText(String accept, String type) {
        assertThat(mediaType(get("/v1/fetch?url=page", "Accept", accept))).isEqualTo(type);
    }

    @Test
    void aNoticeGoesAheadOfBareMarkdownAndChangesNothingElse() {
        assertThat(get("/v1/fetch?url=stale", "Accept", "text/markdown").body()).isEqualTo("> Stale.\n\n" + TEXT);
        assertThat(get("/v1/fetch?url=stale.json", "Accept", "text/markdown").body())
                .isEqualTo("{}");
        assertThat(json(get("/v1/fetch?url=stale")).path("page_content").asString())
                .isEqualTo(TEXT);
    }

    @ParameterizedTest
    @CsvSource({
        "INVALID_REQUEST, 400", "BOT_BLOCK, 403", "CAPTCHA, 403", "NOT_FOUND, 404", "CONTENT_CHANGED, 409",
        "THIN_CONTENT, 422", "HTTP_429, 429", "QUOTA_EXHAUSTED, 429", "SITE_ERROR, 502", "TIMEOUT, 504"
    })
    void aFailedFetchIsAProblemWithAFittingStatus(Reason reason, int status) {
        HttpResponse<String> reply = get("/v1/fetch?url=fail:" + reason.name());

        assertThat(reply.statusCode()).isEqualTo(status);
        assertThat(reply.headers().firstValue("Retry-After")).contains("9");
        assertThat(json(reply).path("code").asString()).isEqualTo(reason.code().toString());
        assertThat(json(reply).path("retryable").asBoolean()).isEqualTo(reason.retryable());
        assertThat(json(reply).path("retry_after_s").asInt()).isEqualTo(9);
        assertThat(json(reply).path("upstream_status").asInt()).isEqualTo(418);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GET  | /v1/fetch                        | ''                   | Argument 'url'
            GET  | /v1/fetch?url=a&max_chars=-1     | ''                   | Argument 'max_chars'
            GET  | /v1/fetch?url=http://a/?x=1&p=2  | ''                   | percent-encode
            GET  | /v1/fetch?url=a/?x=1&format=toon    | ''                   | percent-encode
            GET  | /v1/fetch?url=a/?x=1&url=b       | ''                   | percent-encode
            POST | /v1/fetch?no_cache=perhaps       | {"url":"a"}          | Argument 'no_cache'
            POST | /v1/fetch                        | ''                   | JSON object
            POST | /v1/fetch                        | null                 | JSON object
            POST | /v1/fetch                        | ["a"]                | JSON object
            POST | /v1/fetch                        | {"url":"a"} trailing | JSON object
            POST | /v1/jobs                         | {"url":7}            | Argument 'url'
            GET  | /v1/jobs/done?wait=-1            | ''                   | Parameter 'wait'
            """)
    void aBadRequestIsRefusedWithItsCause(String method, String path, String body, String cause) {
        HttpResponse<String> reply = call(method, path, body);

        assertThat(reply.statusCode()).isEqualTo(400);
        assertThat(json(reply).path("detail").asString()).contains(cause);
    }

    @ParameterizedTest
    @CsvSource({
        "format=toon&url=a/?x=1",
        "url=a/?x=1&max_chars=5",
        "url=a/?x%3D1&format=toon",
        "url=a%3Fx%3D1&format=toon"
    })
    void argumentsThatCannotBeThePagesMayGoWithAUrlThatHasAQuery(String query) {
        assertThat(call("GET", "/v1/fetch?" + query, "").statusCode()).isEqualTo(200);
    }

    @Test
    void aSubmitSaysWhereToCollectItsOwnWindow() {
        HttpResponse<String> reply = call("POST", "/v1/jobs", "{\"url\":\"page\",\"raw\":true,\"max_chars\":4}");

        assertThat(reply.statusCode()).isEqualTo(202);
        assertThat(reply.body())
                .isEqualTo("{\"id\":\"done\",\"ticket\":\"mine\",\"state\":\"queued\",\"joined\":true}");
        JsonNode job = json(get(reply.headers().firstValue("Location").orElseThrow()));
        assertThat(job.at("/document/page_content").asString()).isEqualTo("0123");
    }

    @Test
    void aFullQueueIsARetryableRefusal() {
        assertThat(call("POST", "/v1/jobs", "{\"url\":\"full\"}").statusCode()).isEqualTo(429);
    }

    @Test
    void aJobCarriesItsDocumentOrErrorOnceItHasEnded() {
        assertThat(get("/v1/jobs/running").body()).isEqualTo("{\"id\":\"running\",\"state\":\"running\"}");
        assertThat(json(get("/v1/jobs/done")).at("/document/page_content").asString())
                .isEqualTo("0123456789");
        assertThat(json(get("/v1/jobs/failed")).at("/error/code").asString()).isEqualTo("timeout");
    }

    @Test
    void aDroppedResultIsGoneAndAnUnknownJobIsNotFound() {
        assertThat(get("/v1/jobs/gone").statusCode()).isEqualTo(410);
        assertThat(get("/v1/jobs/other?wait=1").statusCode()).isEqualTo(404);
        assertThat(get("/v1/jobs/other").body()).contains("no such job");
    }

    @ParameterizedTest
    @CsvSource({"0.25, PT0.25S", "20, PT20S", "99999999999999999999, PT5M"})
    void aWaitIsInSecondsAndAtMostFiveMinutes(String given, Duration wait) {
        get("/v1/jobs/running?wait=" + given);

        assertThat(JOBS.lastWait).isEqualTo(wait);
    }

    @Test
    void onlyAJobsOwnTicketCanBeWithdrawn() {
        assertThat(call("DELETE", "/v1/jobs/running/tickets/mine", "").statusCode())
                .isEqualTo(204);
        assertThat(call("DELETE", "/v1/jobs/running/tickets/yours", "").body()).contains("no such ticket");
        assertThat(call("DELETE", "/v1/jobs/other/tickets/mine", "").body()).contains("no such job");
    }

    @Test
    void bothDocumentsOfferEveryOption() {
        List<String> offered =
                Option.COMMON.stream().filter(Option::listed).map(Option::name).toList();
        JsonNode tools = json(server.get("/openapi-tools.json"));

        assertThat(openApi.at("/components/schemas/FetchArguments/properties").propertyNames())
                .containsAll(offered);
        for (JsonNode document : List.of(openApi, tools)) {
            assertThat(document.at("/paths/~1v1~1fetch/get/parameters").findValuesAsString("name"))
                    .containsAll(offered)
                    .contains("url", "max_chars", "start_char");
        }
        assertThat(tools.findValuesAsString("operationId")).containsExactly("fetch_url");
        assertThat(tools.toString()).doesNotContain("$ref");
    }

    @Test
    void everyReferenceInTheDocumentResolves() {
        assertThat(openApi.findValuesAsString("$ref"))
                .isNotEmpty()
                .allMatch(ref -> openApi.at(ref.substring(1)).isObject());
    }

    @Test
    void withoutJobsOnlyTheFetchIsMountedAndDescribed() {
        List<Route> routes = RestApi.of(RestApiTest::dispatch).routes();
        List<Route> description = routes.stream()
                .filter(route -> route.path().equals("/openapi.json"))
                .toList();

        assertThat(routes).noneMatch(route -> route.path().startsWith("/v1/jobs"));
        assertThat(FakeCall.json(FakeCall.withBody("").send("GET", description).join())
                        .path("paths")
                        .propertyNames())
                .containsExactly("/v1/fetch");
    }

    private static HttpResponse<String> get(String path, String... headers) {
        return call("GET", path, "", headers);
    }

    private static HttpResponse<String> call(String method, String path, String body, String... headers) {
        HttpResponse<String> reply = server.send(method, path, body, headers);
        String template = openApi.path("paths").propertyNames().stream()
                .filter(known -> reply.uri().getPath().matches(known.replaceAll("\\{\\w+}", "[^/]+")))
                .findFirst()
                .orElseThrow();
        JsonNode responses = openApi.path("paths")
                .path(template)
                .path(method.toLowerCase(Locale.ROOT))
                .path("responses");
        JsonNode listed = responses.path(Integer.toString(reply.statusCode()));
        assertDescribes(listed.isObject() ? listed : responses.required("default"), reply);
        return reply;
    }

    private static void assertDescribes(JsonNode response, HttpResponse<String> reply) {
        JsonNode content = (response.has("$ref")
                        ? openApi.at(response.get("$ref").asString().substring(1))
                        : response)
                .path("content");
        if (reply.body().isEmpty()) {
            assertThat(content).isEmpty();
            return;
        }
        ObjectNode schema = (ObjectNode)
                content.required(mediaType(reply)).required("schema").deepCopy();
        schema.set("components", openApi.get("components"));
        JsonNode body = mediaType(reply).endsWith("json") ? json(reply) : schema.stringNode(reply.body());
        assertThat(SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                        .getSchema(schema)
                        .validate(body))
                .isEmpty();
    }

    private static String mediaType(HttpResponse<String> reply) {
        return reply.headers().firstValue("Content-Type").orElseThrow().replaceAll(";.*", "");
    }
}
