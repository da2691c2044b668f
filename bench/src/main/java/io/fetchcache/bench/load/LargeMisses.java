package io.fetchcache.bench.load;

import io.fetchcache.bench.agents.Article;
import io.fetchcache.bench.agents.Article.Script;
import io.fetchcache.bench.agents.Result;
import io.fetchcache.bench.agents.Stopwatch;
import io.fetchcache.bench.agents.Transport;
import io.fetchcache.testing.Eventually;
import io.fetchcache.testing.redis.RedisServer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Bursts of requests for distinct large pages, which together are several times the heap. */
record LargeMisses(Server server, Library library, Findings findings) {
    private static final int CALLERS = 200;
    private static final int HOSTS = 50;
    private static final int LARGE = 10_000_000;
    private static final int UNDER_THE_ITEM_CAP = 3_500_000;
    private static final int FILLER = 1_000_000;
    private static final int FILLERS = 80;
    private static final int BATCHES = 20;
    private static final int BATCH = 29;

    static void inMemory(Findings findings) {
        try (Server server = new Server(Server.PRODUCT.serve());
                Library library = Library.prompt(HOSTS)) {
            new LargeMisses(server, library, findings).emptyThenFull();
        }
    }

    static void withRedis(Findings findings) {
        try (RedisServer redis = RedisServer.start();
                Server server = new Server(
                        Server.PRODUCT.with("OMNIFEED_REDIS_URL", redis.url()).serve());
                Library library = Library.prompt(HOSTS)) {
            LargeMisses check = new LargeMisses(server, library, findings);
            check.coldHits();
            check.emptyThenFull();
        }
    }

    private void emptyThenFull() {
        burst("10 MB, ASCII", articles("a", CALLERS, LARGE, Script.ASCII));
        burst("10 MB, not ASCII", articles("b", CALLERS, LARGE, Script.WIDE));
        oneByOne("to fill the cache", articles("c", FILLERS, FILLER, Script.ASCII));
        burst("10 MB, ASCII", articles("d", CALLERS, LARGE, Script.ASCII));
        burst("10 MB, not ASCII", articles("e", CALLERS, LARGE, Script.WIDE));
        burst("3.5 MB, not ASCII", articles("f", CALLERS, UNDER_THE_ITEM_CAP, Script.WIDE));
        burst("1 MB, not ASCII", articles("g", CALLERS, FILLER, Script.WIDE));
        batches();
        oneByOne("of 10 MB afterwards", articles("h", 1, LARGE, Script.ASCII));
        oneByOne("of 10 MB, not ASCII", articles("i", 1, LARGE, Script.WIDE));
        findings.note("heap afterwards: %.0f MB, of which %.0f MB are cached", server.heap(), server.cached());
        server.requireHealthy(findings);
    }

    /** Redis holds far more than the heap does, and gives it back faster than any origin. */
    private void coldHits() {
        List<Article> stored = articles("r", 60, LARGE, Script.ASCII);
        oneByOne("to fill Redis", stored);
        int requests = library.requests();
        burst("10 MB, from Redis", stored);
        findings.note("%d of them went to the origin", library.requests() - requests);
    }

    private void burst(String what, List<Article> articles) {
        double cached = server.cached();
        Tally tally = new Tally();
        Stopwatch clock = new Stopwatch();
        Tally.await(articles.stream().map(article -> ask(article, tally)).toList());
        findings.require(
                tally.count(Tally.RIGHT) + tally.count(Tally.REFUSED) == articles.size(),
                "%d at once of %s, with %.0f MB cached: %s in %.1f s",
                articles.size(),
                what,
                cached,
                tally,
                clock.elapsed().toMillis() / 1000.0);
        requireRunning();
    }

    private void requireRunning() {
        if (!server.replica().process().isAlive()) {
            throw new AssertionError("the server exited: " + server.errorsLogged());
        }
    }

    /** A batch keeps the pages that have arrived for as long as it waits for its slowest. */
    private void batches() {
        Tally tally = new Tally();
        try (Library slow = Library.stalled(1)) {
            String last = slow.url(new Article("last", 0, 1000));
            List<CompletableFuture<Void>> calls = new ArrayList<>();
            for (int batch = 0; batch < BATCHES; batch++) {
                List<Article> pages = articles("batch" + batch + "x", BATCH, FILLER / 2, Script.ASCII);
                int requests = library.requests();
                calls.add(load(pages, last, tally));
                Eventually.holds("batch " + batch + " is under way", () -> {
                    requireRunning();
                    return library.requests() >= requests + BATCH;
                });
            }
            slow.release();
            Tally.await(calls);
        }
        findings.require(
                tally.rightOr(Tally.REFUSED),
                "%d batches of %d pages of 0.5 MB, all waiting for one more: %s",
                BATCHES,
                BATCH,
                tally);
    }

    private CompletableFuture<Void> load(List<Article> pages, String last, Tally tally) {
        List<String> urls =
                Stream.concat(pages.stream().map(library::url), Stream.of(last)).toList();
        return Transport.load(server.replica(), urls).thenAccept(results -> {
            for (int i = 0; i < pages.size(); i++) {
                Article page = pages.get(i);
                Result result = results.get(i);
                tally.add(result.retryable() ? Tally.REFUSED : page.isIn(result, 0) ? Tally.RIGHT : "wrong text");
            }
        });
    }

    private void oneByOne(String why, List<Article> articles) {
        Tally tally = new Tally();
        articles.forEach(article -> ask(article, tally).join());
        findings.require(tally.rightOr(), "%d one by one %s: %s", articles.size(), why, tally);
    }

    private CompletableFuture<Void> ask(Article article, Tally tally) {
        return library.ask(server.replica(), Transport.REST, article, tally);
    }

    private static List<Article> articles(String series, int count, int size, Script script) {
        return IntStream.range(0, count)
                .mapToObj(i -> new Article(series + i, 0, size, script))
                .toList();
    }
}
