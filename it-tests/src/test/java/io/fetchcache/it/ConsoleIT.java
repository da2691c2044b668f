package io.fetchcache.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.testing.Answer;
import io.fetchcache.testing.Origin;
import io.fetchcache.testing.Product;
import io.fetchcache.testing.Replica;
import io.fetchcache.testing.redis.RedisServer;
import org.junit.jupiter.api.Test;

class ConsoleIT {
    private static final String KEY = "console-test-key";
    private static final String ARTICLE = """
            <title>Tides</title><article><h1>Tides</h1>
            <p>Spring tides come twice a month, when the sun and the moon pull along the same line.</p>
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
            origin.serve("/markup", Answer.text("<img src=x onerror=alert(1)>"));
            origin.serve("/long", Answer.text("long text ".repeat(15_000) + "the end"));
            origin.serve("/busy", Answer.status(429).withHeader("Retry-After", "600"));
            ProcessBuilder browser = new ProcessBuilder(
                            "node", "src/test/node/console.js", server.url(""), KEY, origin.url(""), "target/console")
                    .directory(Product.ROOT.resolve("it-tests").toFile());

            Product.Result result = Product.run(browser, new byte[0]);

            assertThat(result.exitCode()).as(result.stderr()).isZero();
            assertThat(origin.requests("/article")).hasSize(3);
        }
    }
}
