package io.fetchcache.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.testing.Answer;
import io.fetchcache.testing.Origin;
import io.fetchcache.testing.Product;
import io.fetchcache.testing.Replica;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The guard, proxies and limits of the packaged jar. Its names resolve from a file, and only to loopback. */
class UpstreamIT {
    private static final int MIB = 1 << 20;

    @AutoClose
    private static final Origin ORIGIN = Origin.start();

    @AutoClose
    private static final Origin PROXY = Origin.start();

    @AutoClose
    private static Replica server;

    private static String hostsFile;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        hostsFile = "-Djdk.net.hosts.file="
                + Files.writeString(folder.resolve("hosts"), "127.0.0.1 localhost docs.example\n");
        server = Product.onLoopback()
                .withJavaOptions("-Xmx256m", hostsFile)
                .with("http_proxy", PROXY.url(""))
                .with("NO_PROXY", "docs.example")
                .serve();
    }

    @Test
    void byDefaultLoopbackIsRefusedInEverySpellingAndReceivesNothing() {
        ORIGIN.serve("/inside", Answer.text("private"));
        try (Replica guarded = Product.withDefaults().withJavaOptions(hostsFile).serve()) {
            for (String host : List.of("127.0.0.1", "localhost", "0x7f.1", "[::ffff:127.0.0.1]", "docs.example")) {
                Replica.Response refusal = guarded.fetch("http://" + host + ":" + ORIGIN.port() + "/inside");

                assertThat(refusal.errorCode()).as(host).isEqualTo("invalid_request");
                assertThat(refusal.body()).contains("OMNIFEED_ALLOW_CIDRS");
            }
        }
        assertThat(ORIGIN.requests("/inside")).isEmpty();
    }

    @Test
    void theEnvironmentsProxyCarriesAllButTheExemptHosts() {
        PROXY.serve("/page", Answer.text("through the proxy"));
        ORIGIN.serve("/page", Answer.text("direct"));

        assertThat(server.fetch("http://only_the_proxy_knows.example/page").text())
                .isEqualTo("through the proxy");
        assertThat(server.fetch("http://docs.example:" + ORIGIN.port() + "/page")
                        .text())
                .isEqualTo("direct");
    }

    @Test
    void aBodyThatInflatesWithoutEndIsRefusedAtTheLimit() {
        Replica.Response refusal = server.fetch(ORIGIN.serve("/inflating", exchange -> {
            exchange.getResponseHeaders().set("Content-Encoding", "gzip");
            exchange.sendResponseHeaders(200, 0);
            OutputStream gzip = new GZIPOutputStream(exchange.getResponseBody(), true);
            while (!Thread.interrupted()) {
                gzip.write(new byte[MIB]);
                gzip.flush();
            }
        }));

        assertThat(refusal.body()).contains("32 MiB");
        assertThat(refusal.json().path("retryable").asBoolean()).isFalse();
    }

    @Test
    void aBodyThatDripsEndsAtTheDeadline() {
        String url = ORIGIN.serve("/dripping", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            while (true) {
                exchange.getResponseBody().write('x');
                exchange.getResponseBody().flush();
                Thread.sleep(100);
            }
        });

        Product.Result result = Product.onLoopback()
                .withJavaOptions("-Xmx256m")
                .with("OMNIFEED_PAGE_TIMEOUT", "2s")
                .run("fetch", url);

        assertThat(result.exitCode()).isEqualTo(1);
        assertThat(result.stdout()).isEmpty();
        assertThat(result.stderr()).contains("did not finish within 2");
    }
}
