package io.fetchcache.it.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.testing.Answer;
import io.fetchcache.testing.Eventually;
import io.fetchcache.testing.redis.RedisServer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Two replicas under load, which start without their Redis and then lose it in each way that it can be lost. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class RedisOutageIT {
    private static RedisServer redis;
    private static Fleet fleet;

    @BeforeAll
    static void start() {
        redis = RedisServer.stopped();
        fleet = Fleet.of(Fleet.productOn(redis.url()).serve(2));
    }

    @AfterAll
    static void stop() {
        fleet.close();
        redis.close();
    }

    @Test
    @Order(1)
    void absentAtStartUp() throws InterruptedException {
        rideOut(() -> {}, redis::restart);

        String path = Fleet.newPath();
        fleet.crowd(path, 20, Answer.text(Fleet.PAGE));
        assertThat(fleet.origin().requests(path)).hasSize(1);
    }

    @Test
    void stoppedAndRestarted() {
        rideOut(redis::stop, redis::restart);
    }

    @Test
    void frozen() {
        rideOut(redis::freeze, redis::thaw);
    }

    @Test
    void full() {
        rideOut(() -> redis.run("CONFIG", "SET", "maxmemory", "1"), () -> redis.run("CONFIG", "SET", "maxmemory", "0"));
    }

    private static void rideOut(Runnable fail, Runnable mend) {
        try (Load load = new Load(fleet)) {
            fail.run();
            Eventually.holds(
                    "both replicas notice", () -> fleet.total("omnifeed_dependency_up", "dependency=redis") == 0);
            long metByRequests = failuresMetByRequests();
            long countedAsErrors = fleet.total("omnifeed_cache_requests_total", "result=error");

            load.awaitRounds(10);

            assertThat(failuresMetByRequests())
                    .as("no later request tries Redis")
                    .isEqualTo(metByRequests);
            assertThat(load.hotMisses()).isZero();
            assertThat(fleet.total("omnifeed_cache_requests_total", "result=error"))
                    .isGreaterThan(countedAsErrors);
            assertThat(fleet.replica(0).purge(fleet.origin().url("/purged")).status())
                    .isEqualTo(503);

            mend.run();
            fleet.awaitSharing();
        }
        assertThat(fleet.total("omnifeed_cache_backend", "backend=redis")).isEqualTo(2);
        assertThat(fleet.replicas()).flatExtracting(Fleet::errorsOf).isEmpty();
    }

    private static long failuresMetByRequests() {
        return fleet.total("omnifeed_cache_backend_errors_total", "op=get")
                + fleet.total("omnifeed_cache_backend_errors_total", "op=set");
    }
}
