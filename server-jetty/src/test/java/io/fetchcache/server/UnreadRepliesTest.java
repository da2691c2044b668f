package io.fetchcache.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.domain.Text;
import io.fetchcache.support.MemoryBudget;
import io.fetchcache.testing.FakeTime;
import io.fetchcache.transport.JsonOutput;
import io.fetchcache.transport.Reply;
import io.fetchcache.transport.Route;
import java.io.IOException;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class UnreadRepliesTest {
    private static final int MORE_THAN_A_SOCKET_TAKES = 8_000_000;

    /** Three quarters of it hold two pages. */
    private final MemoryBudget memory = new MemoryBudget(340_000);

    private final FakeTime time = new FakeTime();
    private final UnreadReplies unread = new UnreadReplies(memory, time);

    @Test
    void aTextCountsOnceAndAnEqualOneCountsAgain() {
        Text text = page();
        for (int i = 0; i < 100; i++) {
            assertThat(admit(text, new FakeReader())).isTrue();
        }

        assertThat(admit(page(), new FakeReader())).isTrue();
        assertThat(admit(page(), new FakeReader())).isFalse();
    }

    @Test
    void aWindowCountsAsItsWholeText() {
        assertThat(admit(page().slice(0, 1), new FakeReader())).isTrue();
        assertThat(admit(page().slice(0, 1), new FakeReader())).isTrue();
        assertThat(admit(page().slice(0, 1), new FakeReader())).isFalse();
    }

    @Test
    void onlyAReaderWhoHasStoppedIsDisconnected() {
        FakeReader reading = new FakeReader();
        FakeReader stopped = new FakeReader();
        admit(page(), reading);
        admit(page(), stopped);
        stopped.idleNanos = UnreadReplies.STALL_TIMEOUT.toNanos();

        assertThat(admit(page(), new FakeReader())).isTrue();
        assertThat(admit(page(), new FakeReader())).isFalse();
        assertThat(List.of(reading.disconnected, stopped.disconnected)).containsExactly(false, true);
    }

    @Test
    void aReplyOfAnySizeFitsAloneAndLeavesNothingBehind() {
        FakeReader reader = new FakeReader();
        assertThat(admit(Text.of("x".repeat(900_000)), reader)).isTrue();
        reader.ended().complete(null);

        assertThat(memory.used()).isZero();
    }

    @Test
    void aStalledReaderIsDisconnectedOnlyOnceWorkWaitsForItsMemory() {
        FakeReader stopped = new FakeReader();
        admit(page(), stopped);
        stopped.idleNanos = UnreadReplies.STALL_TIMEOUT.toNanos();
        time.advance(UnreadReplies.STALL_TIMEOUT);
        assertThat(stopped.disconnected).isFalse();

        CompletableFuture<?> work = memory.reserve(memory.maxReservation());
        assertThat(work).isNotDone();
        time.advance(UnreadReplies.STALL_TIMEOUT);

        assertThat(stopped.disconnected).isTrue();
        assertThat(work).isDone();
    }

    @Test
    void aFullServerCountsItsRefusalOnce() throws IOException {
        Route large =
                new Route("GET", "/", call -> completedFuture(reply(Text.of("x".repeat(MORE_THAN_A_SOCKET_TAKES)))));
        try (TestServer server = new TestServer(TestServer.OPEN, 2L * MORE_THAN_A_SOCKET_TAKES, large);
                Socket neverReads = server.open("GET /")) {
            assertThat(new String(neverReads.getInputStream().readNBytes(12), UTF_8))
                    .isEqualTo("HTTP/1.1 200");

            assertThat(server.send("GET /")).startsWith("HTTP/1.1 429");
            assertThat(server.counted()).containsExactlyInAnyOrder("/ 200 x1", "/ 429 x1");
        }
    }

    private boolean admit(Text text, FakeReader reader) {
        return unread.admit(reply(text), reader);
    }

    private static Reply reply(Text text) {
        return Reply.json(200, new JsonOutput().string("", text, ""));
    }

    private static Text page() {
        return Text.of("x".repeat(100_000));
    }

    private static final class FakeReader implements UnreadReplies.Reader {
        private final CompletableFuture<Void> ended = new CompletableFuture<>();
        long idleNanos;
        boolean disconnected;

        @Override
        public void markActive() {
            idleNanos = 0;
        }

        @Override
        public long idleNanos() {
            return idleNanos;
        }

        @Override
        public void disconnect() {
            disconnected = true;
        }

        @Override
        public CompletableFuture<Void> ended() {
            return ended;
        }
    }
}
