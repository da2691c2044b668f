package io.fetchcache.it.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.testing.Answer;
import io.fetchcache.testing.Eventually;
import io.fetchcache.testing.Origin;
import io.fetchcache.testing.Product;
import io.fetchcache.testing.Replica;
import io.fetchcache.testing.Replica.Response;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** Replicas in processes of their own, and an origin at which every path that a test has not scripted is a page. */
record Fleet(Origin origin, List<Replica> replicas) implements AutoCloseable {
    static final String GRANT = "~omnifeed:cache:* ~omnifeed:ratelimit:* +get +set";
    static final String PAGE = "The tide turns twice a day.";

    static Product productOn(String redisUrl) {
        return Product.onLoopback().with("OMNIFEED_REDIS_URL", redisUrl).with("OMNIFEED_CACHE_REDIS_COOLDOWN", "300ms");
    }

    static Fleet of(List<Replica> replicas) {
        Origin origin = Origin.start();
        origin.serveOthers(Answer.text(PAGE));
        return new Fleet(origin, replicas);
    }

    static String newPath() {
        return "/" + UUID.randomUUID();
    }

    Replica replica(int index) {
        return replicas.get(index);
    }

    /** The sum of a metric over the replicas. */
    long total(String metric, String... labels) {
        return (long) replicas.stream()
                .mapToDouble(replica -> replica.metric(metric, labels))
                .sum();
    }

    void awaitConnected() {
        Eventually.holds(
                "every replica uses Redis",
                () -> total("omnifeed_dependency_up", "dependency=redis") == replicas.size());
    }

    /** Returns once a page that one replica has just fetched is a hit on the others. */
    void awaitSharing() {
        awaitConnected();
        Eventually.holds("the replicas share a new page", () -> {
            String path = newPath();
            replicas.forEach(replica ->
                    assertThat(replica.fetch(origin.url(path)).text()).isEqualTo(PAGE));
            return origin.requests(path).size() == 1;
        });
    }

    /** Asks for {@code path} that many times across the replicas. The origin answers once all callers are waiting. */
    List<Response> crowd(String path, int callers, Answer answer) throws InterruptedException {
        Origin.Stall stall = origin.stall(path, answer);
        long joinsBefore = total("omnifeed_cache_joins_total");
        List<CompletableFuture<Response>> replies = IntStream.range(0, callers)
                .mapToObj(i -> replica(i % replicas.size()).fetchAsync(origin.url(path)))
                .toList();
        stall.awaitArrival();
        Eventually.holds(
                "all callers wait",
                () -> total("omnifeed_cache_joins_total") - joinsBefore == callers - replicas.size());
        stall.release();
        return replies.stream().map(CompletableFuture::join).toList();
    }

    /** The lines that a replica has logged at ERROR. */
    static List<String> errorsOf(Replica replica) {
        return replica.log().lines().filter(line -> line.contains("ERROR")).toList();
    }

    @Override
    public void close() {
        replicas.forEach(Replica::close);
        origin.close();
    }
}
