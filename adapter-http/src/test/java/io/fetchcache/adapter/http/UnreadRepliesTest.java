package io.fetchcache.adapter.http;

import static io.fetchcache.adapter.http.TestServer.json;
import static io.fetchcache.adapter.http.TestServer.lastRequest;
import static io.fetchcache.adapter.http.TestServer.rest;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.Text;
import io.fetchcache.testing.Eventually;
import io.fetchcache.transport.JsonOutput;
import io.fetchcache.transport.Reply;
import java.io.IOException;
import java.net.Socket;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class UnreadRepliesTest {
    private static final int MORE_THAN_A_SOCKET_TAKES = 8_000_000;

    private final AtomicLong now = new AtomicLong();
    private final UnreadReplies unread = new UnreadReplies(2500, now::get);
    private final List<String> cutOff = new ArrayList<>();

    @Test
    void aTextCountsOnceAndAnEqualOneCountsAgain() {
        Text text = thousandBytes();
        for (int i = 0; i < 100; i++) {
            assertThat(place("same", text).take()).isTrue();
        }

        assertThat(place("second", thousandBytes()).take()).isTrue();
        assertThat(place("third", thousandBytes()).take()).isFalse();
    }

    @Test
    void aWindowCountsAsItsWholeText() {
        assertThat(place("first", thousandBytes().slice(0, 1)).take()).isTrue();
        assertThat(place("second", thousandBytes().slice(0, 1)).take()).isTrue();
        assertThat(place("third", thousandBytes().slice(0, 1)).take()).isFalse();
    }

    @Test
    void onlyAReaderWhoHasStoppedGivesWay() {
        UnreadReplies.Place reading = place("reading", thousandBytes());
        reading.take();
        place("stopped", thousandBytes()).take();
        now.addAndGet(UnreadReplies.PATIENCE.toNanos());
        reading.markRead();

        assertThat(place("third", thousandBytes()).take()).isTrue();
        assertThat(place("fourth", thousandBytes()).take()).isFalse();
        assertThat(cutOff).containsExactly("stopped");
    }

    @Test
    void aReplyOfAnySizeFitsAloneAndLeavesNothingBehind() {
        UnreadReplies.Place huge = place("huge", Text.of("x".repeat(9000)));
        assertThat(huge.take()).isTrue();
        huge.leave();
        huge.leave();

        assertThat(place("first", thousandBytes()).take()).isTrue();
        assertThat(place("second", thousandBytes()).take()).isTrue();
        assertThat(place("third", thousandBytes()).take()).isFalse();
    }

    @Test
    void aFullServerRefusesAsRetryableAndThenClosesOnTheReaderWhoNeverReads() throws IOException {
        String page = "x".repeat(MORE_THAN_A_SOCKET_TAKES);
        RestApi api = RestApi.of(request -> completedFuture(Document.markdown(page)));
        ReplySender roomForOne = new ReplySender(9L * MORE_THAN_A_SOCKET_TAKES, now::get);
        String path = "/v1/fetch?url=http://pages.invalid/";
        JavalinRoutes routes = JavalinRoutes.direct(api.routes(), status -> {}, roomForOne);
        try (TestServer server = new TestServer(config -> config.registerPlugin(routes))) {
            Socket neverReads = server.open(lastRequest("GET " + path));
            assertThat(new String(neverReads.getInputStream().readNBytes(12), UTF_8))
                    .isEqualTo("HTTP/1.1 200");

            HttpResponse<String> refused = server.get(path, "Accept", "text/markdown");
            assertThat(refused.statusCode()).isEqualTo(429);
            assertThat(json(refused).path("retryable").asBoolean()).isTrue();

            // The server goes on writing until the socket is full, and only from then on has its reader stopped.
            Eventually.holds("a newcomer is served", () -> {
                now.addAndGet(UnreadReplies.PATIENCE.toNanos());
                return server.get(path).statusCode() == 200;
            });
            assertThat(rest(neverReads).length()).isLessThan(page.length());
        }
    }

    private UnreadReplies.Place place(String name, Text text) {
        return unread.placeFor(Reply.json(200, new JsonOutput().string("", text, "")), () -> cutOff.add(name));
    }

    private static Text thousandBytes() {
        return Text.of("x".repeat(1000));
    }
}
