package io.fetchcache.cache.fleet;

import io.fetchcache.cache.Backend;
import io.fetchcache.cache.Entry;
import io.fetchcache.domain.CacheKey;
import io.fetchcache.domain.HostGate;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** A backend that several replicas use, with what a {@link Failover} needs to keep a copy of it in memory. */
public interface SharedBackend extends Backend {

    /** Like {@link #getLatest}, with all that a copy of the entry needs. */
    CompletableFuture<Reading> read(CacheKey key);

    /**
     * Whether {@link #read} would still give the entry that {@code copy} was made of. The copy's own purge token is not
     * looked at. It costs a small read, whatever the entry's size.
     */
    CompletableFuture<Boolean> holds(CacheKey key, Entry copy);

    /** A token that changes with every purge of any URL, or the empty string if there has been none lately. */
    CompletableFuture<String> lastPurge();

    /** The host budgets that the replicas share. */
    HostGate hostGate();

    /** Never blocks. It changes before the call that met the change fails. */
    FleetStatus status();

    /** Tells {@code listener} the status now, and then each change in order. The listener must not block. */
    void watch(Consumer<FleetStatus> listener);

    /**
     * What the store holds for a key.
     *
     * @param keepFor how much longer the store will keep the entry, if there is one
     */
    record Reading(Optional<Entry> entry, Duration keepFor) {}
}
