package io.fetchcache.backend.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.fetchcache.cache.BackendException;
import io.fetchcache.cache.fleet.Notes;
import io.fetchcache.support.Futures;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** The keys under one prefix. Its futures fail with a {@link BackendException}. */
final class Keyspace implements Notes {
    private final Link link;
    private final Health health;
    private final String prefix;
    /** Whether a refusal of these keys ends the cache's use of Redis. */
    private final boolean vital;

    private Keyspace(Link link, Health health, String prefix, boolean vital) {
        this.link = link;
        this.health = health;
        this.prefix = prefix;
        this.vital = vital;
    }

    static Keyspace ofCache(Link link, Health health, Settings settings) {
        return new Keyspace(link, health, settings.prefix(), true);
    }

    static Keyspace ofHosts(Link link, Health health, Settings settings) {
        return new Keyspace(link, health, settings.hostPrefix(), false);
    }

    /** The value, which is empty if there is none. */
    CompletableFuture<byte[]> getBytes(String key, long mostBytes) {
        return send(Command.get(full(key), mostBytes));
    }

    CompletableFuture<Void> putBytes(String key, byte[] value, Duration lifetime) {
        return send(Command.set(full(key), value, lifetime));
    }

    @Override
    public CompletableFuture<String> get(String key) {
        return getBytes(key, 0).thenApply(value -> new String(value, UTF_8));
    }

    @Override
    public CompletableFuture<Void> put(String key, String note, Duration lifetime) {
        return putBytes(key, note.getBytes(UTF_8), lifetime);
    }

    @Override
    public CompletableFuture<Boolean> putIfAbsent(String key, String note, Duration lifetime) {
        return send(Command.setIfAbsent(full(key), note.getBytes(UTF_8), lifetime));
    }

    private String full(String key) {
        return prefix + ":" + key;
    }

    private <T> CompletableFuture<T> send(Command<T> command) {
        Optional<BackendException> refusal = health.refusal();
        if (vital && refusal.isPresent()) {
            return failedFuture(refusal.get());
        }
        CompletableFuture<T> reply = Futures.recover(link.send(command, prefix), failure -> {
            if (!(failure instanceof Link.Denied denied)) {
                return failedFuture(failure);
            }
            if (vital) {
                health.failed(denied.diagnosis());
            }
            return failedFuture(health.exception(denied.diagnosis(), prefix));
        });
        // A failure is recorded even if the caller has hung up by then.
        return reply.copy();
    }
}
