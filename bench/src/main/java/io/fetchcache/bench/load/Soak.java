package io.fetchcache.bench.load;

import io.fetchcache.bench.agents.Stopwatch;
import io.fetchcache.testing.Replica;
import io.fetchcache.testing.redis.RedisServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Ten minutes of {@link MixedTraffic} on two replicas, with Redis killed or frozen every half minute. */
final class Soak {
    private static final Duration LENGTH = Duration.ofMinutes(10);
    private static final Duration ROUND = Duration.ofSeconds(30);
    private static final Duration REDIS_AWAY = Duration.ofSeconds(4);
    private static final Duration BETWEEN_CALLS = Duration.ofMillis(40);

    /** Longer than idle connections, idle threads and entries last. */
    private static final Duration REST = Duration.ofSeconds(65);

    private static final double SPARE_HEAP = 4;
    private static final int SPARE_THREADS = 4;

    private record Vitals(double heap, double cached, int threads, int sockets) {
        static Vitals of(Server server) {
            // Looking at the heap opens a socket for good, and reading a metric opens one for a while.
            double heap = server.heap();
            int sockets = server.sockets();
            return new Vitals(heap, server.cached(), server.threads(), sockets);
        }

        double heapBesidesCache() {
            return heap - cached;
        }
    }

    private Soak() {}

    static void run(Findings findings) throws InterruptedException {
        try (RedisServer redis = RedisServer.start()) {
            List<Replica> fleet = Server.PRODUCT
                    // The optimising compiler finds no leak, and two of them would starve a small machine.
                    .withJavaOptions("-XX:TieredStopAtLevel=1")
                    .with("OMNIFEED_REDIS_URL", redis.url())
                    .with("OMNIFEED_CACHE_REDIS_COOLDOWN", "3s")
                    .with("OMNIFEED_CACHE_TTL_PAGES", MixedTraffic.LIFETIME.toSeconds() + "s")
                    .with("OMNIFEED_CACHE_STALE_IF_ERROR", MixedTraffic.STALE_IF_ERROR.toSeconds() + "s")
                    .with("OMNIFEED_JOB_RETENTION", "10s")
                    .serve(2);
            try (MixedTraffic traffic = new MixedTraffic(fleet)) {
                run(fleet.stream().map(Server::new).toList(), redis, traffic, findings);
            } finally {
                fleet.forEach(Replica::close);
            }
        }
    }

    private static void run(List<Server> servers, RedisServer redis, MixedTraffic traffic, Findings findings)
            throws InterruptedException {
        // The start is taken after one round, since classes and pools that load once are no leak.
        play(1, redis, traffic, findings);
        List<Vitals> start = servers.stream().map(Vitals::of).toList();
        play(LENGTH.dividedBy(ROUND), redis, traffic, findings);
        for (int i = 0; i < servers.size(); i++) {
            Server server = servers.get(i);
            Vitals before = start.get(i);
            Vitals after = Vitals.of(server);
            findings.require(
                    after.heapBesidesCache() <= before.heapBesidesCache() + SPARE_HEAP,
                    "heap besides the cache: %.1f MB, then %.1f MB (cached: %.1f MB, then %.1f MB)",
                    before.heapBesidesCache(),
                    after.heapBesidesCache(),
                    before.cached(),
                    after.cached());
            findings.require(
                    after.threads() <= before.threads() + SPARE_THREADS && after.sockets() <= before.sockets(),
                    "threads: %d, then %d; sockets: %d, then %d",
                    before.threads(),
                    after.threads(),
                    before.sockets(),
                    after.sockets());
            findings.require(
                    server.replica().metric("omnifeed_dependency_up", "dependency=redis") == 1,
                    "back on Redis, after %.0f failures of it",
                    server.replica().metric("omnifeed_cache_backend_errors_total"));
            server.requireHealthy(findings);
        }
    }

    private static void play(long rounds, RedisServer redis, MixedTraffic traffic, Findings findings)
            throws InterruptedException {
        Tally tally = new Tally();
        List<CompletableFuture<Void>> calls = new ArrayList<>();
        for (int round = 0; round < rounds; round++) {
            boolean freezes = round % 3 == 2;
            (freezes ? (Runnable) redis::freeze : (Runnable) redis::stop).run();
            send(REDIS_AWAY, traffic, tally, calls);
            (freezes ? (Runnable) redis::thaw : (Runnable) redis::restart).run();
            send(ROUND.minus(REDIS_AWAY), traffic, tally, calls);
        }
        Tally.await(calls);
        findings.require(
                tally.rightOr(MixedTraffic.EXPECTED_ERROR, MixedTraffic.HUNG_UP),
                "%d calls through %d outages of Redis: %s",
                calls.size(),
                rounds,
                tally);
        findings.note("the slowest took %d ms", traffic.slowestCall().toMillis());
        Thread.sleep(REST.toMillis());
    }

    private static void send(Duration length, MixedTraffic traffic, Tally tally, List<CompletableFuture<Void>> calls)
            throws InterruptedException {
        Stopwatch clock = new Stopwatch();
        while (clock.elapsed().compareTo(length) < 0) {
            calls.add(traffic.next(tally));
            Thread.sleep(BETWEEN_CALLS.toMillis());
        }
    }
}
