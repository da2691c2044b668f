package io.fetchcache.it;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.testing.Answer;
import io.fetchcache.testing.Eventually;
import io.fetchcache.testing.Origin;
import io.fetchcache.testing.Ports;
import io.fetchcache.testing.Product;
import io.fetchcache.testing.redis.RedisServer;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class CommandLineIT {
    @AutoClose
    private final Origin origin = Origin.start();

    @TempDir
    Path folder;

    @Test
    void everyBadSettingIsNamedAndNoSecretIs() {
        Product.Result result = Product.withDefaults()
                .with("OMNIFEED_CACHE_TTL_PAGES", "soon")
                .with("OMNIFEED_REDIS_URL", "http://me:hunter2@127.0.0.1")
                .run("serve");

        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.stderr().lines()).hasSize(2).allMatch(line -> line.startsWith("config error: OMNIFEED_"));
        assertThat(result.stderr()).contains("\"soon\"").doesNotContain("hunter2");
    }

    @Test
    void theServerWillNotFaceTheNetworkWithoutAKey() {
        Product.Result result = Product.withDefaults()
                .with("OMNIFEED_LISTEN_ADDR", ":" + Ports.free())
                .run("serve");

        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.stderr())
                .startsWith("config error: OMNIFEED_LISTEN_ADDR")
                .contains("OMNIFEED_API_KEY");
    }

    @Test
    void fetchPrintsUtf8WhateverThePlatformsEncoding() {
        String url = origin.serve("/a", Answer.html("<title>T</title><h1>東京 🙂</h1><p>One short sentence.</p>"));

        Product.Result result = Product.onLoopback()
                .withJavaOptions("-Dfile.encoding=windows-1252")
                .run("fetch", url);

        assertThat(result.stderr()).isEmpty();
        assertThat(result.stdout()).contains("# 東京 🙂").endsWith("One short sentence.\n");
        assertThat(result.exitCode()).isZero();
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void fetchLosesNoTextWhenItIsSuspendedInTheMiddleOfAWrite() throws IOException {
        String text = "a line of text\n".repeat(100_000);
        Process fetch = Product.onLoopback()
                .command("fetch", origin.serve("/long", Answer.text(text)))
                .start();
        try (InputStream pipe = fetch.getInputStream()) {
            int first = pipe.read();
            for (String signal : List.of("STOP", "CONT")) {
                Product.run(new ProcessBuilder("sh", "-c", "kill -" + signal + " " + fetch.pid()), new byte[0]);
            }

            assertThat((char) first + new String(pipe.readAllBytes(), UTF_8))
                    .hasSameSizeAs(text)
                    .isEqualTo(text);
        } finally {
            fetch.destroyForcibly();
        }
    }

    @Test
    void aPowerShellListOnOneHostIsFetchedOnceEachAndNeverMeetsOurOwnLimits() throws IOException {
        origin.serveOthers(
                exchange -> Answer.text("at " + exchange.getRequestURI()).handle(exchange));
        String missing = origin.serve("/missing", Answer.status(404));
        String list = IntStream.range(0, 60)
                .mapToObj(i -> origin.url("/p" + i) + "\r\n\r\n " + origin.url("/p" + i) + "?utm_source=x#top\r\n")
                .collect(Collectors.joining("", "\uFEFF", missing + "\r\n"));
        Product paced = Product.onLoopback()
                .with("OMNIFEED_PER_DOMAIN_DELAY", "20ms")
                .with("OMNIFEED_MAX_FETCHES_IN_FLIGHT", "2");

        Product.Result result =
                Product.run(paced.command("fetch", "--output-dir", folder.toString()), list.getBytes(UTF_16LE));

        assertThat(result.stderr()).startsWith("1 of 61 URLs failed:").contains(missing, "[not_found]");
        assertThat(result.exitCode()).isEqualTo(1);
        assertThat(origin.requests()).hasSize(61);
        assertThat(result.stdout().lines()).hasSize(60).allSatisfy(line -> {
            String[] fileAndUrl = line.split("\t", -1);
            assertThat(Path.of(fileAndUrl[0])).hasContent("at " + fileAndUrl[1].replace(origin.url(""), ""));
        });
        assertThat(folder.toFile().list()).hasSize(60);
    }

    @Test
    void doctorFailsWithTheGrantToAddAndPassesOnceItIsThere() {
        origin.serve("/health", Answer.json("{}"));
        origin.serve("/api/v1/access_token", Answer.json("{\"access_token\":\"t\",\"expires_in\":3600}"));
        try (RedisServer redis = RedisServer.start(RedisServer.user("app", "~other:* +get +set"))) {
            Product product = Product.withDefaults()
                    .with("OMNIFEED_LISTEN_ADDR", "127.0.0.1:0")
                    .with("OMNIFEED_REDIS_URL", redis.urlFor("app"))
                    .with("OMNIFEED_REDDIT_CLIENT_ID", "id")
                    .with("OMNIFEED_REDDIT_API_URL", origin.url(""))
                    .with("OMNIFEED_CRAWL4AI_URL", origin.url(""));

            Product.Result refused = product.run("doctor");
            redis.run("ACL", "SETUSER", "app", "~omnifeed:cache:*", "~omnifeed:ratelimit:*");
            Product.Result granted = product.run("doctor");

            assertThat(refused.exitCode()).isEqualTo(1);
            assertThat(refused.stdout())
                    .contains("fail  redis", "~omnifeed:cache:* ~omnifeed:ratelimit:* +get +set", "ok    crawl4ai");
            assertThat(refused.stdout() + refused.stderr()).doesNotContain("app-password");
            assertThat(granted.stdout()).contains("ok    redis", "ok    reddit");
            assertThat(granted.exitCode()).isZero();
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void theLauncherRunsAnUnpackedArchiveThroughALinkAndThenSharesItsClasses() throws IOException {
        Path home = Files.createDirectories(folder.resolve("my tools/lib")).getParent();
        Files.copy(Product.JAR, home.resolve("lib/fetchcache.jar"));
        Files.copy(Product.ROOT.resolve("fetchcache"), home.resolve("fetchcache"), StandardCopyOption.COPY_ATTRIBUTES);
        Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("my tools/fetchcache"));
        Path loaded = folder.resolve("loaded.txt");
        ProcessBuilder launcher = Product.withDefaults()
                .with("JAVA_HOME", System.getProperty("java.home"))
                .with("JAVA_OPTS", "-Xmx64m -Xlog:class+load:file=" + loaded)
                .configure(new ProcessBuilder(link.toString(), "mcp")
                        .directory(home.getRoot().toFile()));
        byte[] request = "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"ping\"}\n".getBytes(UTF_8);

        Product.Result first = Product.run(launcher, request);
        Eventually.holds(
                "the class archive is made",
                () -> List.of(home.resolve("lib").toFile().list()).stream().anyMatch(name -> name.endsWith(".jsa")));
        Product.Result second = Product.run(launcher, request);

        assertThat(List.of(first, second)).allSatisfy(result -> {
            assertThat(result.exitCode()).isZero();
            assertThat(result.stdout().lines()).singleElement().asString().contains("\"result\"");
        });
        assertThat(Files.readString(loaded))
                .contains("source: shared objects file (top)")
                .doesNotContain("com.google.inject.Guice ", "okhttp3.OkHttpClient ");
    }
}
