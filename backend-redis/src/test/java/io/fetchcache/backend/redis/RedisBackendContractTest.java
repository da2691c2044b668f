package io.fetchcache.backend.redis;

import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.backend.contract.BackendContract;
import io.fetchcache.backend.memory.MemoryBackend;
import io.fetchcache.cache.Backend;
import io.fetchcache.testing.redis.RedisCluster;
import io.fetchcache.testing.redis.RedisServer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;

/** The contract, under the documented grants and nothing more. */
class RedisBackendContractTest {
    private static RedisServer redis;
    private static RedisCluster cluster;

    @BeforeAll
    static void start() {
        redis = RedisServer.start(RedisServer.user("cache", "~omnifeed:cache:* +get +set"));
        cluster = RedisCluster.start(2, RedisServer.user("cache", "~omnifeed:cache:* +get +set +cluster|nodes"));
    }

    @AfterAll
    static void nothingWasRefusedAndEveryKeyExpires() {
        try (RedisServer server = redis;
                RedisCluster masters = cluster) {
            assertThat(server.list("ACL", "LOG")).isEmpty();
            assertThat(server.list("KEYS", "*"))
                    .isNotEmpty()
                    .allSatisfy(key -> assertThat(server.run("PTTL", key)).isNotEqualTo("-1"));
            assertThat(masters.nodes())
                    .allSatisfy(master -> assertThat(master.list("KEYS", "*")).isNotEmpty());
        }
    }

    @Nested
    class Alone extends BackendContract {
        @Override
        protected Backend newBackend(int maxItemBytes) {
            return Fixtures.redis(redis.urlFor("cache"))
                    .maxItemBytes(maxItemBytes)
                    .build();
        }
    }

    @Nested
    class WithANearCopy extends BackendContract {
        @Override
        protected Backend newBackend(int maxItemBytes) {
            return Fixtures.redis(redis.urlFor("cache"))
                    .maxItemBytes(maxItemBytes)
                    .buildWithFailover(MemoryBackend.builder().build());
        }
    }

    @Nested
    class OnACluster extends BackendContract {
        @Override
        protected Backend newBackend(int maxItemBytes) {
            return Fixtures.redis(cluster.urlFor("cache"))
                    .maxItemBytes(maxItemBytes)
                    .build();
        }
    }
}
