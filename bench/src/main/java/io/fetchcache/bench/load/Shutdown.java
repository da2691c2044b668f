package io.fetchcache.bench.load;

import io.fetchcache.bench.agents.Article;
import io.fetchcache.bench.agents.Stopwatch;
import io.fetchcache.bench.agents.Transport;
import io.fetchcache.testing.Eventually;
import io.fetchcache.testing.Replica;
import io.fetchcache.testing.redis.RedisServer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** SIGTERM to a replica that is serving hits, has callers waiting, and holds leases for fetches that never end. */
final class Shutdown {
    private static final int IN_HAND = 600;
    private static final int URLS_IN_HAND = 60;
    private static final int STUCK_JOBS = 8;
    private static final int HIT_LOOPS = 8;
    private static final int SIGTERM_EXIT = 143;

    private Shutdown() {}

    static void run(Findings findings) {
        try (RedisServer redis = RedisServer.start();
                Server server = new Server(Server.PRODUCT
                        .with("OMNIFEED_REDIS_URL", redis.url())
                        .with("OMNIFEED_SHUTDOWN_DELAY", "2s")
                        .serve());
                Library prompt = Library.prompt(1);
                Library slow = Library.stalled(20);
                Library stuck = Library.stalled(STUCK_JOBS)) {
            Replica replica = server.replica();
            Tally hits = new Tally();
            List<CompletableFuture<Void>> loops = IntStream.range(0, HIT_LOOPS)
                    .mapToObj(i -> CompletableFuture.runAsync(
                            () -> hitUntilRefused(replica, prompt, hits), task -> new Thread(task).start()))
                    .toList();
            Eventually.holds("hits flow", () -> hits.count(Tally.RIGHT) > 1000);
            Tally inHand = new Tally();
            List<CompletableFuture<Void>> calls = IntStream.range(0, IN_HAND)
                    .mapToObj(i -> slow.ask(
                            replica, Transport.inTurn(i), new Article("slow" + i % URLS_IN_HAND, 0, 50_000), inHand))
                    .toList();
            for (int i = 0; i < STUCK_JOBS; i++) {
                replica.post("/v1/jobs", "{\"url\":\"" + stuck.url(new Article("stuck" + i, 0, 1000)) + "\"}");
            }
            Eventually.holds(
                    "all wait and hold leases",
                    () -> server.callersWaiting() >= IN_HAND && leases(redis) >= URLS_IN_HAND + STUCK_JOBS);
            long held = leases(redis);

            Stopwatch clock = new Stopwatch();
            replica.process().destroy();
            Eventually.holds("readiness drops", () -> replica.get("/readyz").status() == 503);
            findings.note("readiness dropped within %d ms", clock.elapsed().toMillis());
            int hitsBefore = hits.count(Tally.RIGHT);
            Tally.await(loops);
            findings.require(
                    hits.rightOr(Tally.REFUSED) && hits.count(Tally.RIGHT) > hitsBefore,
                    "hits: %s, %d of them served while not ready",
                    hits,
                    hits.count(Tally.RIGHT) - hitsBefore);

            slow.release();
            Tally.await(calls);
            Stopwatch sinceLastReply = new Stopwatch();
            int exit = replica.process().onExit().join().exitValue();
            long left = leases(redis);
            findings.require(inHand.rightOr(), "requests in hand: %s", inHand);
            findings.require(left == 0, "leases: %d at the signal, %d at the exit", held, left);
            findings.require(
                    exit == SIGTERM_EXIT && server.errorsLogged().isEmpty(),
                    "exit code %d, %d ms after the last reply; errors logged: %s",
                    exit,
                    sinceLastReply.elapsed().toMillis(),
                    server.errorsLogged());
        }
    }

    private static void hitUntilRefused(Replica replica, Library library, Tally tally) {
        Article hot = new Article("hot", 0, 16_000);
        while (tally.allRight()) {
            library.ask(replica, Transport.REST, hot, tally).join();
        }
    }

    private static long leases(RedisServer redis) {
        return redis.list("KEYS", "omnifeed:cache:lease:*").stream()
                .filter(key -> !key.endsWith(":newest") && !key.contains(":ended:"))
                .count();
    }
}
