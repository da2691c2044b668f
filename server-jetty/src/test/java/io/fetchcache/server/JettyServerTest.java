package io.fetchcache.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.testing.Eventually;
import io.fetchcache.transport.Reply;
import io.fetchcache.transport.Route;
import java.io.IOException;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class JettyServerTest {
    private static final int CALLERS = 400;

    @Test
    void aBurstOfCallersStartsNoThreadAndThoseWhoLeaveAreCounted() throws IOException, InterruptedException {
        CountDownLatch arrived = new CountDownLatch(CALLERS);
        Route waits = new Route("GET", "/wait", call -> {
            arrived.countDown();
            return new CompletableFuture<Reply>();
        });
        try (TestServer server = new TestServer(TestServer.OPEN, 1 << 28, waits)) {
            List<Socket> callers = new ArrayList<>();
            for (int i = 0; i < CALLERS; i++) {
                callers.add(server.open("GET /wait"));
            }
            arrived.await();

            assertThat(Thread.getAllStackTraces().keySet())
                    .filteredOn(thread -> thread.getName().startsWith("fetchcache-http"))
                    .hasSize(JettyServer.THREADS);

            for (Socket caller : callers) {
                caller.close();
            }
            Eventually.holds("all have left", () -> server.counted().equals(List.of("/wait 499 x" + CALLERS)));
        }
    }

    @Test
    void aLargeUploadWaitsBehindAStalledOneAndASmallOneDoesNot() throws IOException {
        Route echo = new Route(
                "POST", "/echo", call -> completedFuture(Reply.of(200, "text/plain", "" + call.body().length)));
        try (TestServer server = new TestServer(TestServer.OPEN, 16 * 30_000, echo);
                Socket stalled = server.open("POST /echo", "Content-Length", "30000");
                Socket waiting = server.open("POST /echo", "Content-Length", "29000")) {
            stalled.getOutputStream().write(new byte[29_999]);
            Eventually.holds("the first upload has its memory", () -> server.memory.used() == 30_000);
            waiting.getOutputStream().write(new byte[29_000]);

            assertThat(server.send("POST /echo", "Content-Length", "0")).startsWith("HTTP/1.1 200");
            assertThat(waiting.getInputStream().available()).isZero();

            stalled.getOutputStream().write(0);

            assertThat(new String(waiting.getInputStream().readAllBytes(), UTF_8))
                    .endsWith("29000");
            Eventually.holds("the memory is free", () -> server.memory.used() == 0);
        }
    }

    @Test
    void eachRefusalIsCountedOnce() throws IOException {
        Route echo = new Route("POST", "/echo", call -> completedFuture(Reply.empty(204)));
        try (TestServer server = new TestServer(TestServer.OPEN, 1 << 28, echo)) {
            server.send("GET /nowhere");
            server.send("GET /echo");
            server.send("GET /%zz");
            server.send("POST /echo", "Content-Length", "2000000");

            assertThat(server.counted())
                    .containsExactlyInAnyOrder("other 404 x1", "other 405 x1", "other 400 x1", "/echo 413 x1");
        }
    }
}
