package io.fetchcache.adapter.http;

import static io.fetchcache.adapter.http.TestServer.json;
import static io.fetchcache.adapter.http.TestServer.lastRequest;
import static io.fetchcache.adapter.http.TestServer.request;
import static io.fetchcache.adapter.http.TestServer.rest;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.transport.Call;
import io.fetchcache.transport.Problems;
import io.fetchcache.transport.Reply;
import io.fetchcache.transport.Route;
import java.io.IOException;
import java.net.Socket;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What both ways of mounting routes promise. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class BindingContract {
    static final int THREADS = 12;

    /** Several send buffers long, and different at every offset. */
    static final String LARGE =
            IntStream.range(0, 1_200_000).mapToObj(Integer::toString).collect(Collectors.joining(","));

    private static final ByteBuffer LARGE_BYTES = UTF_8.encode(LARGE);

    /** The futures of the callers who wait at {@code /wait}. */
    final BlockingQueue<CompletableFuture<Reply>> waiting = new LinkedBlockingQueue<>();

    TestServer server;

    abstract JavalinRoutes plugin(List<Route> routes);

    @BeforeAll
    void start() {
        List<Route> routes = List.of(
                new Route("GET", "/query", call -> completedFuture(text(new TreeMap<>(call.query()).toString()))),
                new Route("GET", "/items/{id}", call -> completedFuture(text(call.pathParameter("id")))),
                new Route("POST", "/echo", call -> completedFuture(text(new String(call.body(), UTF_8)))),
                new Route(
                        "GET",
                        "/large",
                        call -> completedFuture(Reply.of(
                                200,
                                "text/plain",
                                List.of(UTF_8.encode("<"), UTF_8.encode(""), LARGE_BYTES, UTF_8.encode(">"))))),
                new Route("GET", "/throws", call -> {
                    throw new IllegalStateException("secret");
                }),
                new Route("GET", "/wait", call -> {
                    CompletableFuture<Reply> reply = new CompletableFuture<>();
                    waiting.add(reply);
                    return reply;
                }));
        server = new TestServer(config -> {
            config.jetty.threadPool = new QueuedThreadPool(THREADS);
            config.http.maxRequestSize = 2L * Call.MAX_BODY_BYTES;
            config.routes.before(context -> context.header("X-Before", "ran"));
            config.routes.get("/own", context -> context.result("the application's"));
            config.registerPlugin(plugin(routes));
        });
    }

    @AfterEach
    void restoreIdleTimeout() {
        server.setIdleTimeout(Duration.ofSeconds(60));
    }

    @AfterAll
    void stop() {
        server.close();
    }

    @Test
    void anEndpointSeesDecodedParameters() {
        assertThat(server.get("/query?a=%E6%9D%B1+x&a=second&b").body()).isEqualTo("{a=東 x, b=}");
        assertThat(server.get("/items/a%20b/").body()).isEqualTo("a b");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a=100%", "a=%zz", "a=%E9"})
    void aMalformedQueryIsRefusedWithAdvice(String query) throws IOException {
        assertThat(rest(server.open(lastRequest("GET /query?" + query))))
                .startsWith("HTTP/1.1 400")
                .contains("%25");
    }

    @Test
    void aReplyOfManyPartsArrivesWholeEachTime() {
        assertThat(server.get("/large").body()).isEqualTo("<" + LARGE + ">");
        assertThat(server.get("/large").body()).isEqualTo("<" + LARGE + ">");
    }

    @Test
    void aBodyMayBeExactlyAsLargeAsTheLimit() {
        String largest = LARGE.substring(0, Call.MAX_BODY_BYTES);

        assertThat(server.send("POST", "/echo", largest).body()).isEqualTo(largest);
    }

    @Test
    void aBodyOfUndeclaredLengthIsRefusedOnceItPassesTheLimit() throws IOException {
        int size = Call.MAX_BODY_BYTES + 1;
        String body = Integer.toHexString(size) + "\r\n" + "x".repeat(size) + "\r\n0\r\n\r\n";

        assertThat(rest(server.open(lastRequest("POST /echo", "Transfer-Encoding: chunked") + body)))
                .startsWith("HTTP/1.1 413")
                .contains(Problems.CONTENT_TYPE, "1 MiB");
    }

    @Test
    void anUnforeseenExceptionPointsToTheLogAndShowsNothingElse() {
        HttpResponse<String> reply = server.get("/throws", "X-Request-Id", "abc-1");

        assertThat(reply.statusCode()).isEqualTo(500);
        assertThat(json(reply).path("code").asString()).isEqualTo("internal_error");
        assertThat(reply.body()).contains("abc-1").doesNotContain("secret", "IllegalStateException");
    }

    @Test
    void aPlainRequestIdIsEchoedAndAnyOtherIsReplaced() {
        assertThat(requestId("X-Request-Id", "trace:1/a_b")).isEqualTo("trace:1/a_b");
        assertThat(requestId("X-Request-Id", "<b>\"x\"</b>")).matches("[0-9a-f]{16}");
        assertThat(requestId("X-Request-Id", "x".repeat(129))).matches("[0-9a-f]{16}");
        assertThat(requestId()).isNotEqualTo(requestId());
    }

    @Test
    void theApplicationsOwnHandlersStillWork() {
        assertThat(server.get("/own").body()).isEqualTo("the application's");
    }

    @Test
    void moreCallersCanWaitThanThereAreThreads() throws Exception {
        List<Socket> callers = new ArrayList<>();
        List<CompletableFuture<Reply>> replies = new ArrayList<>();
        for (int i = 0; i < 4 * THREADS; i++) {
            callers.add(server.open(lastRequest("GET /wait")));
            replies.add(waiting.take());
        }

        for (int i = 0; i < callers.size(); i++) {
            replies.get(i).complete(text("reply " + i));
            assertThat(rest(callers.get(i))).startsWith("HTTP/1.1 200").endsWith("reply " + i);
        }
    }

    @Test
    void aWaitOutlastsTheIdleTimeout() throws Exception {
        server.setIdleTimeout(Duration.ofMillis(400));
        Socket caller = server.open(lastRequest("GET /wait"));
        CompletableFuture<Reply> reply = waiting.take();
        // Connections that send nothing are the clock: each ends when the timeout has passed once more.
        assertThat(rest(server.open(""))).isEmpty();
        assertThat(rest(server.open(""))).isEmpty();

        reply.complete(text("late"));

        assertThat(rest(caller)).startsWith("HTTP/1.1 200").endsWith("late");
    }

    @Test
    void aRequestSentWhileAnotherWaitsIsAnsweredInItsTurn() throws Exception {
        Socket caller = server.open(request("GET /wait"));
        CompletableFuture<Reply> reply = waiting.take();
        assertThat(server.get("/query").statusCode()).isEqualTo(200);
        caller.getOutputStream().write(lastRequest("GET /items/second").getBytes(UTF_8));
        assertThat(server.get("/query").statusCode()).isEqualTo(200);

        reply.complete(text("first"));

        assertThat(rest(caller)).contains("firstHTTP/1.1 200").endsWith("second");
    }

    @Test
    void theBodiesOfAStreamedReplyArriveInOrder() throws Exception {
        CompletableFuture<HttpResponse<String>> got = CompletableFuture.supplyAsync(() -> server.get("/wait"));
        CompletableFuture<Reply> second = new CompletableFuture<>();
        waiting.take().complete(text("a").followedBy(second));
        second.complete(text(LARGE).followedBy(completedFuture(text(""))));

        assertThat(got.join().body()).isEqualTo("a" + LARGE);
    }

    static Reply text(String body) {
        return Reply.of(200, "text/plain; charset=utf-8", body);
    }

    private String requestId(String... headers) {
        return server.get("/query", headers)
                .headers()
                .firstValue("X-Request-Id")
                .orElseThrow();
    }
}
