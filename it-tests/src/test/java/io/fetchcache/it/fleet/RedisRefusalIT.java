package io.fetchcache.it.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.testing.Eventually;
import io.fetchcache.testing.Ports;
import io.fetchcache.testing.Replica;
import io.fetchcache.testing.redis.RedisServer;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Four replicas, each refused by Redis in another way. */
class RedisRefusalIT {

    private static RedisServer redis;
    private static RedisServer readOnly;
    private static Fleet fleet;

    @BeforeAll
    static void start() {
        redis = RedisServer.start(
                RedisServer.user("limiter", "~omnifeed:ratelimit:* +get +set"),
                RedisServer.user("narrowed", Fleet.GRANT));
        readOnly = RedisServer.replicaOf(redis);
        List<Replica> replicas = Stream.of(
                        redis.urlFor("limiter"), redis.urlFor("unknown"), redis.urlFor("narrowed"), readOnly.url())
                .map(url ->
                        Fleet.productOn(url).with("OMNIFEED_LOG_LEVEL", "debug").launch(Ports.free()))
                .toList();
        fleet = Fleet.of(replicas);
        replicas.forEach(Replica::awaitReady);
    }

    @AfterAll
    static void stop() {
        fleet.close();
        readOnly.close();
        redis.close();
    }

    @Test
    void anAclWithoutTheCachesKeys() {
        assertOnMemory(fleet.replica(0), "noperm", "refused SET", Fleet.GRANT);
    }

    @Test
    void aWrongPassword() {
        assertOnMemory(fleet.replica(1), "noperm", "WRONGPASS", Fleet.GRANT);
    }

    @Test
    void anAclNarrowedWhileRunning() {
        Replica replica = fleet.replica(2);
        Eventually.holds("Redis is in use", () -> replica.metric("omnifeed_dependency_up", "dependency=redis") == 1);
        assertThat(replica.metric("omnifeed_cache_backend", "backend=redis")).isOne();

        redis.run("ACL", "SETUSER", "narrowed", "resetkeys", "~omnifeed:ratelimit:*");

        assertOnMemory(replica, "noperm", "refused GET", Fleet.GRANT);
    }

    @Test
    void aReadOnlyReplicaAtStartUp() {
        assertOnMemory(fleet.replica(3), "other", "READONLY", "master");
    }

    private static void assertOnMemory(Replica replica, String kind, String... said) {
        String url = fleet.origin().url(Fleet.newPath());

        assertThat(replica.fetch(url).metadata("cache")).isEqualTo("miss");
        assertThat(replica.fetch(url).metadata("cache")).isEqualTo("hit");

        Eventually.holds("the error is logged", () -> !Fleet.errorsOf(replica).isEmpty());
        assertThat(Fleet.errorsOf(replica)).singleElement().asString().contains(said);
        assertThat(replica.log()).doesNotContain("limiter-password", "unknown-password", "narrowed-password");
        assertThat(replica.metric("omnifeed_cache_backend", "backend=memory")).isOne();
        assertThat(replica.metric("omnifeed_cache_backend", "backend=redis")).isZero();
        assertThat(replica.metric("omnifeed_cache_backend_errors_total", "kind=" + kind))
                .isOne();
    }
}
