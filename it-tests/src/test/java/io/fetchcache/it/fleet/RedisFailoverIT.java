package io.fetchcache.it.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.testing.Eventually;
import io.fetchcache.testing.redis.RedisCluster;
import io.fetchcache.testing.redis.RedisSentinel;
import io.fetchcache.testing.redis.RedisServer;
import org.junit.jupiter.api.Test;

/** Redis replaces a master under load: no request fails, and the replicas go on to share through the new one. */
class RedisFailoverIT {

    @Test
    void aSentinelPromotesAReplica() {
        try (RedisSentinel redis = RedisSentinel.start(RedisServer.user("cache", Fleet.GRANT))) {
            loseMaster(redis.urlFor("cache"), redis.master(), redis.replica());
        }
    }

    @Test
    void aClusterLosesAMaster() {
        try (RedisCluster redis = RedisCluster.start(3, RedisServer.user("cache", Fleet.GRANT + " +cluster|nodes"))) {
            RedisServer master = redis.nodes().get(0);
            RedisServer heir = redis.addReplicaOf(master);
            loseMaster(redis.urlFor("cache"), master, heir);
        }
    }

    private static void loseMaster(String url, RedisServer master, RedisServer heir) {
        try (Fleet fleet = Fleet.of(Fleet.productOn(url).serve(2))) {
            fleet.awaitSharing();
            try (Load load = new Load(fleet)) {
                master.stop();

                Eventually.holds("the promotion", () -> heir.run("ROLE").startsWith("master"));
                long setsBefore = heir.calls("set");
                fleet.awaitSharing();
                load.awaitRounds(5);

                Eventually.holds("writes reach the new master", () -> heir.calls("set") > setsBefore);
            }
            assertThat(fleet.total("omnifeed_cache_backend", "backend=redis")).isEqualTo(2);
            assertThat(fleet.replicas()).flatExtracting(Fleet::errorsOf).isEmpty();
        }
    }
}
