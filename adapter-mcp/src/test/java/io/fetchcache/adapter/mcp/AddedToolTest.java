package io.fetchcache.adapter.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchException;
import io.modelcontextprotocol.modern.McpSchema.Tool;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.sdk.testing.junit5.OpenTelemetryExtension;
import io.opentelemetry.sdk.trace.data.SpanData;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class AddedToolTest {
    private static final class Echo implements McpTool {
        @Override
        public Tool definition() {
            return Tool.builder("echo", Map.of("type", "object")).build();
        }

        @Override
        public CompletableFuture<ToolResult> call(Map<String, Object> arguments) {
            if (arguments.isEmpty()) {
                throw FetchException.invalidRequest("Say something.");
            }
            return completedFuture(ToolResult.of("You said " + arguments.get("word")));
        }
    }

    @Test
    void anAddedToolIsListedCalledCountedAndTracedUnderItsOwnName() {
        OpenTelemetryExtension telemetry = OpenTelemetryExtension.create();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        String session = String.join(
                "\n",
                Requests.request(1, "tools/list", ""),
                Requests.request(2, "tools/call", "\"name\":\"echo\",\"arguments\":{\"word\":\"tide\"}"),
                Requests.request(3, "tools/call", "\"name\":\"echo\""),
                Requests.request(4, "tools/call", "\"name\":\"made-up\""));

        FetchUrlServer.builder(request -> completedFuture(Document.markdown("text")))
                .tool(new Echo())
                .openTelemetry(telemetry.getOpenTelemetry())
                .build()
                .serve(new ByteArrayInputStream(session.getBytes(UTF_8)), out);

        List<JsonNode> replies =
                out.toString(UTF_8).lines().map(JsonMapper.shared()::readTree).toList();
        assertThat(replies.get(0).at("/result/tools").findValuesAsString("name"))
                .containsExactly("fetch_url", "echo");
        assertThat(replies.get(1).at("/result/content/0/text").asString()).isEqualTo("You said tide");
        assertThat(replies.get(2).at("/result/content/0/text").asString())
                .startsWith("echo failed: invalid_request: Say something.");
        assertThat(telemetry.getSpans())
                .extracting(SpanData::getName)
                .containsExactly("tools/call echo", "tools/call echo", "tools/call unknown");
        assertThat(telemetry.getMetrics())
                .flatExtracting(metric -> metric.getData().getPoints())
                .extracting(point -> point.getAttributes().get(AttributeKey.stringKey("tool")))
                .containsOnly("echo");
    }
}
