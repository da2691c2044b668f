package io.fetchcache.testing.redis;

import io.fetchcache.testing.Eventually;

/** A master, its replica, and a Sentinel that promotes the replica about a second after the master has gone. */
public record RedisSentinel(RedisServer master, RedisServer replica, RedisServer sentinel) implements AutoCloseable {

    /** Starts all three, with {@code configuration} on master and replica, and returns when a failover can work. */
    public static RedisSentinel start(String... configuration) {
        RedisServer master = RedisServer.start(configuration);
        RedisServer replica = RedisServer.replicaOf(master, configuration);
        RedisServer sentinel = RedisServer.sentinel(
                "sentinel monitor main 127.0.0.1 " + master.port() + " 1",
                "sentinel down-after-milliseconds main 700",
                "sentinel failover-timeout main 3000");
        Eventually.holds(
                "the Sentinel knows the replica",
                () -> sentinel.run("SENTINEL", "REPLICAS", "main").contains("master-link-status\nok"));
        return new RedisSentinel(master, replica, sentinel);
    }

    /** The URL for a {@link RedisServer#user}. */
    public String urlFor(String user) {
        return sentinel.urlFor(user).replace("redis://", "redis-sentinel://") + "#main";
    }

    @Override
    public void close() {
        sentinel.close();
        replica.close();
        master.close();
    }
}
