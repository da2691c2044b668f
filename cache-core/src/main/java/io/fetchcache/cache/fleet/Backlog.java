package io.fetchcache.cache.fleet;

import io.fetchcache.domain.CacheKey;
import io.fetchcache.support.Futures;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * The changes that this replica made while the shared store was away. They are sent when it is back; without that, the
 * store would undo them, and a purged or deleted page would return. It holds no documents. Thread-safe.
 */
final class Backlog {
    /** Past this, the oldest change of the least important kind is dropped. */
    private static final int MOST_CHANGES = 4096;

    /** From least to most important: a lost store costs a fetch, and the others bring a page back. */
    enum Kind {
        STORE,
        REMOVAL,
        PURGE
    }

    private sealed interface Subject {}

    private record OneEntry(CacheKey key) implements Subject {}

    private record WholeUrl(String url) implements Subject {}

    private record Change(Subject subject, Kind kind, Supplier<CompletableFuture<Void>> send) {}

    private final Map<Subject, Change> changes = new LinkedHashMap<>();
    private final BooleanSupplier storeIsUp;
    private boolean sending;

    Backlog(BooleanSupplier storeIsUp) {
        this.storeIsUp = storeIsUp;
    }

    void addWrite(CacheKey key, Kind kind, Supplier<CompletableFuture<Void>> send) {
        add(new Change(new OneEntry(key), kind, send));
    }

    void addPurge(CacheKey key, Supplier<CompletableFuture<Void>> send) {
        add(new Change(new WholeUrl(key.url()), Kind.PURGE, send));
    }

    synchronized void dropWrite(CacheKey key) {
        changes.remove(new OneEntry(key));
    }

    synchronized void dropPurge(CacheKey key) {
        changes.remove(new WholeUrl(key.url()));
    }

    synchronized boolean hasWrite(CacheKey key) {
        return changes.containsKey(new OneEntry(key));
    }

    synchronized boolean hasPurge(CacheKey key) {
        return changes.containsKey(new WholeUrl(key.url()));
    }

    /** Sends the changes one at a time, oldest first, for as long as the store is up. */
    void send() {
        Change next;
        synchronized (this) {
            if (sending || changes.isEmpty() || !storeIsUp.getAsBoolean()) {
                return;
            }
            sending = true;
            next = changes.values().iterator().next();
        }
        // On another thread, or a run of changes that end at once would deepen the stack without limit.
        CompletableFuture<Void> sent = Futures.attempt(next.send()).whenCompleteAsync((nothing, failure) -> {});
        Futures.whenDone(sent, (nothing, failure) -> {
            synchronized (this) {
                sending = false;
                // One that fails while the store is well, such as an entry over its cap, would only fail again.
                if (failure == null || storeIsUp.getAsBoolean()) {
                    changes.remove(next.subject(), next);
                }
            }
            send();
        });
    }

    private synchronized void add(Change change) {
        changes.remove(change.subject());
        changes.put(change.subject(), change);
        if (changes.size() > MOST_CHANGES) {
            changes.remove(Collections.min(changes.values(), Comparator.comparing(Change::kind))
                    .subject());
        }
    }
}
