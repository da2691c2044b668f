package io.fetchcache.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.testing.Answer;
import io.fetchcache.testing.Eventually;
import io.fetchcache.testing.Origin;
import io.fetchcache.testing.Ports;
import io.fetchcache.testing.Product;
import io.fetchcache.testing.Replica;
import io.fetchcache.testing.redis.RedisServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConsoleIT {
    private static final String KEY = "console-test-key";
    private static final String ARTICLE = """
            <title>Tides</title><article><h1>Tides</h1>
            <p>Spring tides come twice a month, when the sun and the moon pull along the same line.</p>
            <h2>Neaps</h2>
            <p>Neap tides fall between them, when the two pull at right angles and the range is least.</p></article>
            """;

    @Test
    void aPersonCanUseTheConsoleFromTheKeyboardAfterAFailover() {
        try (Origin origin = Origin.start();
                RedisServer redis = RedisServer.start(RedisServer.user("narrow", "~other:* +get +set"));
                Replica server = Product.onLoopback()
                        .with("OMNIFEED_API_KEY", KEY)
                        .with("OMNIFEED_REDIS_URL", redis.urlFor("narrow"))
                        .serve()) {
            origin.serve("/article", Answer.html(ARTICLE));
            origin.serve("/markup", Answer.text("<img src=x onerror=alert(1)> ![map](/x) [go](javascript:alert(1))"));
            origin.serve("/long", Answer.text("long text ".repeat(7_500) + "the end"));
            origin.serve("/busy", Answer.status(429).withHeader("Retry-After", "600"));

            browse(
                    "console.js",
                    server.url(""),
                    KEY,
                    origin.url(""),
                    "target/console",
                    Long.toString(server.process().pid()));

            assertThat(origin.requests("/article")).hasSize(3);
        }
    }

    @Test
    void behindTheShippedBalancerTheFiguresEqualTheMetrics(@TempDir Path folder) throws IOException {
        List<Replica> replicas = Product.onLoopback()
                .with("OMNIFEED_API_KEY", KEY)
                .with("OMNIFEED_CACHE_TTL_PAGES", "4s")
                .serve(2);
        int port = Ports.free();
        Process nginx = startBalancer(folder, port, replicas);
        try (Replica first = replicas.get(0);
                Replica second = replicas.get(1)) {
            Eventually.holds("nginx listens", () -> Files.exists(folder.resolve("nginx.pid")));

            String pids = first.process().pid() + "," + second.process().pid();
            browse("console-figures.js", "http://127.0.0.1:" + port, KEY, pids, first.url(""), second.url(""));
        } finally {
            nginx.destroy();
        }
    }

    /** Runs deploy/nginx.conf, changed only in its addresses and in where it writes. */
    private static Process startBalancer(Path folder, int port, List<Replica> replicas) throws IOException {
        String temporaryFolders = Stream.of("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
                .map(kind -> kind + "_temp_path " + kind + ";")
                .collect(Collectors.joining(" "));
        String configuration = Files.readString(Product.ROOT.resolve("deploy/nginx.conf"))
                .replace("replica-1:8080", "127.0.0.1:" + replicas.get(0).port())
                .replace("replica-2:8080", "127.0.0.1:" + replicas.get(1).port())
                .replace("listen 8080", "listen 127.0.0.1:" + port)
                .replace("http {", "http { " + temporaryFolders);
        Files.writeString(
                folder.resolve("nginx.conf"), "daemon off; master_process off; pid nginx.pid;\n" + configuration);
        return new ProcessBuilder("nginx", "-e", "stderr", "-p", folder.toString(), "-c", "nginx.conf")
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    private static void browse(String script, String... arguments) {
        ProcessBuilder browser = new ProcessBuilder("node", "src/test/node/" + script)
                .directory(Product.ROOT.resolve("it-tests").toFile());
        browser.command().addAll(List.of(arguments));

        Product.Result result = Product.run(browser, new byte[0]);

        assertThat(result.exitCode()).as(result.stderr()).isZero();
    }
}
