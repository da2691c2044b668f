package io.fetchcache.backend.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.fetchcache.cache.BackendException;
import io.fetchcache.cache.fleet.KeyValueStore;
import io.fetchcache.support.Futures;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** The keys under one prefix. Its futures fail with a {@link BackendException}. */
final class Keyspace implements KeyValueStore {
    private final RedisConnection connection;
    private final RedisHealth health;
    private final String prefix;
    /** Whether a refusal of these keys ends the cache's use of Redis. */
    private final boolean vital;

    private Keyspace(RedisConnection connection, RedisHealth health, String prefix, boolean vital) {
        this.connection = connection;
        this.health = health;
        this.prefix = prefix;
        this.vital = vital;
    }

    static Keyspace ofCache(RedisConnection connection, RedisHealth health, RedisSettings settings) {
        return new Keyspace(connection, health, settings.prefix(), true);
    }

    static Keyspace ofHosts(RedisConnection connection, RedisHealth health, RedisSettings settings) {
        return new Keyspace(connection, health, settings.hostPrefix(), false);
    }

    @Override
    public CompletableFuture<byte[]> getBytes(String key, long maxBytes) {
        return send(Command.get(full(key), maxBytes));
    }

    @Override
    public CompletableFuture<Void> putBytes(String key, byte[] value, Duration lifetime) {
        return send(Command.set(full(key), value, lifetime));
    }

    @Override
    public CompletableFuture<Boolean> putIfAbsent(String key, String value, Duration lifetime) {
        return send(Command.setIfAbsent(full(key), value.getBytes(UTF_8), lifetime));
    }

    private String full(String key) {
        return prefix + ":" + key;
    }

    private <T> CompletableFuture<T> send(Command<T> command) {
        Optional<BackendException> refusal = health.refusal();
        if (vital && refusal.isPresent()) {
            return failedFuture(refusal.get());
        }
        CompletableFuture<T> reply = Futures.recover(connection.send(command, prefix), failure -> {
            if (!(failure instanceof RedisConnection.Denied denied)) {
                return failedFuture(failure);
            }
            if (vital) {
                health.failed(denied.diagnosis());
            } else {
                health.hostKeysRefused(denied.diagnosis());
            }
            return failedFuture(health.exception(denied.diagnosis(), prefix));
        });
        // A failure is recorded even if the caller has hung up by then.
        return reply.copy();
    }
}
