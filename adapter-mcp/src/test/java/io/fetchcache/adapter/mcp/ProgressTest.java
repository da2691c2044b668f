package io.fetchcache.adapter.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.domain.Document;
import io.fetchcache.testing.Eventually;
import io.fetchcache.testing.FakeCall;
import io.fetchcache.testing.FakeTime;
import io.fetchcache.transport.Reply;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class ProgressTest {
    private static final String CALL = Requests.request(
            1, "tools/call", "\"name\":\"fetch_url\",\"arguments\":{\"url\":\"a\"},\"_meta\":{\"progressToken\":7}");

    private final FakeTime time = new FakeTime();
    private final CompletableFuture<Document> fetch = new CompletableFuture<>();
    private final FetchUrlServer server =
            FetchUrlServer.builder(request -> fetch).time(time, time).build();

    @Test
    void overHttpALongCallBecomesAStreamOfEvents() {
        CompletableFuture<Reply> reply = post(CALL);

        time.advance(Progress.INTERVAL);
        time.advance(Progress.INTERVAL);
        fetch.complete(Document.markdown("Tides"));

        Reply first = reply.join();
        Reply second = first.next().join();
        Reply last = second.next().join();
        assertThat(first.headers()).containsEntry("Content-Type", "text/event-stream");
        assertThat(body(first)).contains("notifications/progress", "\"progressToken\":7", "\"progress\":3");
        assertThat(body(second)).contains("\"progress\":6");
        assertThat(body(last)).startsWith("data: {").contains("Tides").endsWith("}\n\n");
        assertThat(last.next()).isNull();
    }

    @Test
    void aQuickCallOrOneWithoutATokenGetsPlainJson() {
        CompletableFuture<Reply> withoutToken = post(Requests.call(1, "'url':'a'"));
        time.advance(Progress.INTERVAL);
        CompletableFuture<Reply> quick = post(CALL);

        fetch.complete(Document.markdown("Tides"));

        assertThat(withoutToken.join().headers()).containsEntry("Content-Type", Reply.JSON);
        assertThat(quick.join().headers()).containsEntry("Content-Type", Reply.JSON);
    }

    @Test
    void hangingUpOnAStreamCancelsTheFetch() {
        CompletableFuture<Reply> reply = post(CALL);
        time.advance(Progress.INTERVAL);

        reply.join().next().cancel(false);

        assertThat(fetch).isCancelled();
    }

    @Test
    void overStdioNotificationsComeBeforeTheResponse() throws Exception {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Thread serving = new Thread(() -> server.serve(new ByteArrayInputStream(CALL.getBytes(UTF_8)), out));
        serving.start();

        Eventually.holds("two notifications are sent", () -> {
            time.advance(Progress.INTERVAL);
            return out.toString(UTF_8).contains("\"progress\":6");
        });
        fetch.complete(Document.markdown("Tides"));
        serving.join();

        assertThat(out.toString(UTF_8).lines().toList()).last().asString().contains("Tides");
    }

    private CompletableFuture<Reply> post(String body) {
        return new FakeCall(Map.of(), Map.of("Accept", "application/json, text/event-stream"), body)
                .send("POST", server.routes());
    }

    private static String body(Reply reply) {
        return reply.body().stream().map(part -> UTF_8.decode(part.duplicate())).collect(Collectors.joining());
    }
}
