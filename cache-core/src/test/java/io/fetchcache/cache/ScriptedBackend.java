package io.fetchcache.cache;

import io.fetchcache.domain.CacheKey;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** A map in which a test can break or delay any operation. Entries never expire, so freshness alone decides. */
public final class ScriptedBackend implements Backend {
    final Map<CacheKey, Entry> entries = new HashMap<>();
    final Map<String, RuntimeException> broken = new HashMap<>();
    private final Map<String, String> tokens = new HashMap<>();
    private final Map<String, CompletableFuture<Void>> gates = new HashMap<>();
    Leases leases = Leases.NONE;
    Duration lastKeepFor;

    /** Delays the next such operation until the result is completed. A read is done first, a write afterwards. */
    public CompletableFuture<Void> delayNext(String operation) {
        return gates.computeIfAbsent(operation, unused -> new CompletableFuture<>());
    }

    @Override
    public String name() {
        return "scripted";
    }

    @Override
    public CompletableFuture<Optional<Entry>> get(CacheKey key) {
        Optional<Entry> entry = Optional.ofNullable(entries.get(key))
                .filter(found -> found.purgeToken().equals(token(key)));
        return run("get", () -> entry);
    }

    @Override
    public CompletableFuture<Void> put(CacheKey key, Entry entry, Duration keepFor) {
        return run("put", () -> {
            entries.put(key, entry);
            lastKeepFor = keepFor;
            return null;
        });
    }

    @Override
    public CompletableFuture<Void> remove(CacheKey key) {
        return run("remove", () -> {
            entries.remove(key);
            return null;
        });
    }

    @Override
    public CompletableFuture<String> purgeToken(CacheKey key) {
        String token = token(key);
        return run("purgeToken", () -> token);
    }

    @Override
    public CompletableFuture<Void> purge(CacheKey key, Duration keepFor) {
        tokens.put(key.url(), UUID.randomUUID().toString());
        lastKeepFor = keepFor;
        return run("purge", () -> null);
    }

    @Override
    public Leases leases() {
        return leases;
    }

    private String token(CacheKey key) {
        return tokens.getOrDefault(key.url(), NEVER_PURGED);
    }

    private <T> CompletableFuture<T> run(String operation, Supplier<T> action) {
        if (broken.containsKey(operation)) {
            return CompletableFuture.failedFuture(broken.get(operation));
        }
        CompletableFuture<Void> gate = gates.remove(operation);
        return gate == null ? CompletableFuture.completedFuture(action.get()) : gate.thenApply(open -> action.get());
    }
}
