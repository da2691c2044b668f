package io.fetchcache.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.testing.Product;
import io.fetchcache.testing.ToolText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** MCP messages as a client of the earlier protocol versions writes and reads them. */
final class Mcp {
    static final String INITIALIZE = """
            {"jsonrpc":"2.0","id":"init","method":"initialize","params":{"protocolVersion":"2025-06-18",\
            "capabilities":{},"clientInfo":{"name":"fetchcache-tests","version":"1"}}}""";

    private Mcp() {}

    static String call(int id, Map<String, ?> arguments) {
        Map<String, Object> params = Map.of("name", "fetch_url", "arguments", arguments);
        return JsonMapper.shared()
                .writeValueAsString(Map.of("jsonrpc", "2.0", "id", id, "method", "tools/call", "params", params));
    }

    /** The first text block of a call's response, or of anything else with a {@code result}, without its header. */
    static String text(JsonNode response) {
        return ToolText.withoutHeader(response.at("/result/content/0/text").asString(""));
    }

    /** What the official TypeScript client saw of the server at a URL, or of the one that a command starts. */
    static JsonNode officialClient(String page, List<String> server) {
        List<String> command = new ArrayList<>(List.of(
                "node",
                Product.ROOT.resolve("it-tests/src/test/node/mcp-client.js").toString(),
                page));
        command.addAll(server);
        Product.Result run = Product.run(Product.onLoopback().configure(new ProcessBuilder(command)), new byte[0]);
        assertThat(run.exitCode()).as(run.stderr()).isZero();
        return JsonMapper.shared().readTree(run.stdout());
    }
}
