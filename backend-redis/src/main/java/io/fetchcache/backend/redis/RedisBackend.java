package io.fetchcache.backend.redis;

import io.fetchcache.cache.BackendException;
import io.fetchcache.cache.fleet.FleetStatus;
import io.fetchcache.cache.fleet.SharedBackend;
import io.fetchcache.support.Futures;
import io.lettuce.core.RedisClient;
import io.lettuce.core.cluster.RedisClusterClient;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * A backend on Redis or Valkey. It sends only GET and SET, and every key that it writes expires.
 *
 * <pre>{@code
 * Failover backend = RedisBackend.builder("redis://cache:6379").buildWithFailover(memory);
 * }</pre>
 *
 * <p>Thread-safe. It connects and probes in the background. A call fails with {@link BackendException.Unavailable}
 * when Redis does, and so does every call after it, at once, until a probe after the cooldown succeeds. Once Redis has
 * refused its login, keys or commands, every call fails with {@link BackendException.PermissionDenied}.
 */
public final class RedisBackend extends SharedBackend {
    private final RedisHealth health;
    private final RedisConnection connection;
    private final Keyspace hostKeys;

    RedisBackend(RedisSettings settings, RedisHealth health, RedisConnection connection) {
        super(new Setup(
                Keyspace.ofCache(connection, health, settings),
                Keyspace.ofHosts(connection, health, settings),
                settings.maxItemBytes(),
                settings.memory(),
                settings.clock(),
                settings.timer(),
                settings.openTelemetry()));
        this.health = health;
        this.connection = connection;
        this.hostKeys = Keyspace.ofHosts(connection, health, settings);
        connection.open();
    }

    /**
     * A backend with a client of its own.
     *
     * @param url {@code redis://}, {@code redis-sentinel://} or {@code redis-cluster://}, or their {@code rediss} forms
     * @throws IllegalArgumentException if it is not such a URL. The message says why, and holds none of the URL
     */
    public static RedisBackendBuilder builder(String url) {
        RedisUrl parsed = RedisUrl.parse(url);
        return new RedisBackendBuilder(
                Deployment.of(parsed), connectTimeout -> OwnClient.connections(parsed, connectTimeout));
    }

    /** Opens a connection of its own to the client's default URI. The client stays the caller's to shut down. */
    public static RedisBackendBuilder builder(RedisClient client) {
        return new RedisBackendBuilder(
                new Deployment("Redis", Topology.STANDALONE, false),
                connectTimeout -> ConnectionFactory.of(client, () -> {}));
    }

    /** Opens a connection of its own. The client stays the caller's to shut down. */
    public static RedisBackendBuilder builder(RedisClusterClient client) {
        return new RedisBackendBuilder(
                new Deployment("Redis", Topology.CLUSTER, false),
                connectTimeout -> ConnectionFactory.of(client, () -> {}));
    }

    @Override
    public String name() {
        return "redis";
    }

    @Override
    public FleetStatus status() {
        return health.status();
    }

    @Override
    public void watch(Consumer<FleetStatus> listener) {
        health.watch(listener);
    }

    /** Gives up this replica's leases, which blocks for a second at most, and disconnects. */
    @Override
    public void close() {
        super.close();
        connection.close();
    }

    /** Writes and reads a key under the host budgets' prefix. */
    CompletableFuture<String> probeHostKeys() {
        return Futures.then(hostKeys.put("probe", "ok", Duration.ofSeconds(10)), nothing -> hostKeys.get("probe"));
    }
}
