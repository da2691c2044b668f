package io.fetchcache.bench.hits;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fetchcache.domain.Window;
import io.fetchcache.testing.ToolText;
import java.net.URLEncoder;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;

/** A way to ask for a page over HTTP. */
enum Transport {
    REST("/page_content") {
        @Override
        Request request(Page page) {
            Window window = page.window();
            String cut = window.equals(Window.WHOLE)
                    ? ""
                    : "&start_char=" + window.start() + "&max_chars=" + window.maxChars();
            return new Request("GET", "/v1/fetch?url=" + URLEncoder.encode(page.url(), UTF_8) + cut, Map.of(), "");
        }
    },
    BARE_TEXT("") {
        @Override
        Request request(Page page) {
            return new Request("GET", REST.request(page).target(), Map.of("Accept", "text/markdown"), "");
        }
    },
    LOADER("/0/page_content") {
        @Override
        Request request(Page page) {
            return new Request(
                    "POST",
                    "/crawl",
                    Map.of("Content-Type", "application/json"),
                    "{\"urls\":[\"" + page.url() + "\"]}");
        }
    },
    MCP("/result/content/0/text") {
        @Override
        Request request(Page page) {
            return new Request(
                    "POST",
                    "/mcp",
                    Map.of(
                            "Content-Type", "application/json",
                            "Accept", "application/json, text/event-stream",
                            "MCP-Protocol-Version", "2025-11-25"),
                    "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/call\","
                            + "\"params\":{\"name\":\"fetch_url\",\"arguments\":{\"url\":\"" + page.url()
                            + "\",\"max_chars\":" + Window.MAX_SIZE + "}}}");
        }

        @Override
        String textIn(String reply) {
            return ToolText.withoutHeader(super.textIn(reply));
        }
    };

    record Request(String method, String target, Map<String, String> headers, String body) {}

    private final String pointerToText;

    Transport(String pointerToText) {
        this.pointerToText = pointerToText;
    }

    abstract Request request(Page page);

    String textIn(String reply) {
        return pointerToText.isEmpty()
                ? reply
                : JsonMapper.shared().readTree(reply).at(pointerToText).asString("");
    }
}
