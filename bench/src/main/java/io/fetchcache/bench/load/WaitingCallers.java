package io.fetchcache.bench.load;

import io.fetchcache.bench.agents.Article;
import io.fetchcache.bench.agents.Transport;
import io.fetchcache.testing.Eventually;
import io.fetchcache.testing.Product;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;

/** Thousands of callers wait on origins that do not answer, while hits are timed. Then the origins answer. */
final class WaitingCallers {
    private static final int FIRST_CALLERS = 1000;
    private static final int CALLERS = 5000;
    private static final int SPARE_THREADS = 16;
    private static final int TIMED_RUNS = 5;
    private static final Pattern P99 = Pattern.compile("99% +([\\d.]+)(us|ms|s)");

    /** By default fewer fetches than this may wait, and not for as long as the timing takes. */
    private static final Product PATIENT =
            Server.PRODUCT.with("OMNIFEED_MAX_FETCHES_IN_FLIGHT", "8192").with("OMNIFEED_PAGE_TIMEOUT", "2m");

    private WaitingCallers() {}

    static void onDistinctUrls(Findings findings) {
        run(CALLERS, 100, findings);
    }

    static void onSharedUrls(Findings findings) {
        run(10, 5, findings);
    }

    private static void run(int urls, int hosts, Findings findings) {
        try (Server server = new Server(PATIENT.serve());
                Library prompt = Library.prompt(1);
                Library slow = Library.stalled(hosts)) {
            Article hot = new Article("hot", 0, 16_000);
            for (Transport transport : Transport.values()) {
                prompt.ask(server.replica(), transport, hot, new Tally()).join();
            }
            String hit = server.replica().url("/v1/fetch?url=" + prompt.url(hot));
            p99(hit, 8);
            double idle = medianP99(hit);
            int idleThreads = server.threads();

            Tally tally = new Tally();
            List<CompletableFuture<Void>> calls = new ArrayList<>();
            List<Integer> threads = new ArrayList<>();
            for (int level : List.of(FIRST_CALLERS, CALLERS)) {
                for (int i = calls.size(); i < level; i++) {
                    Article article = new Article("slow" + i % urls, 0, 2000);
                    calls.add(slow.ask(server.replica(), Transport.inTurn(i), article, tally));
                }
                Eventually.holds(level + " callers wait", () -> server.callersWaiting() >= level);
                threads.add(server.threads());
            }
            double heap = server.heap();
            // The callers' code is still being compiled, as the hits' was before the first timing.
            p99(hit, 4);
            double loaded = medianP99(hit);
            findings.require(
                    loaded <= 3 * idle && server.callersWaiting() >= CALLERS,
                    "hit p99: %.2f ms idle, %.2f ms with %d callers waiting on %d URLs",
                    idle,
                    loaded,
                    server.callersWaiting(),
                    urls);
            findings.require(
                    threads.get(1) <= threads.get(0) + SPARE_THREADS,
                    "threads: %d idle, %d with %d callers, %d with %d",
                    idleThreads,
                    threads.get(0),
                    FIRST_CALLERS,
                    threads.get(1),
                    CALLERS);
            findings.note("heap while they wait: %.0f MB", heap);

            slow.release();
            Tally.await(calls);
            findings.require(
                    tally.rightOr() && slow.requests() == urls, "%s, from %d origin requests", tally, slow.requests());
            server.requireHealthy(findings);
        }
    }

    private static double medianP99(String url) {
        return DoubleStream.generate(() -> p99(url, 1))
                .limit(TIMED_RUNS)
                .sorted()
                .toArray()[TIMED_RUNS / 2];
    }

    /** In milliseconds, over eight busy connections. */
    private static double p99(String url, int seconds) {
        String report = Product.run(
                        new ProcessBuilder("wrk", "-t1", "-c8", "-d" + seconds, "--latency", url), new byte[0])
                .stdout();
        Matcher p99 = P99.matcher(report);
        if (!p99.find() || report.contains("Non-2xx") || report.contains("Socket errors")) {
            throw new AssertionError("hits failed:\n" + report);
        }
        double unit = p99.group(2).equals("us") ? 0.001 : p99.group(2).equals("ms") ? 1 : 1000;
        return Double.parseDouble(p99.group(1)) * unit;
    }
}
