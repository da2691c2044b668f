package io.fetchcache.adapter.mcp;

import static io.fetchcache.adapter.mcp.Requests.MODERN_META;
import static io.fetchcache.adapter.mcp.Requests.call;
import static io.fetchcache.adapter.mcp.Requests.request;
import static io.fetchcache.testing.FakeCall.json;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.domain.Document;
import io.fetchcache.testing.FakeCall;
import io.fetchcache.transport.Reply;
import io.fetchcache.transport.Route;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class HttpTransportTest {
    private static final String MODERN_CALL =
            request(1, "tools/call", "\"name\":\"fetch_url\",\"arguments\":{\"url\":\"a\"}," + MODERN_META);

    private final CompletableFuture<Document> slow = new CompletableFuture<>();
    private final List<Route> routes = FetchUrlServer.builder(
                    request -> request.url().equals("slow") ? slow : completedFuture(Document.markdown("text")))
            .version("1.2.3")
            .build()
            .routes();

    @ParameterizedTest
    @CsvSource({
        "2024-11-05, 2024-11-05",
        "2025-03-26, 2025-03-26",
        "2025-06-18, 2025-06-18",
        "2025-11-25, 2025-11-25",
        "2099-01-01, 2025-11-25"
    })
    void theHandshakeAgreesOnAVersionAndOpensNoSession(String asked, String agreed) {
        Reply reply = post(
                request(1, "initialize", "\"protocolVersion\":\"" + asked + "\""),
                Map.of("MCP-Protocol-Version", asked));

        assertThat(json(reply).at("/result/protocolVersion").asString()).isEqualTo(agreed);
        assertThat(json(reply).at("/result/serverInfo/version").asString()).isEqualTo("1.2.3");
        assertThat(reply.headers()).containsOnlyKeys("Content-Type");
    }

    @Test
    void anEarlierClientNeedsNoHandshakeAndSeesNoLaterFields() {
        Map<String, String> headers =
                Map.of("MCP-Protocol-Version", "2025-06-18", "Mcp-Session-Id", "from-before-a-restart");

        assertThat(json(post(request(1, "tools/list", ""), headers))
                        .path("result")
                        .propertyNames())
                .containsExactly("tools");
        assertThat(json(post(call(1, "'url':'a'"), headers))
                        .at("/result/content/0/text")
                        .asString())
                .isEqualTo("text");
        assertThat(json(post(request(1, "ping", ""), headers)).path("result")).hasToString("{}");
    }

    @Test
    void aModernClientDiscoversAndCalls() {
        JsonNode discovered = json(post(request(1, "server/discover", MODERN_META), modern("server/discover")));
        JsonNode called = json(post(MODERN_CALL, modern("tools/call"))).path("result");

        assertThat(discovered.at("/result/supportedVersions")).hasToString("[\"2026-07-28\"]");
        assertThat(called.path("resultType").asString()).isEqualTo("complete");
        assertThat(called.at("/content/0/text").asString()).isEqualTo("text");
        assertThat(called.at("/_meta/io.modelcontextprotocol~1serverInfo/name").asString())
                .isEqualTo("fetchcache");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Mcp-Method", "Mcp-Name", "MCP-Protocol-Version"})
    void aModernHeaderMustAgreeWithTheBody(String header) {
        Map<String, String> headers = new HashMap<>(modern("tools/call"));
        headers.put(header, "other");

        Reply reply = post(MODERN_CALL, headers);

        assertThat(reply.status()).isEqualTo(400);
        assertThat(json(reply).at("/error/code").asInt()).isEqualTo(-32020);
        assertThat(json(reply).at("/error/message").asString()).contains(header);
    }

    @Test
    void aModernClientsModelIsToldOfAMissingUrl() {
        JsonNode result = json(post(
                        request(1, "tools/call", "\"name\":\"fetch_url\"," + MODERN_META), modern("tools/call")))
                .path("result");

        assertThat(result.path("isError").asBoolean()).isTrue();
        assertThat(result.at("/content/0/text").asString()).contains("'url' is required");
    }

    @Test
    void anUnknownMethodIs404OnlyForModernClients() {
        Reply earlier = post(request(1, "prompts/list", ""), Map.of());
        Reply modern = post(request(1, "prompts/list", MODERN_META), modern("prompts/list"));

        assertThat(List.of(earlier, modern)).extracting(Reply::status).containsExactly(200, 404);
        assertThat(List.of(earlier, modern))
                .allMatch(reply -> json(reply).at("/error/code").asInt() == -32601);
    }

    @Test
    void anUnknownVersionHeaderIsRefused() {
        assertThat(post(request(1, "tools/list", ""), Map.of("MCP-Protocol-Version", "1999-01-01"))
                        .status())
                .isEqualTo(400);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                                     | -32700
            {"jsonrpc":                                            | -32700
            7                                                      | -32600
            []                                                     | -32600
            {"id":1,"method":"ping"}                               | -32600
            {"jsonrpc":"2.0","id":null,"method":"ping"}            | -32600
            {"jsonrpc":"2.0","id":1,"method":"ping","params":[1]}  | -32600
            """)
    void aBrokenMessageIsRefused(String body, int code) {
        Reply reply = post(body, Map.of());

        assertThat(reply.status()).isEqualTo(400);
        assertThat(json(reply).at("/error/code").asInt()).isEqualTo(code);
    }

    @Test
    void aBatchIsAnsweredInOrderAndNotificationsAreOnlyAccepted() {
        String notification = "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/initialized\"}";

        Reply batch =
                post("[" + call(1, "'url':'a'") + "," + notification + "," + request(2, "ping", "") + "]", Map.of());

        assertThat(json(batch).findValuesAsString("id")).containsExactly("1", "2");
        assertThat(post(notification, Map.of())).isEqualTo(Reply.empty(202));
    }

    @Test
    void thereIsNoStreamToOpenAndNoSessionToEnd() {
        assertThat(FakeCall.withBody("").send("GET", routes).join().status()).isEqualTo(405);
        assertThat(FakeCall.withBody("").send("DELETE", routes).join().status()).isEqualTo(405);
    }

    @Test
    void aCallerWhoHangsUpCancelsTheFetch() {
        FakeCall.withBody(call(1, "'url':'slow'")).send("POST", routes).cancel(false);

        assertThat(slow).isCancelled();
    }

    private static Map<String, String> modern(String method) {
        return Map.of("MCP-Protocol-Version", "2026-07-28", "Mcp-Method", method, "Mcp-Name", "fetch_url");
    }

    private Reply post(String body, Map<String, String> headers) {
        return new FakeCall(Map.of(), headers, body).send("POST", routes).join();
    }
}
