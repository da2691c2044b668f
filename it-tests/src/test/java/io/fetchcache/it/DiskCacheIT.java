package io.fetchcache.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.testing.Answer;
import io.fetchcache.testing.Eventually;
import io.fetchcache.testing.Origin;
import io.fetchcache.testing.Product;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

/** The cache that {@code fetch} and {@code mcp} keep between runs. */
class DiskCacheIT {
    private static final String MCP_SESSION = """
            {"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25"}}
            {"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"fetch_url","arguments":{"url":"%s"}}}
            """;

    @AutoClose
    private final Origin origin = Origin.start();

    @TempDir
    Path home;

    private Product product() {
        return Product.onLoopback().with("XDG_CACHE_HOME", home.toString());
    }

    @Test
    void processesAtOnceAndLaterCostOneRequestUntilThePageIsPurged() throws InterruptedException {
        // Random, so that it is over 4 MiB also once compressed.
        byte[] noise = new byte[4_500_000];
        new Random(1).nextBytes(noise);
        Origin.Stall slow = origin.stall(
                "/page", Answer.text("Tides\n" + Base64.getMimeEncoder().encodeToString(noise)));
        String url = origin.url("/page");
        List<CompletableFuture<Product.Result>> runs = Stream.generate(() -> CompletableFuture.supplyAsync(
                        () -> product().run("fetch", "--max-chars=200", url), task -> new Thread(task).start()))
                .limit(4)
                .toList();
        slow.awaitArrival();
        slow.release();

        assertThat(runs).allSatisfy(run -> {
            assertThat(run.join().stdout()).startsWith("Tides");
            assertThat(run.join().stderr()).doesNotContain("WARN", "ERROR");
        });
        assertThat(Product.run(
                                product().command("mcp"),
                                MCP_SESSION.formatted(url).getBytes(UTF_8))
                        .stdout())
                .contains("Tides");
        assertThat(origin.requests()).hasSize(1);
        assertThat(product().run("cache").stdout()).hasLineCount(1).contains(" MiB  " + url);

        assertThat(product().run("cache", "purge", url + "?utm_source=x").exitCode())
                .isZero();
        assertThat(product().run("cache", "size").stdout())
                .startsWith("0 pages")
                .contains(home.resolve("fetchcache").toString());
    }

    @Test
    void anExpiredEntryIsRevalidatedByTheNextRunAndADamagedFileIsReplaced() throws IOException {
        String url = origin.serve("/page", Answer.text("Tides").withHeader("ETag", "\"1\""));
        Product brief = product().with("OMNIFEED_CACHE_TTL_PAGES", "1ms");
        Files.writeString(
                Files.createDirectories(home.resolve("fetchcache")).resolve("cache-v1.db"), "damaged".repeat(1000));

        Product.Result first = brief.run("fetch", url);

        assertThat(first.stdout()).startsWith("Tides");
        assertThat(first.stderr()).hasLineCount(1).contains("starts afresh");
        assertThat(brief.run("fetch", "--json", url).stdout()).contains("Tides", "\"revalidated\"");
    }

    @Test
    void aProcessThatIsKilledWhileItWritesLeavesOnlyWholePages(@TempDir Path temp) throws IOException {
        origin.serveOthers(exchange ->
                Answer.text(textOf(exchange.getRequestURI().getPath())).handle(exchange));
        List<String> urls =
                IntStream.range(0, 60).mapToObj(n -> origin.url("/" + n)).toList();
        ProcessBuilder fetch =
                product().withJavaOptions("-Djava.io.tmpdir=" + temp).command("fetch", "--json");
        fetch.command().addAll(urls);
        Process killed = fetch.redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        Eventually.holds("pages are being written", () -> origin.requests().size() >= 30);
        killed.destroyForcibly().onExit().join();
        assertThat(temp).isEmptyDirectory();

        Product.Result result = Product.run(fetch, new byte[0]);

        assertThat(result.stderr()).doesNotContain("cache");
        assertThat(result.stdout()).contains("\"cache\":\"hit\"");
        assertThat(result.stdout().lines().map(JsonMapper.shared()::readTree))
                .hasSameSizeAs(urls)
                .allMatch(page -> page.path("page_content")
                        .asString()
                        .equals(textOf(URI.create(page.at("/metadata/source").asString())
                                .getPath())));
    }

    private static String textOf(String path) {
        byte[] noise = new byte[60_000];
        new Random(path.hashCode()).nextBytes(noise);
        return HexFormat.of().formatHex(noise);
    }

    @Test
    void aDiskThatFillsUpFailsNoFetchAndIsReportedOnce() {
        byte[] noise = new byte[3_000_000];
        new Random(1).nextBytes(noise);
        origin.serveOthers(Answer.text("Tides\n" + Base64.getMimeEncoder().encodeToString(noise)));
        ProcessBuilder fetch =
                product().command("fetch", "--json", "--max-chars=5", origin.url("/1"), origin.url("/2"));
        // No file may grow past 2 MiB, which leaves room for SQLite's own library.
        fetch.command().addAll(0, List.of("sh", "-c", "ulimit -f 4096 && exec \"$@\"", "sh"));

        Product.Result result = Product.run(fetch, new byte[0]);

        assertThat(result.exitCode()).isZero();
        assertThat(result.stdout().lines()).hasSize(2).allMatch(line -> line.contains("Tides"));
        assertThat(result.stderr().lines().filter(line -> line.contains("cache")))
                .singleElement()
                .asString()
                .contains("cannot be used", "memory");
    }
}
