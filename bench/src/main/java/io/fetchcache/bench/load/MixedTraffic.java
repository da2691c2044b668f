package io.fetchcache.bench.load;

import com.sun.net.httpserver.HttpExchange;
import io.fetchcache.bench.agents.Article;
import io.fetchcache.bench.agents.Article.Script;
import io.fetchcache.bench.agents.Result;
import io.fetchcache.bench.agents.Stopwatch;
import io.fetchcache.bench.agents.Transport;
import io.fetchcache.testing.Answer;
import io.fetchcache.testing.Origin;
import io.fetchcache.testing.Replica;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Seeded calls of every kind, to pages that change, stall and fail. Each answer is checked. For one thread. */
final class MixedTraffic implements AutoCloseable {
    static final Duration LIFETIME = Duration.ofSeconds(5);
    static final Duration STALE_IF_ERROR = Duration.ofSeconds(10);
    static final String EXPECTED_ERROR = "the origin's error";
    static final String HUNG_UP = "hung up";

    private static final Duration EDITION = Duration.ofSeconds(8);

    /** For how long a replica trusts its near copy. */
    private static final Duration SLACK = Duration.ofSeconds(1);

    private static final int POPULAR_PAGES = 100;
    private static final int WINDOW = 1500;

    private final List<Replica> fleet;
    private final List<Origin> hosts = Stream.generate(Origin::start).limit(8).toList();
    private final Stopwatch clock = new Stopwatch();
    private final Random random = new Random(1);

    /** A lifetime starts when a page is stored, which can be as long after the origin read it as a call takes. */
    private final LongAccumulator slowestCallMillis = new LongAccumulator(Math::max, 0);

    /** A page's number decides how it behaves. */
    private record Page(int id) {
        boolean isMissing() {
            return id % 50 == 7;
        }

        boolean failsInOddEditions() {
            return id % 10 == 3;
        }

        boolean isSlow() {
            return id % 20 == 9;
        }

        Article edition(int edition) {
            int size = id % 200 == 60 ? 1_000_000 : 4000 << id % 5;
            return new Article("p" + id, id % 2 == 0 ? edition : 0, size, id % 3 == 0 ? Script.WIDE : Script.ASCII);
        }
    }

    MixedTraffic(List<Replica> fleet) {
        this.fleet = fleet;
        hosts.forEach(host -> host.serveOthers(this::serve));
    }

    /** Starts one call. The future ends once it has been counted. */
    CompletableFuture<Void> next(Tally tally) {
        Replica replica = fleet.get(random.nextInt(fleet.size()));
        boolean rare = random.nextInt(5) == 0;
        Page page = new Page(rare ? random.nextInt(1 << 30) : random.nextInt(1 + random.nextInt(POPULAR_PAGES)));
        String url = hosts.get(page.id() % hosts.size()).url("/" + page.id());
        Transport transport = Transport.inTurn(random.nextInt(3));
        return switch (random.nextInt(20)) {
            case 0 -> check(page, 0, Duration.ZERO, Transport.REST.call(replica, url, Map.of("no_cache", true)), tally);
            case 1 -> check(page, 0, LIFETIME, purgeThenFetch(replica, url), tally);
            case 2 -> check(page, 0, LIFETIME, job(replica, url), tally);
            case 3 -> hangUp(new Reader(replica, url), random.nextInt(1000), tally);
            case 4, 5, 6 -> {
                Map<String, Object> window = Map.of("start_char", WINDOW, "max_chars", WINDOW);
                yield check(page, WINDOW, LIFETIME, Transport.MCP.call(replica, url, window), tally);
            }
            default -> check(page, 0, LIFETIME, transport.call(replica, url), tally);
        };
    }

    private CompletableFuture<Void> check(
            Page page, int start, Duration mostAge, CompletableFuture<Result> call, Tally tally) {
        Duration asked = clock.elapsed();
        return call.exceptionally(failure -> Result.failure(Tally.NO_REPLY + ": " + failure, false))
                .thenAccept(result -> {
                    slowestCallMillis.accumulate(clock.elapsed().minus(asked).toMillis());
                    tally.add(
                            result.ok() ? judge(page, start, asked.minus(mostAge), result) : judgeError(page, result));
                });
    }

    private String judge(Page page, int start, Duration storedSince, Result document) {
        Duration oldest = storedSince
                .minus(document.field("cache").equals("stale") ? STALE_IF_ERROR : Duration.ZERO)
                .minusMillis(slowestCallMillis.get())
                .minus(SLACK);
        for (int edition = editionAt(clock.elapsed()); edition >= 0; edition--) {
            if (page.edition(edition).isIn(document, start)) {
                return edition >= editionAt(oldest) ? Tally.RIGHT : "too old: " + document.metadata();
            }
        }
        return "wrong text: " + document.metadata();
    }

    private static String judgeError(Page page, Result result) {
        String code = page.isMissing() ? "not_found" : "upstream_error";
        boolean expected = (page.isMissing() || page.failsInOddEditions())
                && (result.error().equals(code) || result.equals(Result.LEFT_OUT));
        return expected ? EXPECTED_ERROR : result.error();
    }

    private static CompletableFuture<Result> purgeThenFetch(Replica replica, String url) {
        return replica.send(replica.request("/v1/cache?url=" + url).DELETE())
                .thenCompose(purged -> Transport.REST.call(replica, url));
    }

    private static CompletableFuture<Result> job(Replica replica, String url) {
        return replica.send(replica.request("/v1/jobs", "{\"url\":\"" + url + "\"}"))
                .thenCompose(submitted -> replica.send(replica.request(
                        "/v1/jobs/" + submitted.json().path("id").asString() + "?wait=60")))
                .thenApply(ended -> {
                    JsonNode job = ended.json();
                    return Transport.ofRest(job.has("document") ? job.path("document") : job.path("error"));
                });
    }

    private static CompletableFuture<Void> hangUp(Reader reader, int afterMillis, Tally tally) {
        tally.add(HUNG_UP);
        return CompletableFuture.runAsync(
                reader::close, CompletableFuture.delayedExecutor(afterMillis, TimeUnit.MILLISECONDS, Runnable::run));
    }

    private void serve(HttpExchange exchange) throws IOException, InterruptedException {
        Page page = new Page(Integer.parseInt(exchange.getRequestURI().getPath().substring(1)));
        Thread.sleep(page.isSlow() ? 1000 : 10);
        int edition = editionAt(clock.elapsed());
        Article article = page.edition(edition);
        String etag = "\"" + article.edition() + "\"";
        if (page.isMissing() || (page.failsInOddEditions() && edition % 2 == 1)) {
            Answer.status(page.isMissing() ? 404 : 503).handle(exchange);
        } else if (etag.equals(exchange.getRequestHeaders().getFirst("If-None-Match"))) {
            Answer.status(304).handle(exchange);
        } else {
            exchange.getResponseHeaders().set("ETag", etag);
            article.sendTo(exchange);
        }
    }

    private static int editionAt(Duration time) {
        return (int) time.dividedBy(EDITION);
    }

    Duration slowestCall() {
        return Duration.ofMillis(slowestCallMillis.getThenReset());
    }

    @Override
    public void close() {
        hosts.forEach(Origin::close);
    }
}
