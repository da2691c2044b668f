package io.fetchcache.bench.load;

import io.fetchcache.bench.agents.Article;
import io.fetchcache.bench.agents.Stopwatch;
import io.fetchcache.bench.agents.Transport;
import io.fetchcache.testing.Eventually;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/** Callers who read slowly or never. Their pages are larger than what the kernel would take off the server's hands. */
final class SlowReaders {
    private static final Article SHARED = new Article("shared", 0, 4_000_000);
    private static final Article UNCACHED = new Article("uncached", 0, 8_000_000);
    private static final int NEVER_READ_SHARED = 300;
    private static final int NEVER_READ_DISTINCT = 60;
    private static final int READ_SLOWLY = 20;
    private static final int OVER_THE_ITEM_CAP = 6_000_000;
    private static final Duration PAUSE = Duration.ofMillis(50);
    private static final Duration RETRY_AFTER = Duration.ofSeconds(2);
    private static final int SPARE_THREADS = 16;
    private static final double SPARE_HEAP = 5;

    private final Server server;
    private final Library library;
    private final Findings findings;
    private final List<Reader> stuck = new ArrayList<>();

    private SlowReaders(Server server, Library library, Findings findings) {
        this.server = server;
        this.library = library;
        this.findings = findings;
    }

    static void run(Findings findings) {
        // The large pages stay out of the cache, so that any heap left over at the end is a reader's.
        try (Server server = new Server(Server.PRODUCT
                        .with("OMNIFEED_CACHE_MAX_ITEM_BYTES", "4MiB")
                        .serve());
                Library library = Library.prompt(1)) {
            SlowReaders check = new SlowReaders(server, library, findings);
            try {
                check.run();
            } finally {
                server.requireHealthy(findings);
                check.stuck.forEach(Reader::close);
            }
        }
    }

    private void run() {
        readPromptly("at the start");
        int sockets = server.sockets();
        int threads = server.threads();
        double heap = server.heap();

        neverRead(
                "one cached 4 MB page",
                IntStream.range(0, NEVER_READ_SHARED).mapToObj(i -> SHARED).toList());
        readSlowly();
        neverRead(
                "distinct 6 MB pages",
                IntStream.range(0, NEVER_READ_DISTINCT)
                        .mapToObj(i -> new Article("own" + i, 0, OVER_THE_ITEM_CAP))
                        .toList());
        findings.require(
                server.threads() <= threads + SPARE_THREADS, "threads: %d, then %d", threads, server.threads());
        LockSupport.parkNanos(RETRY_AFTER.toNanos());
        readPromptly("meanwhile");

        Stopwatch clock = new Stopwatch();
        Eventually.holds("the server has closed their sockets", () -> server.sockets() <= sockets);
        double after = server.heap();
        findings.require(
                after <= heap + SPARE_HEAP,
                "the server closed their sockets within %d s; heap: %.0f MB before, %.0f MB after",
                clock.elapsed().toSeconds(),
                heap,
                after);
    }

    private void neverRead(String what, List<Article> articles) {
        Tally statuses = new Tally();
        for (Article article : articles) {
            Reader reader = new Reader(server.replica(), library.url(article));
            stuck.add(reader);
            statuses.add(Integer.toString(reader.awaitStatus()));
        }
        findings.require(
                statuses.count("200") + statuses.count("429") == articles.size(),
                "%d never read %s: statuses %s, heap %.0f MB",
                articles.size(),
                what,
                statuses,
                server.heap());
    }

    private void readSlowly() {
        Tally tally = new Tally();
        Tally.await(IntStream.range(0, READ_SLOWLY)
                .mapToObj(i -> CompletableFuture.supplyAsync(
                        () -> {
                            try (Reader reader = new Reader(server.replica(), library.url(UNCACHED))) {
                                return reader.readAll(PAUSE);
                            }
                        },
                        task -> new Thread(task).start()))
                .map(call -> tally.watch(call, result -> UNCACHED.isIn(result, 0)))
                .toList());
        findings.require(tally.rightOr(), "%d read an uncached 8 MB page at 1.3 MB/s: %s", READ_SLOWLY, tally);
    }

    private void readPromptly(String when) {
        Tally tally = new Tally();
        for (Article article : List.of(SHARED, UNCACHED)) {
            library.ask(server.replica(), Transport.REST, article, tally).join();
        }
        findings.require(tally.rightOr(), "a prompt reader of both pages %s: %s", when, tally);
    }
}
