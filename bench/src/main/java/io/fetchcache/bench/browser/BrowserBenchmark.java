package io.fetchcache.bench.browser;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fetchcache.engine.browser.BrowserFinder;
import io.fetchcache.testing.Answer;
import io.fetchcache.testing.Origin;
import io.fetchcache.testing.Product;
import io.fetchcache.testing.Replica;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

/** Times a warm render of a small app through the server, in turns with launching the browser for the same page. */
public final class BrowserBenchmark {
    private static final int WARM_UPS = 3;
    private static final int ROUNDS = 11;
    /** Each side starts on a quiet machine, so neither pays for what the other left running. */
    private static final Duration PAUSE = Duration.ofSeconds(1);

    private BrowserBenchmark() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Path program =
                BrowserFinder.find(Objects.toString(System.getenv("PATH"), "")).orElseThrow();
        try (Origin origin = Origin.start();
                Replica server = Product.onLoopback()
                        .with("OMNIFEED_BROWSER", "auto")
                        .with("OMNIFEED_BROWSER_SANDBOX", "false")
                        .serve()) {
            origin.serve(
                    "/app.js",
                    Answer.of(
                            "text/javascript",
                            "root.innerHTML = '<p>Spring tides come twice a month.</p>'.repeat(50)".getBytes(UTF_8)));
            String url =
                    origin.serve("/", Answer.html("<!doctype html><div id=root></div><script src=/app.js></script>"));
            ProcessBuilder launch = new ProcessBuilder(
                    program.toString(),
                    "--headless",
                    "--no-sandbox",
                    "--disable-gpu",
                    "--disable-background-networking",
                    "--disable-component-update",
                    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                    "--dump-dom",
                    url);
            List<Double> ours = new ArrayList<>();
            List<Double> launched = new ArrayList<>();
            for (int round = 0; round < WARM_UPS + ROUNDS; round++) {
                ours.add(millis(() -> server.fetch(url, "no_cache=true").text()));
                launched.add(millis(() -> Product.run(launch, new byte[0]).stdout()));
            }
            System.out.printf(
                    "warm render %.0f ms, launch with --dump-dom %.0f ms, ratio %.2f%n",
                    median(ours), median(launched), median(ours) / median(launched));
        }
    }

    private static double millis(Supplier<String> render) throws InterruptedException {
        Thread.sleep(PAUSE.toMillis());
        long start = System.nanoTime();
        if (!render.get().contains("Spring tides")) {
            throw new IllegalStateException("The page was not rendered.");
        }
        return (System.nanoTime() - start) / 1e6;
    }

    private static double median(List<Double> all) {
        return all.stream().skip(WARM_UPS).sorted().toList().get(ROUNDS / 2);
    }
}
