package io.fetchcache.bench.tasks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fetchcache.bench.Corpus;
import io.fetchcache.bench.Samples;
import io.fetchcache.testing.Answer;
import io.fetchcache.testing.Origin;
import io.fetchcache.testing.Product;
import io.fetchcache.testing.Replica;
import io.fetchcache.testing.redis.RedisServer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/** Times what is not a hot hit, one request at a time and as its caller sees it. */
public final class TaskBenchmark {
    private static final int ARTICLES = 30;
    private static final int FEWEST_RUNS = 3;
    private static final int MOST_RUNS = 2000;
    private static final Duration WARM_UP = Duration.ofSeconds(2);
    private static final Duration TIME_FOR_A_TASK = Duration.ofSeconds(1);

    private final Product product = Product.onLoopback();
    private final Corpus corpus;
    private final Origin origin;
    private final Pattern wanted;
    private final List<String> articles;
    private int misses;

    private TaskBenchmark(Corpus corpus, Origin origin, Pattern wanted) {
        this.corpus = corpus;
        this.origin = origin;
        this.wanted = wanted;
        articles = IntStream.range(0, ARTICLES)
                .mapToObj(page -> origin.serve("/articles/" + page, Answer.html(corpus.html(page))))
                .toList();
    }

    public static void main(String[] arguments) throws IOException {
        if (arguments.length < 1 || arguments.length > 2) {
            System.err.println("Usage: scripts/bench tasks ARTICLES [a regular expression that picks tasks]");
            System.exit(2);
        }
        try (Origin origin = Origin.start()) {
            Pattern wanted = Pattern.compile(arguments.length > 1 ? arguments[1] : "");
            TaskBenchmark benchmark = new TaskBenchmark(new Corpus(Path.of(arguments[0])), origin, wanted);
            System.out.println("| Task | Milliseconds: median (quartiles) |");
            System.out.println("| --- | --- |");
            benchmark.timeServer();
            benchmark.timeRedis();
            benchmark.timeCommand();
        }
    }

    private void timeServer() throws IOException {
        try (Replica server = product.serveByLauncher()) {
            time("Batch of 30 articles, all misses", () -> batch(server, newArticles(ARTICLES)));
            time("Batch of 30 articles, all hits", () -> batch(server, articles));
            time("Miss, an article", () -> fetch(server, newArticle(), "miss"));
            time("Job, submitted and collected: a miss on an article", () -> job(server, newArticle()));
            for (int kibibytes : List.of(4, 1024)) {
                String url = text(kibibytes);
                server.fetch(url);
                time("Hit, " + kibibytes + " KiB", () -> fetch(server, url, "hit"));
                time("Job, submitted and collected: a hit on " + kibibytes + " KiB", () -> job(server, url));
                time("Miss, " + kibibytes + " KiB of plain text", () -> fetch(server, anew(url), "miss"));
            }
            for (int pages : List.of(2, 200)) {
                byte[] pdf = Pdf.of(corpus.text(2 * pages * Pdf.CHARS_ON_A_PAGE, 0), pages);
                String url = origin.serve("/pdf/" + pages, Answer.of("application/pdf", pdf));
                time("Miss, a PDF of " + pages + " pages", () -> fetch(server, anew(url), "miss"));
            }
        }
    }

    private void timeRedis() {
        try (RedisServer redis = RedisServer.start();
                Replica writer = product.with("OMNIFEED_REDIS_URL", redis.url()).serveByLauncher();
                Replica reader = product.with("OMNIFEED_REDIS_URL", redis.url()).serveByLauncher()) {
            for (int kibibytes : List.of(4, 64, 1024)) {
                String url = text(kibibytes);
                time("Redis: miss, " + kibibytes + " KiB of plain text", () -> fetch(writer, anew(url), "miss"));
                time("Redis: first hit on what another replica stored, " + kibibytes + " KiB", () -> {
                    String stored = anew(url);
                    writer.fetch(stored, "max_chars=1");
                    return fetch(reader, stored, "hit");
                });
            }
        }
    }

    private void timeCommand() {
        time("`fetch`, an article", () -> command(newArticles(1)));
        time("`fetch`, 300 articles", () -> command(newArticles(300)));
    }

    /** Each call of {@code task} prepares a run, which says whether its answer was right. It first warms up. */
    private void time(String name, Supplier<BooleanSupplier> task) {
        if (wanted.matcher(name).find()) {
            repeat(name, task, WARM_UP);
            System.out.println("| " + name + " | " + repeat(name, task, TIME_FOR_A_TASK) + " |");
        }
    }

    private static Samples repeat(String name, Supplier<BooleanSupplier> task, Duration length) {
        Samples millis = new Samples();
        long end = System.nanoTime() + length.toNanos();
        for (int runs = 0; runs < FEWEST_RUNS || (runs < MOST_RUNS && System.nanoTime() - end < 0); runs++) {
            BooleanSupplier run = task.get();
            long start = System.nanoTime();
            if (!run.getAsBoolean()) {
                throw new IllegalStateException("A wrong answer in: " + name);
            }
            millis.addMillisSince(start);
        }
        return millis;
    }

    private static BooleanSupplier fetch(Replica server, String url, String cache) {
        return () -> server.fetch(url).body().lastIndexOf("\"cache\":\"" + cache + '"') > 0;
    }

    private static BooleanSupplier batch(Replica server, List<String> urls) {
        String request = JsonMapper.shared().writeValueAsString(Map.of("urls", urls));
        return () -> server.post("/crawl", request).json().size() == urls.size();
    }

    private static BooleanSupplier job(Replica server, String url) {
        return () -> {
            String id = server.post("/v1/jobs", "{\"url\":\"" + url + "\"}")
                    .json()
                    .path("id")
                    .asString("");
            return server.get("/v1/jobs/" + id + "?wait=30").body().contains("\"state\":\"done\"");
        };
    }

    private BooleanSupplier command(List<String> urls) {
        byte[] list = String.join("\n", urls).getBytes(UTF_8);
        return () -> Product.run(product.launcher("fetch"), list).exitCode() == 0;
    }

    private String text(int kibibytes) {
        return origin.serve("/text/" + kibibytes, Answer.text(corpus.text(kibibytes * 1024, 0)));
    }

    private List<String> newArticles(int count) {
        return Stream.generate(this::newArticle).limit(count).toList();
    }

    private String newArticle() {
        return anew(articles.get(misses % ARTICLES));
    }

    /** The same page under a URL that nothing has cached. */
    private String anew(String url) {
        return url + "?n=" + misses++;
    }
}
