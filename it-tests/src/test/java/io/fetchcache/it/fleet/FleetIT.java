package io.fetchcache.it.fleet;

import static io.fetchcache.it.fleet.Fleet.PAGE;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.testing.Answer;
import io.fetchcache.testing.Eventually;
import io.fetchcache.testing.Origin;
import io.fetchcache.testing.Replica;
import io.fetchcache.testing.Replica.Response;
import io.fetchcache.testing.redis.RedisServer;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Three replicas on a healthy Redis that grants them GET and SET alone. The last two tests each cost a replica. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class FleetIT {
    private static final Duration SPACING = Duration.ofMillis(150);

    private static RedisServer redis;
    private static Fleet fleet;
    private static Origin origin;

    private final String path = Fleet.newPath();
    private final String url = origin.url(path);

    @BeforeAll
    static void start() {
        redis = RedisServer.start("user default off", RedisServer.user("cache", Fleet.GRANT));
        fleet = Fleet.of(Fleet.productOn(redis.urlFor("cache"))
                .with("OMNIFEED_PER_DOMAIN_DELAY", SPACING.toMillis() + "ms")
                .serve(3));
        origin = fleet.origin();
        fleet.awaitConnected();
    }

    @AfterAll
    static void nothingWasRefusedAndEveryKeyExpires() {
        try (RedisServer server = redis;
                Fleet replicas = fleet) {
            assertThat(server.list("ACL", "LOG")).isEmpty();
            assertThat(server.list("KEYS", "*"))
                    .allSatisfy(key -> assertThat(server.run("PTTL", key)).isNotEqualTo("-1"));
            assertThat(replicas.replicas())
                    .allSatisfy(replica -> assertThat(replica.log()).doesNotContain("ERROR", "cache-password"));
        }
    }

    /** First, so that the replicas meet it cold. */
    @Test
    @Order(1)
    void threeHundredCallersCostTheOriginOneRequest() throws InterruptedException {
        List<Response> replies = fleet.crowd(path, 300, Answer.text(PAGE));

        assertThat(fleet.replicas()).extracting(Replica::log).noneMatch(log -> log.contains("WARN"));
        assertThat(origin.requests(path)).hasSize(1);
        assertThat(replies).extracting(Response::text).containsOnly(PAGE);
        assertThat(replies).extracting(reply -> reply.metadata("cache")).containsOnlyOnce("miss");
        assertThat(fleet.replicas()).allMatch(replica -> replica.metric("omnifeed_cache_bytes") > 0);
    }

    @Test
    void allCallersGetTheFailureOfOneRequestAndTheNextCallerTriesAfresh() throws InterruptedException {
        List<Response> replies = fleet.crowd(path, 60, Answer.status(404));

        assertThat(origin.requests(path)).hasSize(1);
        assertThat(replies).extracting(Response::errorCode).containsOnly("not_found");

        origin.serve(path, Answer.text(PAGE));
        assertThat(fleet.replica(1).fetch(url).text()).isEqualTo(PAGE);
    }

    @Test
    void whatNoCacheFetchesOnOneReplicaTheOthersServeASecondLater() throws InterruptedException {
        assertAllServe(PAGE);
        origin.serve(path, Answer.text("new"));

        assertThat(fleet.replica(0).fetch(url, "no_cache=true").text()).isEqualTo("new");
        outliveNearCopies();

        assertAllServe("new");
        assertThat(origin.requests(path)).hasSize(2);
    }

    @Test
    void aSlowFetchDoesNotOverwriteWhatNoCacheStoredMeanwhile() throws InterruptedException {
        Origin.Stall stall = origin.stall(path, Answer.text("old"));
        CompletableFuture<Response> slow = fleet.replica(0).fetchAsync(url);
        stall.awaitArrival();
        origin.serve(path, Answer.text("new"));

        fleet.replica(1).fetch(url, "no_cache=true");
        stall.release();

        assertThat(slow.join().text()).isEqualTo("old");
        assertAllServe("new");
    }

    @Test
    void aPurgeOnOneReplicaHoldsOnTheOthersForEveryVariant() throws InterruptedException {
        assertAllServe(PAGE);
        assertAllServe(PAGE, "raw=true");
        origin.serve(path, Answer.text("new"));

        assertThat(fleet.replica(2).purge(url + "?utm_source=mail").status()).isEqualTo(204);
        outliveNearCopies();

        assertAllServe("new");
        assertAllServe("new", "raw=true");
        assertThat(origin.requests(path)).hasSize(4);
    }

    @Test
    void aPurgeHoldsAgainstAFetchInFlightOnAnotherReplica() throws InterruptedException {
        Origin.Stall stall = origin.stall(path, Answer.text("old"));
        CompletableFuture<Response> inFlight = fleet.replica(0).fetchAsync(url);
        stall.awaitArrival();
        origin.serve(path, Answer.text("new"));

        fleet.replica(1).purge(url);
        assertThat(fleet.replica(2).fetch(url).text()).as("without waiting").isEqualTo("new");
        stall.release();
        inFlight.join();

        assertAllServe("new");
        assertThat(origin.requests(path)).hasSize(2);
    }

    @Test
    void theReplicasTogetherKeepOneHostsSpacing() {
        Instant start = Instant.now();

        IntStream.range(0, 12)
                .mapToObj(i -> fleet.replica(i % 3).fetchAsync(url + "?page=" + i))
                .toList()
                .forEach(reply -> assertThat(reply.join().text()).isEqualTo(PAGE));

        // Counted from the start, since a request that a busy machine delays arrives closer to the next.
        List<Origin.Received> arrivals = origin.requests(path);
        assertThat(arrivals).hasSize(12);
        for (int i = 0; i < arrivals.size(); i++) {
            assertThat(arrivals.get(i).at())
                    .isAfter(start.plus(SPACING.minusMillis(1).multipliedBy(i)));
        }
    }

    @Test
    void afterA429NoReplicaSendsTheHostAnythingForAsLongAsItAsked() {
        assertAllServe(PAGE);
        String limited = Fleet.newPath();
        origin.serve(limited, exchange -> {
            origin.serve(limited, Answer.text(PAGE));
            Answer.status(429).withHeader("Retry-After", "5").handle(exchange);
        });
        int before = origin.requests().size();

        CompletableFuture<Response> refused = fleet.replica(0).fetchAsync(origin.url(limited));
        Eventually.holds(
                "the hold is shared",
                () -> redis.list("KEYS", "*:turn").stream()
                        .anyMatch(key -> redis.run("GET", key).endsWith("hold")));
        List<CompletableFuture<Response>> waiting = fleet.replicas().stream()
                .map(replica -> replica.fetchAsync(origin.url(Fleet.newPath())))
                .toList();
        assertAllServe(PAGE);
        Stream.concat(Stream.of(refused), waiting.stream()).forEach(CompletableFuture::join);

        List<Origin.Received> all = origin.requests();
        Instant free = all.get(before).at().plusSeconds(5);
        assertThat(all.subList(before + 1, all.size()))
                .hasSizeGreaterThanOrEqualTo(3)
                .allSatisfy(request -> assertThat(request.at()).isAfter(free));
    }

    @Test
    @Order(Integer.MAX_VALUE - 1)
    void whenTheHolderIsKilledOneOtherTakesOver() throws InterruptedException {
        Replica holder = fleet.replica(2);
        List<CompletableFuture<Response>> waiters = waitersBehind(holder, fleet.replica(0), fleet.replica(1));

        // Past the length of a lease, so it is renewal that has kept the others waiting.
        Thread.sleep(2700);
        assertThat(origin.requests(path)).hasSize(1);
        holder.close();

        assertThat(leases())
                .allSatisfy(lease ->
                        assertThat(Long.parseLong(redis.run("PTTL", lease))).isLessThanOrEqualTo(2500));
        assertThat(waiters).extracting(waiter -> waiter.join().text()).containsOnly(PAGE);
        assertThat(origin.requests(path)).hasSize(2);
    }

    @Test
    void anyReplicaAnswersForAJob() {
        String url = origin.serve(path, Answer.text(PAGE));
        String id = fleet.replica(0)
                .post("/v1/jobs", "{\"url\":\"" + url + "\"}")
                .json()
                .path("id")
                .asString();

        Response job = fleet.replica(1).get("/v1/jobs/" + id + "?wait=30");

        assertThat(job.json().at("/document/page_content").asString()).isEqualTo(PAGE);
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void aReplicaThatIsToldToStopGivesUpItsLeases() throws InterruptedException {
        Replica holder = fleet.replica(1);
        List<CompletableFuture<Response>> waiters = waitersBehind(holder, fleet.replica(0));
        String lease = leases().get(0);
        String token = redis.run("GET", lease);

        holder.process().destroy();

        holder.process().onExit().join();
        assertThat(redis.run("GET", lease))
                .as("given up, and not left to run out")
                .isNotEqualTo(token);
        assertThat(waiters.get(0).join().text()).isEqualTo(PAGE);
        assertThat(origin.requests(path)).hasSize(2);
    }

    /** The holder's fetch never ends, and is a job, which no shutdown waits for. A later fetch is answered at once. */
    private List<CompletableFuture<Response>> waitersBehind(Replica holder, Replica... others)
            throws InterruptedException {
        Origin.Stall stall = origin.stall(path, Answer.text("never sent"));
        holder.post("/v1/jobs", "{\"url\":\"" + url + "\"}");
        stall.awaitArrival();
        origin.serve(path, Answer.text(PAGE));
        return Stream.of(others).map(replica -> replica.fetchAsync(url)).toList();
    }

    private static List<String> leases() {
        return redis.list("KEYS", "omnifeed:cache:lease:" + "?".repeat(64));
    }

    private void assertAllServe(String text, String... arguments) {
        assertThat(fleet.replicas())
                .extracting(replica -> replica.fetch(url, arguments).text())
                .containsOnly(text);
    }

    /** The promise under test is this very length of time. */
    private static void outliveNearCopies() throws InterruptedException {
        Thread.sleep(1010);
    }
}
