package io.fetchcache.adapter.mcp;

import static io.fetchcache.adapter.mcp.Requests.MODERN_META;
import static io.fetchcache.adapter.mcp.Requests.call;
import static io.fetchcache.adapter.mcp.Requests.request;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchException;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.sdk.testing.junit5.OpenTelemetryExtension;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class StdioTransportTest {
    private final BlockingQueue<CompletableFuture<Document>> fetches = new LinkedBlockingQueue<>();
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final FetchUrlServer server = FetchUrlServer.builder(request -> {
                CompletableFuture<Document> fetch = new CompletableFuture<>();
                fetches.add(fetch);
                return fetch;
            })
            .build();

    @Test
    void callsRunTogetherAndAreAnsweredAfterTheInputHasEnded() throws Exception {
        CompletableFuture<Void> served = serve(IntStream.range(0, 50)
                .mapToObj(id -> call(id, "'url':'a','max_chars':100000"))
                .toArray(String[]::new));
        List<CompletableFuture<Document>> inHand = new ArrayList<>();
        while (inHand.size() < 50) {
            inHand.add(fetches.take());
        }
        assertThat(served).isNotDone();

        IntStream.range(0, 50).parallel().forEach(id -> inHand.get(id).complete(Document.markdown(text(id))));
        served.get();

        assertThat(replies())
                .extracting(reply -> reply.path("id").asInt())
                .hasSize(50)
                .doesNotHaveDuplicates();
        assertThat(replies())
                .allMatch(reply -> reply.at("/result/content/0/text")
                        .asString()
                        .equals(text(reply.path("id").asInt())));
    }

    @Test
    void aCancelledCallStopsItsFetchAndGetsNoReply() throws Exception {
        String cancel = "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/cancelled\",\"params\":{\"requestId\":1}}";

        serve(call(1, "'url':'a'"), cancel, request(2, "ping", "")).get();

        assertThat(fetches.take()).isCancelled();
        assertThat(replies()).extracting(reply -> reply.path("id").asInt()).containsExactly(2);
    }

    @Test
    void aMissingUrlIsAToolErrorOnceTheClientHasAgreedOnALateEnoughVersion() throws Exception {
        serve(
                        request(1, "initialize", "\"protocolVersion\":\"2025-06-18\""), call(2, ""),
                        request(3, "initialize", "\"protocolVersion\":\"2025-11-25\""), call(4, ""))
                .get();

        assertThat(replies().get(1).at("/error/code").asInt()).isEqualTo(-32602);
        assertThat(replies().get(3).at("/result/structuredContent/message").asString())
                .contains("'url' is required");
    }

    @Test
    void aBadLineSpoilsNoOther() throws Exception {
        serve("\uFEFF" + request(1, "initialize", "") + "\r", "", "not json", request(2, "tools/list", MODERN_META))
                .get();

        assertThat(replies()).hasSize(3);
        assertThat(replies().get(0).at("/result/serverInfo/name").asString()).isEqualTo("fetchcache");
        assertThat(replies().get(1).at("/error/code").asInt()).isEqualTo(-32700);
        assertThat(replies().get(2).at("/result/resultType").asString()).isEqualTo("complete");
    }

    @Test
    void aClientThatCanNoLongerBeWrittenToHasItsCallsCancelled() throws Exception {
        OutputStream closed = OutputStream.nullOutputStream();
        closed.close();

        server.serve(lines(call(1, "'url':'a'"), request(2, "ping", "")), closed);

        assertThat(fetches.take()).isCancelled();
    }

    @Test
    void aCallsSpanContinuesTheClientsTraceAndIsCurrentForItsFetch() {
        OpenTelemetryExtension telemetry = OpenTelemetryExtension.create();
        String traceId = "4bf92f3577b34da6a3ce929d0e0e4736";
        List<SpanContext> seenByFetch = new ArrayList<>();
        String traced = request(
                1,
                "tools/call",
                "\"name\":\"fetch_url\",\"arguments\":{\"url\":\"a\"}," + "\"_meta\":{\"traceparent\":\"00-" + traceId
                        + "-00f067aa0ba902b7-01\"}");

        FetchUrlServer.builder(request -> {
                    seenByFetch.add(Span.current().getSpanContext());
                    return CompletableFuture.failedFuture(FetchException.invalidRequest("No."));
                })
                .openTelemetry(telemetry.getOpenTelemetry())
                .build()
                .serve(lines(traced, request(2, "ping", "")), out);

        assertThat(telemetry.getSpans()).singleElement().satisfies(span -> {
            assertThat(span.getTraceId()).isEqualTo(traceId);
            assertThat(span.getStatus().getStatusCode()).isEqualTo(StatusCode.ERROR);
            assertThat(seenByFetch).containsExactly(span.getSpanContext());
        });
    }

    private static String text(int id) {
        return (id + " 東京\n🙂").repeat(10_000);
    }

    private CompletableFuture<Void> serve(String... lines) {
        return CompletableFuture.runAsync(() -> server.serve(lines(lines), out), task -> new Thread(task).start());
    }

    private static InputStream lines(String... lines) {
        return new ByteArrayInputStream(String.join("\n", lines).getBytes(UTF_8));
    }

    private List<JsonNode> replies() {
        return out.toString(UTF_8).lines().map(JsonMapper.shared()::readTree).toList();
    }
}
