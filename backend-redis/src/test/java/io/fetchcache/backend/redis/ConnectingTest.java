package io.fetchcache.backend.redis;

import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.cache.Leases;
import io.fetchcache.cache.Leases.Lease;
import io.fetchcache.cache.fleet.FleetStatus;
import io.fetchcache.cache.fleet.FleetStatus.State;
import io.fetchcache.domain.CacheKey;
import io.fetchcache.testing.redis.RedisCluster;
import io.fetchcache.testing.redis.RedisSentinel;
import io.fetchcache.testing.redis.RedisServer;
import io.fetchcache.testing.redis.RedisTls;
import io.lettuce.core.RedisClient;
import io.lettuce.core.cluster.RedisClusterClient;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each way to reach Redis, under the grant that the documentation gives for it. */
class ConnectingTest {
    private static final String GRANT = "~omnifeed:cache:* ~omnifeed:ratelimit:* +get +set";

    @Test
    void aPasswordAlone() {
        try (RedisServer redis = RedisServer.start("requirepass p@ss/w+rd")) {
            assertWorks(Fixtures.redis("redis://:p@ss/w+rd@" + redis.address()));
        }
    }

    @Test
    void anotherDatabase() {
        try (RedisServer redis = RedisServer.start(RedisServer.user("cache", GRANT + " +select"))) {
            assertWorks(Fixtures.redis(redis.urlFor("cache") + "/3"));

            assertThat(redis.run("INFO", "keyspace")).contains("db3:").doesNotContain("db0:");
            assertThat(Fixtures.redis(redis.urlFor("cache") + "/99").probe().state())
                    .isEqualTo(State.REFUSED);
        }
    }

    @Test
    void tlsWithTheServersCertificateChecked(@TempDir Path folder) {
        try (RedisTls redis = RedisTls.start(folder)) {
            String trusting = ":" + redis.port() + "?ca=" + redis.certificate();
            assertWorks(Fixtures.redis("rediss://127.0.0.1" + trusting));

            for (String url : new String[] {"rediss://127.0.0.1:" + redis.port(), "rediss://localhost" + trusting}) {
                FleetStatus status = Fixtures.redis(url).probe();
                assertThat(status.state()).isEqualTo(State.AWAY);
                assertThat(status.fix()).as(status.cause()).contains("?ca=");
            }
        }
    }

    @Test
    void aTlsClusterThatAnnouncesAddressesIsCheckedAgainstTheNameInTheUrl(@TempDir Path folder, @TempDir Path other) {
        try (RedisTls named = RedisTls.startCluster(folder, "localhost");
                RedisTls misnamed = RedisTls.startCluster(other, "elsewhere.test")) {
            assertWorks(Fixtures.redis("rediss-cluster://localhost:" + named.port() + "?ca=" + named.certificate()));

            for (String url : List.of(
                    "rediss-cluster://127.0.0.1:" + named.port() + "?ca=" + named.certificate(),
                    "rediss-cluster://localhost:" + misnamed.port() + "?ca=" + misnamed.certificate())) {
                assertThat(Fixtures.redis(url).probe().state()).as(url).isEqualTo(State.AWAY);
            }
        }
    }

    @Test
    void sentinel() {
        try (RedisSentinel redis = RedisSentinel.start(RedisServer.user("cache", GRANT))) {
            assertWorks(Fixtures.redis(redis.urlFor("cache")));
            assertThat(Fixtures.redis(redis.urlFor("cache") + "-unknown")
                            .probe()
                            .cause())
                    .contains("main-unknown");

            redis.sentinel().run("ACL", "SETUSER", "default", ">watch");
            assertWorks(Fixtures.redis(redis.urlFor("cache").replace("#", "?sentinelPassword=watch#")));
            assertThat(Fixtures.redis(redis.urlFor("cache")).probe().fix()).contains("sentinelPassword");
        }
    }

    @Test
    void aClusterOfOneNode() {
        try (RedisCluster cluster = RedisCluster.start(
                1, RedisServer.user("cache", GRANT + " +cluster|nodes"), RedisServer.user("plain", GRANT))) {
            RedisServer node = cluster.nodes().get(0);
            assertWorks(Fixtures.redis(cluster.urlFor("cache")));
            assertWorks(Fixtures.redis(node.urlFor("plain")));
            try (RedisClusterClient own = RedisClusterClient.create(node.url())) {
                assertWorks(RedisBackend.builder(own));
            }

            FleetStatus withoutNodes = Fixtures.redis(cluster.urlFor("plain")).probe();
            assertThat(withoutNodes.state()).as(withoutNodes.cause()).isEqualTo(State.REFUSED);
            assertThat(withoutNodes.fix()).endsWith("+cluster|nodes");
            FleetStatus wrongPassword = Fixtures.redis(cluster.urlFor("nobody")).probe();
            assertThat(wrongPassword.state()).as(wrongPassword.cause()).isEqualTo(State.REFUSED);
            assertThat(wrongPassword.cause()).contains("WRONGPASS").doesNotContain("nobody-password");
        }
    }

    @Test
    void aTeamsOwnClientIsLeftOpen() {
        try (RedisServer redis = RedisServer.start();
                RedisClient own = RedisClient.create(redis.url())) {
            assertWorks(RedisBackend.builder(own));

            assertThat(own.connect().sync().ping()).isEqualTo("PONG");
        }
    }

    private static void assertWorks(RedisBackendBuilder redis) {
        assertThat(redis.probe()).isEqualTo(FleetStatus.CONNECTED);
        CacheKey key = Fixtures.newKey();
        try (RedisBackend backend = redis.build()) {
            Lease lease = (Lease) backend.leases().claim(key, "").join();
            Fixtures.store(backend, key, "text");
            lease.end(new Leases.Released()).join();

            assertThat(lease).isNotSameAs(Lease.UNSHARED);
            assertThat(Fixtures.text(backend.get(key))).isEqualTo("text");
        }
    }
}
