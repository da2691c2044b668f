package io.fetchcache.adapter.http;

import static io.fetchcache.adapter.http.TestServer.json;
import static io.fetchcache.adapter.http.TestServer.lastRequest;
import static io.fetchcache.adapter.http.TestServer.request;
import static io.fetchcache.adapter.http.TestServer.rest;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fetchcache.testing.Eventually;
import io.fetchcache.transport.Problems;
import io.fetchcache.transport.Reply;
import io.fetchcache.transport.Route;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.eclipse.jetty.server.handler.GracefulHandler;
import org.eclipse.jetty.util.thread.Invocable.InvocationType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DirectBindingTest extends BindingContract {
    private static final int MORE_THAN_THE_SEND_BUFFERS = 33;

    @Override
    JavalinRoutes plugin(List<Route> routes) {
        return JavalinRoutes.direct(routes);
    }

    @Test
    void routesSkipTheServletLayerAndOtherPathsDoNot() {
        assertThat(server.get("/query").headers().firstValue("X-Before")).isEmpty();
        assertThat(server.get("/own").headers().firstValue("X-Before")).contains("ran");
    }

    @Test
    void jettyNeedsNoHandOffAndTheApplicationsWrappersStillApply() {
        GracefulHandler graceful = new GracefulHandler();
        try (TestServer own = new TestServer(config -> {
            config.jetty.modifyServer(jetty -> jetty.insertHandler(graceful));
            config.registerPlugin(plugin(List.of(new Route("GET", "/a", call -> completedFuture(text("a"))))));
        })) {
            assertThat(own.jetty().getInvocationType()).isEqualTo(InvocationType.NON_BLOCKING);
            assertThat(own.get("/a").body()).isEqualTo("a");

            graceful.shutdown().join();

            assertThat(json(own.get("/a")).path("code").asString()).isEqualTo("unavailable");
        }
    }

    @Test
    void unknownPathsAndMethodsGetProblems() {
        HttpResponse<String> missing = server.get("/nowhere");
        HttpResponse<String> refused = server.send("PUT", "/items/1", "");

        assertThat(missing.statusCode()).isEqualTo(404);
        assertThat(json(missing).path("code").asString()).isEqualTo("not_found");
        assertThat(refused.statusCode()).isEqualTo(405);
        assertThat(refused.headers().firstValue("Allow")).contains("GET");
        assertThat(refused.headers().firstValue("Content-Type")).contains(Problems.CONTENT_TYPE);
    }

    @Test
    void headIsAnsweredAsGetWithoutTheBody() throws IOException {
        assertThat(rest(server.open(lastRequest("HEAD /large"))))
                .contains("Content-Length: " + (LARGE.length() + 2))
                .endsWith("\r\n\r\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "nonsense\r\n\r\n",
                "GET /%zz HTTP/1.1\r\nHost: a\r\n\r\n",
                "GET /query HTTP/1.1\r\nbad header\r\n\r\n"
            })
    void brokenHttpGetsAProblem(String text) throws IOException {
        assertThat(rest(server.open(text)))
                .startsWith("HTTP/1.1 400")
                .contains(Problems.CONTENT_TYPE, "X-Request-Id")
                .doesNotContain("Exception");
    }

    @Test
    void aLongUrlIsReadAndOnePastTheLimitIsRefused() throws IOException {
        assertThat(server.get("/query?a=" + "x".repeat(60_000)).body()).hasSize(60_004);
        assertThat(rest(server.open(lastRequest("GET /query?a=" + "x".repeat(66_000)))))
                .startsWith("HTTP/1.1 414")
                .contains("64 KiB");
    }

    @Test
    void aDeclaredLengthOverTheLimitIsRefusedBeforeTheBodyIsSent() throws IOException {
        assertThat(rest(server.open(lastRequest("POST /echo", "Content-Length: 1048577"))))
                .startsWith("HTTP/1.1 413");
        assertThat(rest(server.open(request("POST /echo", "Content-Length: 1048577", "Expect: 100-continue"))))
                .startsWith("HTTP/1.1 413")
                .doesNotContain("Continue");
    }

    @Test
    void aClientThatSendsAllOfAnOversizeBodyStillReadsTheRefusal() {
        for (int i = 0; i < 10; i++) {
            assertThat(server.send("POST", "/echo", LARGE.substring(0, 3_000_000))
                            .statusCode())
                    .isEqualTo(413);
        }
    }

    @Test
    void aBodyThatStopsArrivingTimesOut() throws IOException {
        server.setIdleTimeout(Duration.ofMillis(400));

        assertThat(rest(server.open(request("POST /echo", "Content-Length: 10") + "half")))
                .startsWith("HTTP/1.1 408");
    }

    @Test
    void readersWhoDoNotReadHoldNoThreadAndStarveNobodyOfBuffers() throws IOException {
        List<Socket> readers = new ArrayList<>();
        for (int i = 0; i < MORE_THAN_THE_SEND_BUFFERS + THREADS; i++) {
            readers.add(server.open(lastRequest("GET /large")));
        }
        Eventually.holds("every reply has begun", () -> readers.stream().allMatch(DirectBindingTest::hasReply));

        assertThat(server.get("/large").body()).isEqualTo("<" + LARGE + ">");
        assertThat(rest(readers.get(0))).endsWith("\r\n<" + LARGE + ">");
        for (Socket reader : readers) {
            reader.close();
        }
    }

    @Test
    void hangingUpCancelsTheEndpointsFuture() throws Exception {
        Socket caller = server.open(request("GET /wait"));
        CompletableFuture<Reply> reply = waiting.take();

        caller.close();

        Eventually.holds("the future is cancelled", reply::isCancelled);
    }

    @Test
    void aStreamBeginsAtOnceAndHangingUpCancelsItsRest() throws Exception {
        Socket caller = server.open(request("GET /wait"));
        CompletableFuture<Reply> rest = new CompletableFuture<>();
        waiting.take().complete(text("begun\n").followedBy(rest));
        BufferedReader lines = new BufferedReader(new InputStreamReader(caller.getInputStream(), UTF_8));
        assertThat(lines.lines().anyMatch("begun"::equals)).isTrue();

        caller.close();

        Eventually.holds("the rest is cancelled", rest::isCancelled);
    }

    @Test
    void aConnectionServesOneWaitAfterAnother() throws Exception {
        try (Socket caller = server.open("")) {
            BufferedReader lines = new BufferedReader(new InputStreamReader(caller.getInputStream(), UTF_8));
            for (int i = 0; i < 300; i++) {
                caller.getOutputStream().write(request("GET /wait").getBytes(UTF_8));
                waiting.take().complete(text("reply " + i + "\n"));
                assertThat(lines.lines()
                                .filter(line -> line.startsWith("reply"))
                                .findFirst())
                        .contains("reply " + i);
            }
        }
    }

    @Test
    void twoRoutesCannotShareAMethodAndPath() {
        Route route = new Route("GET", "/a", call -> completedFuture(Reply.empty(204)));

        assertThatThrownBy(() -> JavalinRoutes.direct(List.of(route, route))).hasMessageContaining("GET /a");
    }

    private static boolean hasReply(Socket socket) {
        try {
            return socket.getInputStream().available() > 0;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
