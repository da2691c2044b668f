package io.fetchcache.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.testing.Answer;
import io.fetchcache.testing.Origin;
import io.fetchcache.testing.Ports;
import io.fetchcache.testing.Product;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** {@code fetchcache mcp}, whose standard output must carry the protocol and nothing else. */
class McpStdioIT {
    /** It names a font that it does not embed and that no machine has, which PDFBox warns of. */
    private static final String PDF = """
            %PDF-1.4
            1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
            2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
            3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>> endobj
            4 0 obj <</Length 61>> stream
            BT /F 12 Tf 50 700 Td (Words in a font that nobody has.) Tj ET
            endstream endobj
            5 0 obj <</Type/Font/Subtype/TrueType/BaseFont/NoSuchFont/Encoding/WinAnsiEncoding>> endobj
            trailer <</Root 1 0 R>>
            %%EOF
            """;

    private final Origin origin = Origin.start();

    @AfterEach
    void stop() {
        origin.close();
    }

    @Test
    void theOfficialClientListsAndCallsTheTool() {
        JsonNode seen = Mcp.officialClient(
                origin.serve("/page", Answer.text("東京 🙂")),
                Product.onLoopback().command("mcp").command());

        assertThat(seen.path("tools")).hasToString("[\"fetch_url\"]");
        assertThat(Mcp.text(seen)).isEqualTo("東京 🙂");
        assertThat(seen.path("errors")).isEmpty();
    }

    @Test
    void outputIsOnlyProtocolInUtf8WhateverIsLoggedAndWhateverThePlatformsEncoding() {
        String pdf = origin.serve("/paper.pdf", Answer.of("application/pdf", PDF.getBytes(UTF_8)));
        String page =
                origin.serve("/東京", Answer.html("<title>Tokyo</title><p>東京 🙂 " + "and some more words. ".repeat(20)));
        ProcessBuilder noisy = Product.onLoopback()
                .with("OMNIFEED_LOG_LEVEL", "debug")
                .with("OMNIFEED_REDIS_URL", "redis://127.0.0.1:" + Ports.free())
                .withJavaOptions("-Dfile.encoding=windows-1252")
                .command("mcp");

        Product.Result run = Product.run(
                noisy,
                lines(Stream.of(
                        Mcp.INITIALIZE,
                        Mcp.call(1, Map.of("url", pdf + "?token=hunter2")),
                        Mcp.call(2, Map.of("url", page)))));

        Map<String, JsonNode> replies = repliesById(run);
        assertThat(replies).containsOnlyKeys("init", "1", "2");
        assertThat(Mcp.text(replies.get("1"))).contains("Words in a font that nobody has.");
        assertThat(Mcp.text(replies.get("2"))).contains("東京 🙂");
        assertThat(run.stderr()).isNotBlank().doesNotContain("hunter2");
    }

    @Test
    void fiftyCallsAnsweredTogetherComeBackWholeAndThenTheProcessExits() {
        CountDownLatch allAsked = new CountDownLatch(50);
        origin.serveOthers(exchange -> {
            allAsked.countDown();
            allAsked.await();
            Answer.text(text(exchange.getRequestURI().getPath())).handle(exchange);
        });

        Product.Result run = Product.run(
                Product.onLoopback()
                        .with("OMNIFEED_PER_DOMAIN_CONCURRENCY", "50")
                        .command("mcp"),
                lines(IntStream.range(0, 50)
                        .mapToObj(id -> Mcp.call(id, Map.of("url", origin.url("/" + id), "max_chars", 100_000)))));

        assertThat(repliesById(run))
                .hasSize(50)
                .allSatisfy((id, reply) -> assertThat(Mcp.text(reply)).isEqualTo(text("/" + id)));
    }

    private static String text(String path) {
        return (path + " 🙂.").repeat(10_000);
    }

    private static byte[] lines(Stream<String> messages) {
        return messages.collect(Collectors.joining("\n", "", "\n")).getBytes(UTF_8);
    }

    /** Fails on a line that is not JSON-RPC, and on an id that comes twice. */
    private static Map<String, JsonNode> repliesById(Product.Result run) {
        assertThat(run.exitCode()).as(run.stderr()).isZero();
        List<JsonNode> replies =
                run.stdout().lines().map(JsonMapper.shared()::readTree).toList();
        assertThat(replies).allMatch(reply -> reply.path("jsonrpc").asString("").equals("2.0"));
        return replies.stream()
                .collect(Collectors.toMap(reply -> reply.path("id").asString(), reply -> reply));
    }
}
