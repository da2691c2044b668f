package io.fetchcache.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.testing.Answer;
import io.fetchcache.testing.Eventually;
import io.fetchcache.testing.Origin;
import io.fetchcache.testing.Ports;
import io.fetchcache.testing.Product;
import io.fetchcache.testing.Replica;
import io.fetchcache.testing.ToolText;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpRequest;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** MCP over HTTP, the loader and REST, in front of the real cache and engines. */
class TransportsIT {
    private static Origin origin;
    private static Replica server;

    private enum Transport {
        REST,
        MCP,
        LOADER
    }

    @BeforeAll
    static void start() {
        origin = Origin.start();
        server = Product.onLoopback().serve();
    }

    @AfterAll
    static void stop() {
        server.close();
        origin.close();
    }

    @Test
    void twoHundredCallersOnThreeTransportsCostOneRequestThoughTheFirstHangsUp() throws Exception {
        Origin.Stall stall = origin.stall("/slow", Answer.text("the slow page"));
        String url = origin.url("/slow");
        List<CompletableFuture<String>> callers;
        try (Socket first = new Socket(InetAddress.getLoopbackAddress(), server.port())) {
            first.getOutputStream()
                    .write(("GET /v1/fetch?url=" + url + " HTTP/1.1\r\nHost: localhost\r\n\r\n").getBytes(UTF_8));
            stall.awaitArrival();
            callers = IntStream.range(0, 200)
                    .mapToObj(i -> read(Transport.values()[i % 3], server, url))
                    .toList();
            Eventually.holds("all are waiting", () -> callersInHand() == 201);
        }
        Eventually.holds("the first is seen to have gone", () -> callersInHand() == 200);

        stall.release();

        assertThat(callers).extracting(CompletableFuture::join).hasSize(200).containsOnly("the slow page");
        assertThat(origin.requests("/slow")).hasSize(1);
    }

    @Test
    void pagingThroughHalfAMillionCharactersCostsOneRequestAndLosesNone() {
        String whole = "🙂 \"東\"\n🙂é🙂.".repeat(50_000);
        String url = origin.serve("/long", Answer.text(whole));
        Pattern marker =
                Pattern.compile("\n\n\\[omnifeed: content truncated .* start_char=(\\d+) .* version=(\\w+) .*]\\z");

        StringBuilder overMcp = new StringBuilder();
        for (Map<String, String> arguments = Map.of("url", url); arguments != null; ) {
            String reply = Mcp.text(server.post("/mcp", Mcp.call(1, arguments)).json());
            Matcher part = marker.matcher(reply);
            arguments = part.find() ? Map.of("url", url, "start_char", part.group(1), "version", part.group(2)) : null;
            overMcp.append(ToolText.content(reply));
        }
        StringBuilder overRest = new StringBuilder();
        for (String start = "0"; !start.isEmpty(); ) {
            Replica.Response part = server.fetch(url, "max_chars=33333", "start_char=" + start);
            start = part.metadata("next_start_char");
            overRest.append(part.text());
        }

        assertThat(whole.codePointCount(0, whole.length())).isEqualTo(500_000);
        assertThat(overMcp).hasToString(whole);
        assertThat(overRest).hasToString(whole);
        assertThat(origin.requests("/long")).hasSize(1);
    }

    @Test
    void theOfficialClientListsAndCallsTheTool() {
        JsonNode seen = Mcp.officialClient(origin.serve("/page", Answer.text("東京 🙂")), List.of(server.url("/mcp")));

        assertThat(seen.path("tools")).hasToString("[\"fetch_url\"]");
        assertThat(Mcp.text(seen)).isEqualTo("東京 🙂");
        assertThat(seen.path("errors")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"2025-11-25", "2026-07-28"})
    void theConformanceSuitePassesWhereItApplies(String protocol, @TempDir Path results) throws IOException {
        Conformance.assertPasses(server.url("/mcp"), protocol, results);
    }

    @Test
    void aBadUrlArgumentOrBodyIsNamedWithoutAStackTrace() {
        String page = origin.url("/unused");
        Map<Replica.Response, String> causes = Map.of(
                server.fetch("ftp://127.0.0.1/file"), "ftp",
                server.fetch(page, "max_chars=lots"), "max_chars",
                server.post("/v1/fetch", "{\"url\":"), "JSON",
                server.post("/mcp", Mcp.call(1, Map.of("url", "ftp://127.0.0.1/file"))), "ftp",
                server.post("/mcp", Mcp.call(1, Map.of("url", page, "start_char", -1))), "start_char",
                server.post("/mcp", "{\"jsonrpc\":"), "JSON",
                server.post("/crawl", "{\"url\":\"" + page + "\"}"), "urls",
                server.post("/crawl?format=yaml", batch(List.of(page))), "format",
                server.post("/crawl", "x".repeat(2_000_000)), "1 MiB");

        causes.forEach(
                (reply, cause) -> assertThat(reply.body()).contains(cause).doesNotContain("Exception", ".java"));
        assertThat(server.log()).doesNotContain(".java:");
    }

    @Test
    void byDefaultNoTransportReachesALoopbackOriginOrAnswersWithoutTheKey() {
        String url = origin.serve("/private", Answer.text("secret"));
        try (Replica guarded = Product.withDefaults()
                .with("OMNIFEED_API_KEY", "a-long-enough-test-key")
                .serve()) {
            assertThat(read(Transport.REST, guarded, url).join()).contains("OMNIFEED_ALLOW_CIDRS");
            assertThat(read(Transport.MCP, guarded, url).join()).contains("OMNIFEED_ALLOW_CIDRS", "[invalid_request]");
            assertThat(guarded.post("/crawl", batch(List.of(url))).body()).isEqualTo("[]");
            HttpRequest.Builder wrongKey =
                    guarded.request("/mcp", Mcp.INITIALIZE).setHeader("Authorization", "Bearer ");
            assertThat(guarded.send(wrongKey).join().status()).isEqualTo(401);
        }
        assertThat(origin.requests("/private")).isEmpty();
    }

    @Test
    void anMcpClientCarriesOnWithAServerThatNeverSawItsHandshake() {
        String url = origin.serve("/restart", Answer.text("after the restart"));
        int port = Ports.free();
        try (Replica before = Product.onLoopback().launch(port)) {
            before.awaitReady();
            assertThat(before.post("/mcp", Mcp.INITIALIZE).status()).isEqualTo(200);
        }
        try (Replica after = Product.onLoopback().launch(port)) {
            after.awaitReady();
            HttpRequest.Builder call = after.request("/mcp", Mcp.call(2, Map.of("url", url)))
                    .header("MCP-Protocol-Version", "2025-06-18")
                    .header("Mcp-Session-Id", "from-before");

            assertThat(Mcp.text(after.send(call).join().json())).isEqualTo("after the restart");
        }
    }

    @Test
    void aBatchKeepsItsGoodPagesAndLogsTheOthers() {
        List<String> good = IntStream.range(0, 16)
                .mapToObj(i -> origin.serve("/good/" + i, Answer.text("page " + i)))
                .toList();
        origin.stall("/stalls", Answer.text("never"));
        List<String> bad = List.of(
                origin.url("/stalls"),
                origin.url("/missing"),
                "http://127.0.0.1:" + Ports.free() + "/refused",
                "not a url");
        try (Replica hasty =
                Product.onLoopback().with("OMNIFEED_PAGE_TIMEOUT", "2s").serve()) {
            // Cached first, because on a loaded machine the short timeout could catch a good page too.
            good.forEach(url -> Eventually.holds(
                    "the page is cached", () -> hasty.fetch(url).status() == 200));

            Replica.Response mixed = hasty.post(
                    "/crawl", batch(Stream.concat(bad.stream(), good.stream()).toList()));
            Replica.Response allBad = hasty.post("/crawl", batch(bad));

            assertThat(List.of(mixed, allBad)).allMatch(reply -> reply.status() == 200);
            assertThat(mixed.json().findValuesAsString("source")).isEqualTo(good);
            assertThat(mixed.json().findValuesAsString("page_content")).allMatch(text -> text.startsWith("page "));
            assertThat(mixed.json().findValues("metadata"))
                    .allSatisfy(metadata -> assertThat(metadata).allMatch(JsonNode::isString));
            assertThat(allBad.body()).isEqualTo("[]");
            Eventually.holds(
                    "each failure is logged",
                    () -> bad.stream().allMatch(url -> hasty.log().contains("Left " + url + " out")));
            assertThat(hasty.log()).contains("\"timeout\"", "\"invalid_request\"");
        }
    }

    @Test
    void aWholeBatchOfLargePagesIsServedInASmallHeap() {
        String paragraph = "<p>" + "The tide rises and falls twice a day. ".repeat(26) + "</p>";
        try (Origin site = Origin.start();
                Replica small = Product.onLoopback()
                        .with("OMNIFEED_PAGE_TIMEOUT", "2m")
                        .withJavaOptions("-Xmx256m", "-XX:+ExitOnOutOfMemoryError")
                        .serve()) {
            site.serveOthers(Answer.html("<article>" + paragraph.repeat(3000)));
            List<String> urls =
                    IntStream.range(0, 20).mapToObj(i -> site.url("/" + i)).toList();

            JsonNode pages = small.post("/crawl", batch(urls)).json();

            assertThat(pages.findValuesAsString("source")).isEqualTo(urls);
            assertThat(pages.findValues("page_content").stream()
                            .map(text -> text.asString().length()))
                    .allMatch(length -> length > 2_900_000);
        }
    }

    private static CompletableFuture<String> read(Transport transport, Replica replica, String url) {
        return switch (transport) {
            case REST ->
                replica.fetchAsync(url).thenApply(reply -> reply.status() == 200 ? reply.text() : reply.body());
            case MCP ->
                replica.send(replica.request("/mcp", Mcp.call(1, Map.of("url", url))))
                        .thenApply(reply -> Mcp.text(reply.json()));
            case LOADER ->
                replica.send(replica.request("/crawl", batch(List.of(url))))
                        .thenApply(reply -> reply.json().at("/0/page_content").asString(""));
        };
    }

    private static String batch(List<String> urls) {
        return JsonMapper.shared().writeValueAsString(Map.of("urls", urls));
    }

    private static double callersInHand() {
        return server.metric("omnifeed_http_in_flight", "server=loader")
                + server.metric("omnifeed_http_in_flight", "server=mcp");
    }
}
