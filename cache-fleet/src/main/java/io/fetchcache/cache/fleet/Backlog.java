package io.fetchcache.cache.fleet;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.cache.fleet.FleetStatus.State;
import io.fetchcache.domain.CacheKey;
import io.fetchcache.support.Futures;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/**
 * The purges and removals that the shared store missed while it was away. They are sent when it is back, or a purged,
 * deleted or replaced page would return from it. It holds no documents. Thread-safe.
 */
final class Backlog {
    /** Of each kind. Past this, the oldest is dropped. */
    private static final int MAX_CHANGES = 4096;

    private final SharedBackend shared;

    /** How long each purge's token must last. */
    private final Map<CacheKey, Duration> purges = new LinkedHashMap<>();

    /** When each key's stored entry became out of date. */
    private final Map<CacheKey, Instant> removals = new LinkedHashMap<>();

    private boolean sending;

    Backlog(SharedBackend shared) {
        this.shared = shared;
    }

    void addPurge(CacheKey key, Duration keepFor) {
        add(purges, wholeUrl(key), keepFor);
    }

    /** The store's entry is to be removed, unless its fetch began after {@code outdatedAt}. */
    void addRemoval(CacheKey key, Instant outdatedAt) {
        add(removals, key, outdatedAt);
    }

    /** The store has been given a newer state of this key. */
    synchronized void dropRemoval(CacheKey key) {
        removals.remove(key);
    }

    synchronized boolean hasPurge(CacheKey key) {
        return purges.containsKey(wholeUrl(key));
    }

    /** Whether the store has yet to hear of a change to this key, so that what it holds cannot be trusted. */
    synchronized boolean affects(CacheKey key) {
        return removals.containsKey(key) || hasPurge(key);
    }

    /** Sends the changes one at a time, purges first, for as long as the store is up. */
    void send() {
        Supplier<CompletableFuture<Void>> next;
        synchronized (this) {
            if (sending
                    || (purges.isEmpty() && removals.isEmpty())
                    || shared.status().state() != State.CONNECTED) {
                return;
            }
            sending = true;
            next = purges.isEmpty() ? oldest(removals, this::removeUnlessNewer) : oldest(purges, shared::purge);
        }
        // On another thread, or a run of changes that end at once would deepen the stack without limit.
        Futures.whenDone(Futures.attempt(next).whenCompleteAsync((nothing, failure) -> {}), (nothing, failure) -> {
            synchronized (this) {
                sending = false;
            }
            send();
        });
    }

    private <V> Supplier<CompletableFuture<Void>> oldest(
            Map<CacheKey, V> changes, BiFunction<CacheKey, V, CompletableFuture<Void>> send) {
        CacheKey key = changes.keySet().iterator().next();
        V change = Objects.requireNonNull(changes.get(key));
        return () -> send.apply(key, change).whenComplete((nothing, failure) -> {
            // One that fails while the store is well would only fail again.
            if (failure == null || shared.status().state() == State.CONNECTED) {
                synchronized (this) {
                    changes.remove(key, change);
                }
            }
        });
    }

    private CompletableFuture<Void> removeUnlessNewer(CacheKey key, Instant outdatedAt) {
        return Futures.then(
                shared.getLatest(key),
                stored -> stored.filter(entry -> !entry.startedAt().isAfter(outdatedAt))
                                .isPresent()
                        ? shared.remove(key)
                        : completedFuture(null));
    }

    private <V> void add(Map<CacheKey, V> changes, CacheKey key, V change) {
        if (shared.status().state() == State.REFUSED) {
            return;
        }
        synchronized (this) {
            changes.put(key, change);
            if (changes.size() > MAX_CHANGES) {
                changes.remove(changes.keySet().iterator().next());
            }
        }
        // The store may have come back since it failed.
        send();
    }

    private static CacheKey wholeUrl(CacheKey key) {
        return new CacheKey("", key.url(), "");
    }
}
