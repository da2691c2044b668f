package io.fetchcache.bench.excerpts;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.adapter.mcp.FetchUrlServer;
import io.fetchcache.domain.Document;
import io.fetchcache.testing.FakeCall;
import io.fetchcache.transport.Reply;
import io.fetchcache.transport.Route;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;

/** Calls {@code fetch_url} in this process, on one document that stands for a cached page. */
final class ToolClient {
    static final String URL = "https://site.test/docs/page.html";

    private volatile Document document = Document.markdown("");
    private final List<Route> routes =
            FetchUrlServer.builder(request -> completedFuture(document)).build().routes();

    void serve(Document next) {
        document = next;
    }

    /** The text that a model would read. */
    String text(Map<String, Object> arguments) {
        return FakeCall.json(call(arguments)).at("/result/content/0/text").asString();
    }

    Reply call(Map<String, Object> arguments) {
        Map<String, Object> all = new HashMap<>(arguments);
        all.putIfAbsent("url", URL);
        Map<String, Object> params = Map.of("name", "fetch_url", "arguments", all);
        String body = JsonMapper.shared()
                .writeValueAsString(Map.of("jsonrpc", "2.0", "id", 1, "method", "tools/call", "params", params));
        return FakeCall.withBody(body).send("POST", routes).join();
    }
}
