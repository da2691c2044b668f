package io.fetchcache.it;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.testing.Answer;
import io.fetchcache.testing.Eventually;
import io.fetchcache.testing.Origin;
import io.fetchcache.testing.Ports;
import io.fetchcache.testing.Product;
import io.fetchcache.testing.Replica;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import tools.jackson.databind.json.JsonMapper;

/** Two servers: one with a key and a trace collector, and one with no key and its parts on three ports. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ServerIT {
    private static final String KEY = "sesame-key";
    private static final String PING = "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/list\"}";
    private static final Origin ORIGIN = Origin.start();

    @SuppressWarnings("JdkObsolete") // The collector's threads write while a test reads.
    private static final StringBuffer EXPORTED = new StringBuffer();

    private static final int MCP_PORT = Ports.free();
    private static final int METRICS_PORT = Ports.free();

    private static Replica keyed;
    private static Replica keyless;

    @BeforeAll
    static void start() {
        ORIGIN.serve("/v1/traces", exchange -> {
            EXPORTED.append(new String(exchange.getRequestBody().readAllBytes(), ISO_8859_1));
            Answer.status(200).handle(exchange);
        });
        keyed = Product.onLoopback()
                .with("OMNIFEED_API_KEY", KEY)
                .with("OMNIFEED_ALLOWED_ORIGINS", "https://chat.test")
                .with("OMNIFEED_LOG_LEVEL", "debug")
                .with("OMNIFEED_CACHE_TTL", "1h")
                .with("OTEL_EXPORTER_OTLP_ENDPOINT", ORIGIN.url(""))
                .with("OTEL_BSP_SCHEDULE_DELAY", "50")
                .launch(Ports.free());
        keyless = Product.withDefaults()
                .with("OMNIFEED_MCP_LISTEN_ADDR", "127.0.0.1:" + MCP_PORT)
                .with("OMNIFEED_METRICS_ADDR", "127.0.0.1:" + METRICS_PORT)
                .launch(Ports.free());
        keyed.awaitReady();
        keyless.awaitReady();
    }

    @AfterAll
    static void stop() {
        keyed.close();
        keyless.close();
        ORIGIN.close();
    }

    @Test
    void everyRouteButHealthAndMetricsNeedsTheKey() {
        for (String route : List.of(
                "POST /mcp",
                "POST /crawl",
                "GET /v1/fetch",
                "POST /v1/fetch",
                "POST /v1/jobs",
                "GET /v1/jobs/1",
                "DELETE /v1/jobs/1/tickets/1",
                "DELETE /v1/cache",
                "GET /openapi.json")) {
            assertThat(status(keyed.port(), route, "localhost")).as(route).isEqualTo(401);
        }
        for (String path : List.of("/livez", "/readyz", "/healthz", "/health", "/metrics")) {
            assertThat(status(keyed.port(), "GET " + path, "any.test")).as(path).isEqualTo(200);
        }
        assertThat(keyed.post("/mcp", PING).body()).contains("fetch_url");
    }

    @Test
    void byDefaultALoopbackOriginIsRefusedAndReceivesNothing() {
        Replica.Response reply = keyless.fetch(ORIGIN.serve("/private", Answer.text("secret")));

        assertThat(reply.errorCode()).isEqualTo("invalid_request");
        assertThat(reply.body()).contains("OMNIFEED_ALLOW_CIDRS");
        assertThat(ORIGIN.requests("/private")).isEmpty();
    }

    @Test
    void withoutAKeyOtherHostsAndOriginsAreRefused() {
        assertThat(status(keyless.port(), "GET /openapi.json", "localhost")).isEqualTo(200);
        assertThat(status(keyless.port(), "GET /openapi.json", "other.test")).isEqualTo(403);
        assertThat(status(MCP_PORT, "POST /mcp", "other.test")).isEqualTo(403);
        assertThat(status(MCP_PORT, "POST /mcp", "localhost\r\nOrigin: https://other.test"))
                .isEqualTo(403);
    }

    @Test
    void anAllowedOriginPassesThePreflightWithoutTheKey() {
        Replica.Response reply = keyed.send(HttpRequest.newBuilder(URI.create(keyed.url("/v1/fetch")))
                        .method("OPTIONS", HttpRequest.BodyPublishers.noBody())
                        .header("Origin", "https://chat.test")
                        .header("Access-Control-Request-Headers", "authorization"))
                .join();

        assertThat(reply.status()).isEqualTo(204);
        assertThat(reply.http().headers().map())
                .containsEntry("access-control-allow-origin", List.of("https://chat.test"))
                .containsEntry("access-control-allow-headers", List.of("authorization"));
    }

    @Test
    void theAddressSettingsMoveTheirParts() {
        assertThat(status(keyless.port(), "POST /mcp", "localhost")).isEqualTo(404);
        assertThat(status(keyless.port(), "GET /metrics", "localhost")).isEqualTo(404);
        assertThat(status(METRICS_PORT, "GET /metrics", "localhost")).isEqualTo(200);
        assertThat(status(METRICS_PORT, "GET /readyz", "localhost")).isEqualTo(200);
        assertThat(status(METRICS_PORT, "GET /v1/fetch", "localhost")).isEqualTo(404);
    }

    @Test
    void aPurgedPageIsFetchedAgain() {
        String url = ORIGIN.serve("/purged", Answer.text("old"));
        keyed.fetch(url);
        ORIGIN.serve("/purged", Answer.text("new"));

        assertThat(keyed.fetch(url).text()).isEqualTo("old");
        assertThat(keyed.delete("/v1/cache?url=" + url + "?q=x&page=2").body()).contains("percent-encode");
        assertThat(keyed.purge(url).status()).isEqualTo(204);
        assertThat(keyed.fetch(url).text()).isEqualTo("new");
        assertThat(keyed.delete("/v1/cache").errorCode()).isEqualTo("invalid_request");
    }

    @Test
    void metricsHaveOmnifeedsNamesAndAreAllInTheManual() throws IOException {
        String url = ORIGIN.serve("/counted", Answer.text("text"));
        keyed.post("/crawl", "{\"urls\":[\"" + url + "\"]}");
        keyed.post("/crawl", "{\"urls\":[\"" + url + "\"]}");
        keyed.post("/mcp", Mcp.call(1, Map.of("url", url)));

        String metrics = keyed.get("/metrics").body();
        List<String> names = metrics.lines()
                .filter(line -> line.startsWith("# TYPE "))
                .map(line -> line.split(" ", -1)[2])
                .toList();
        assertThat(names)
                .contains(
                        "omnifeed_requests_total",
                        "omnifeed_request_seconds",
                        "omnifeed_response_chars",
                        "omnifeed_upstream_seconds",
                        "omnifeed_cache_requests_total",
                        "omnifeed_cache_backend",
                        "omnifeed_cache_bytes",
                        "omnifeed_http_requests_total",
                        "omnifeed_http_request_seconds",
                        "omnifeed_http_in_flight",
                        "omnifeed_mcp_tool_calls_total",
                        "omnifeed_mcp_tool_seconds",
                        "omnifeed_build_info");
        assertThat(Files.readString(Product.ROOT.resolve("docs/observability.md")))
                .contains(names.stream()
                        .filter(name -> !name.startsWith("jvm_"))
                        .map(name -> "`" + name + "`")
                        .toList());
        assertThat(metrics).doesNotContain("otel_scope");
        assertThat(keyed.metric("omnifeed_requests_total", "tenant=self", "cache=hit", "status=ok"))
                .isEqualTo(1);
        assertThat(keyed.metric("omnifeed_http_requests_total", "server=loader", "route=/crawl", "code=200"))
                .isEqualTo(2);
    }

    @Test
    void requestsThatReachNoRouteAreCountedAsOther() {
        keyed.get("/nowhere");
        keyed.get("/crawl");

        for (String code : List.of("code=404", "code=405")) {
            assertThat(keyed.metric("omnifeed_http_requests_total", "server=loader", "route=other", code))
                    .isEqualTo(1);
        }
    }

    @Test
    void spansContinueTheCallersTraceAndNoTelemetryHoldsASecret() {
        String traceId = "4bf92f3577b34da6a3ce929d0e0e4736";
        String url = ORIGIN.serve("/traced", Answer.text("text")) + "?token=swordfish";
        keyed.fetch(url.replace("//", "//me:hunter2@").replace("traced", "missing"));
        keyed.send(keyed.request("/v1/fetch?url=" + URLEncoder.encode(url, ISO_8859_1))
                        .header("traceparent", "00-" + traceId + "-00f067aa0ba902b7-01"))
                .join();

        String traceIdBytes = new String(HexFormat.of().parseHex(traceId), ISO_8859_1);
        Eventually.holds(
                "the request, cache and upstream spans arrive in the caller's trace",
                () -> EXPORTED.toString().split(Pattern.quote(traceIdBytes), -1).length > 3);
        assertThat(EXPORTED.toString()).contains("GET /v1/fetch", "fetchcache");
        assertThat(EXPORTED + keyed.log() + keyed.get("/metrics").body()).doesNotContain(KEY, "swordfish", "hunter2");
    }

    @Test
    void theLogIsJsonAndWarnsOfAnUnknownSetting() {
        assertThat(keyed.log()
                        .lines()
                        .map(line ->
                                JsonMapper.shared().readTree(line).path("msg").asString()))
                .anyMatch(message -> message.startsWith("OMNIFEED_CACHE_TTL is not a setting"));
    }

    @Test
    void aFailedFetchIsLoggedWithItsUrlCauseAndRequestId() {
        String url = ORIGIN.serve("/image", Answer.of("image/png", new byte[] {-119, 'P', 'N', 'G', 0, 0}));
        for (String path : List.of("/v1/fetch", "/v1/jobs", "/mcp")) {
            Map<String, String> arguments = Map.of("url", url + "?token=swordfish");
            String body = path.equals("/mcp")
                    ? Mcp.call(1, arguments)
                    : JsonMapper.shared().writeValueAsString(arguments);
            keyed.send(keyed.request(path, body).header("X-Request-Id", "via" + path))
                    .join();

            Eventually.holds(
                    "the failure through " + path + " is logged",
                    () -> keyed.log()
                            .lines()
                            .anyMatch(line -> Stream.of(
                                            url + "?token=*", "image/png", "\"unsupported_type\"", "via" + path)
                                    .allMatch(line::contains)));
        }
    }

    @Test
    void theDoctorTellsATakenPortFromARunningServer() {
        Product.Result taken = Product.withDefaults()
                .with("OMNIFEED_LISTEN_ADDR", "127.0.0.1:" + ORIGIN.port())
                .run("doctor");
        Product.Result running = Product.withDefaults()
                .with("OMNIFEED_LISTEN_ADDR", "127.0.0.1:" + keyless.port())
                .run("doctor");

        assertThat(List.of(taken.exitCode(), running.exitCode())).containsExactly(1, 0);
        assertThat(taken.stdout()).contains("fail  port", "OMNIFEED_LISTEN_ADDR");
        assertThat(running.stdout()).contains("warn  port", "a running fetchcache");
    }

    @Test
    void aPortInUseIsNamed() {
        Product.Result result = Product.withDefaults()
                .with("OMNIFEED_LISTEN_ADDR", "127.0.0.1:" + ORIGIN.port())
                .run("serve");

        assertThat(result.exitCode()).isEqualTo(1);
        assertThat(result.stderr())
                .contains("Cannot listen on 127.0.0.1:" + ORIGIN.port(), "OMNIFEED_LISTEN_ADDR")
                .doesNotContain("Exception");
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void onSigtermReadinessDropsAndTheRequestsInHandFinish() {
        String text = "line\n".repeat(100_000);
        Origin.Stall stall = ORIGIN.stall("/slow", Answer.text(text));
        List<CompletableFuture<Replica.Response>> inHand = IntStream.range(0, 40)
                .mapToObj(i -> keyed.fetchAsync(ORIGIN.url("/slow?n=" + i % 4)))
                .toList();
        Eventually.holds("all are in hand", () -> keyed.metric("omnifeed_http_in_flight", "server=loader") == 40);

        keyed.process().destroy();
        Eventually.holds("readiness drops", () -> keyed.get("/readyz").status() == 503);
        stall.release();

        assertThat(inHand).allMatch(reply -> reply.join().text().equals(text));
        assertThat(keyed.terminate()).isEqualTo(143);
        assertThat(keyed.log()).doesNotContain("Cutting off", "\"ERROR\"");
    }

    /** By a plain socket, because Java's client does not let a test choose the Host header. */
    private static int status(int port, String methodAndPath, String host) {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.getOutputStream()
                    .write((methodAndPath + " HTTP/1.1\r\nHost: " + host + "\r\n\r\n").getBytes(ISO_8859_1));
            return Integer.parseInt(new String(socket.getInputStream().readNBytes(12), ISO_8859_1).substring(9));
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }
}
