package io.fetchcache.engine.core;

import static io.fetchcache.engine.core.Fetching.TIMEOUT;
import static io.fetchcache.engine.core.Fetching.awaitIdle;
import static io.fetchcache.engine.core.Fetching.failureOf;
import static io.fetchcache.engine.core.Fetching.onLoopback;
import static io.fetchcache.engine.core.Fetching.redirect;
import static io.fetchcache.engine.core.Fetching.text;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.fetchcache.testing.Answer;
import io.fetchcache.testing.Eventually;
import io.fetchcache.testing.FakeTime;
import io.fetchcache.testing.Origin;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import okhttp3.Dns;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FailuresTest {
    private final FakeTime time = new FakeTime();

    @AutoClose
    private final Origin origin = Origin.start();

    @AutoClose
    private final UpstreamClient client = onLoopback().clock(time).timer(time).build();

    @ParameterizedTest
    @CsvSource({
        "401, HTTP_403",
        "403, HTTP_403",
        "404, NOT_FOUND",
        "410, NOT_FOUND",
        "418, UPSTREAM_REJECTED",
        "429, HTTP_429",
        "500, SITE_ERROR",
        "302, ERROR"
    })
    void anyStatusReachesTheReaderWithItsBodyAndItsMeaning(int status, Reason reason) {
        String url = origin.serve("/", Answer.text("why").withStatus(status)) + "?key=secret";

        FetchException failure = client.session("page", TIMEOUT)
                .send(UpstreamRequest.get(url), response -> {
                    assertThat(response.utf8()).isEqualTo("why");
                    return response.failure();
                })
                .join();

        assertThat(failure.reason()).isEqualTo(reason);
        assertThat(failure.upstreamStatus()).hasValue(status);
        assertThat(failure).hasMessageNotContaining("secret");
    }

    @ParameterizedTest
    @CsvSource({
        "'', reset or closed",
        "SSH-2.0\\n, not valid HTTP",
        "HTTP/1.1 200 OK\\nContent-Length: 9\\n\\nhalf, cut short"
    })
    void aBrokenReplyIsNamedAndNotRepeated(String reply, String cause) throws IOException {
        try (RawServer server = RawServer.replying(reply.replace("\\n", "\r\n"))) {
            FetchException failure = failureOf(text(client, server.url("/?key=secret")));

            assertThat(failure).hasMessageContaining(cause).hasMessageNotContaining("secret");
            assertThat(failure.retryable()).isTrue();
            assertThat(server.heads).hasSize(1);
        }
        awaitIdle(client);
    }

    @Test
    void aRefusedConnectionIsNamed() throws IOException {
        try (Socket notListening = new Socket()) {
            notListening.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));

            assertThat(failureOf(text(client, "http://127.0.0.1:" + notListening.getLocalPort())))
                    .hasMessageContaining("refused");
        }
    }

    @Test
    void anUnknownNameIsNamed() {
        Dns nothing = host -> {
            throw new UnknownHostException(host);
        };
        try (UpstreamClient lost = onLoopback().dns(nothing).build()) {
            assertThat(failureOf(text(lost, "http://nowhere.example/")))
                    .hasMessageContainingAll("nowhere.example", "DNS");
        }
    }

    @Test
    void aFailedHandshakeIsNamed() throws IOException {
        try (ServerSocket plain = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            CompletableFuture<String> fetch = text(client, "https://127.0.0.1:" + plain.getLocalPort());
            try (Socket socket = plain.accept()) {
                plain.close();
                RawServer.write(socket, "HTTP/1.1 400 Bad Request\r\n\r\n");

                assertThat(failureOf(fetch)).hasMessageContaining("TLS");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theDeadlineOrLeavingClosesTheConnectionOfAnEndlessBody(boolean leaves) throws Exception {
        CountDownLatch closed = new CountDownLatch(1);
        try (RawServer endless = new RawServer((socket, head) -> {
            RawServer.write(socket, "HTTP/1.1 200 OK\r\n\r\nx");
            socket.getInputStream().readAllBytes();
            closed.countDown();
        })) {
            Origin.Stall firstHop = origin.stall("/", redirect(endless.url("/")));
            CompletableFuture<String> fetch = text(client, origin.url("/"));
            firstHop.awaitArrival();
            time.advance(TIMEOUT.minusSeconds(5));
            firstHop.release();
            Eventually.holds("the body has begun", () -> client.bytesInFlight() == 1);

            if (leaves) {
                fetch.cancel(false);
            } else {
                time.advance(Duration.ofSeconds(5));
                assertThat(failureOf(fetch).reason()).isEqualTo(Reason.TIMEOUT);
            }

            closed.await();
            awaitIdle(client);
        }
    }

    @Test
    void aSessionsCallsShareOneDeadline() {
        UpstreamSession session = client.session("page", TIMEOUT);
        time.advance(TIMEOUT);

        assertThat(failureOf(session.send(UpstreamRequest.get(origin.url("/")), UpstreamResponse::status))
                        .reason())
                .isEqualTo(Reason.TIMEOUT);
        assertThat(origin.requests()).isEmpty();
    }
}
