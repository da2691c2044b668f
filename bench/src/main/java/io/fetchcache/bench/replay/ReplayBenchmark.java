package io.fetchcache.bench.replay;

import io.fetchcache.bench.agents.Article;
import io.fetchcache.bench.agents.Transport;
import io.fetchcache.testing.Origin;
import io.fetchcache.testing.Product;
import io.fetchcache.testing.Replica;
import io.fetchcache.testing.redis.RedisServer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Plays the {@link Trace} to three replicas on one Redis and to two baselines, side by side. */
public final class ReplayBenchmark {
    private static final int WARM_UP_ROUNDS = 10;

    private ReplayBenchmark() {}

    /** Exits with 1 if any answer was wrong. */
    public static void main(String[] arguments) {
        Trace trace = Trace.generate();
        List<Score> scores;
        try (RedisServer redis = RedisServer.start()) {
            List<Replica> fleet = startFleet(redis);
            List<CompletableFuture<Score>> running = List.of(
                    play(trace, (replica, transport, url, given) -> transport.call(fleet.get(replica), url, given)),
                    play(trace, new LifetimeCache((transport, url) -> transport + " " + url)),
                    play(trace, new LifetimeCache((transport, url) -> url)));
            scores = running.stream().map(CompletableFuture::join).toList();
            fleet.forEach(Replica::close);
        }
        print(scores);
        System.exit(scores.get(0).wrongAnswers() == 0 ? 0 : 1);
    }

    private static List<Replica> startFleet(RedisServer redis) {
        List<Replica> fleet = Product.onLoopback()
                .with("OMNIFEED_REDIS_URL", redis.url())
                .with("OMNIFEED_CACHE_TTL_PAGES", Trace.LIFETIME.toMillis() + "ms")
                .with("OMNIFEED_CACHE_TTL_MIN", Trace.MIN_LIFETIME.toMillis() + "ms")
                .with("OMNIFEED_CACHE_STALE_IF_ERROR", Trace.STALE_IF_ERROR.toMillis() + "ms")
                .with("OMNIFEED_PER_DOMAIN_DELAY", Trace.HOST_SPACING.toNanos() + "ns")
                .serve(Trace.REPLICAS);
        // Loading classes takes seconds, which at this scale would be minutes of stalled calls.
        try (Origin origin = Origin.start()) {
            origin.serveOthers(new Article("warm", 0, 20_000)::sendTo);
            for (int round = 0; round < WARM_UP_ROUNDS; round++) {
                for (Transport transport : Transport.values()) {
                    for (Replica replica : fleet) {
                        transport
                                .call(replica, origin.url("/" + round + replica.port()))
                                .join();
                    }
                }
            }
        }
        return fleet;
    }

    private static CompletableFuture<Score> play(Trace trace, Contender contender) {
        return CompletableFuture.supplyAsync(
                () -> new Score(Replay.play(trace, contender)), task -> new Thread(task).start());
    }

    private static void print(List<Score> scores) {
        System.out.println(
                "| | fetchcache | Baseline | Baseline, transports sharing keys |\n| --- | --: | --: | --: |");
        row("Calls", scores, score -> score.replay().calls().size());
        row("Origin requests", scores, Score::requests);
        row("Full downloads", scores, score -> score.requests(Sites.OK));
        row("Answered 304", scores, score -> score.requests(Sites.NOT_MODIFIED));
        row("Answered 503", scores, score -> score.requests(Sites.UNAVAILABLE));
        row("Origin bytes", scores, Score::bytes);
        row("Failed calls", scores, Score::failedCalls);
        row("Failed calls that a stale copy could have answered", scores, Score::failedCallsForHeldPages);
        Score ours = scores.get(0);
        System.out.printf(
                "%nFloor: %d requests, %d had no origin failed. fetchcache is %+.1f%% from the floor.%n",
                ours.floor(), ours.floorWithoutOutage(), 100.0 * ours.requests() / ours.floor() - 100);
        System.out.printf(
                "Full downloads: %.2f of the baseline's. Wrong answers: %d.%n",
                (double) ours.requests(Sites.OK) / scores.get(1).requests(Sites.OK), ours.wrongAnswers());
    }

    private static void row(String name, List<Score> scores, Function<Score, Number> figure) {
        System.out.print("| " + name + " |");
        scores.forEach(score -> System.out.printf(" %,d |", figure.apply(score).longValue()));
        System.out.println();
    }
}
