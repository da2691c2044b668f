package io.fetchcache.cache.fleet;

import static java.util.concurrent.CompletableFuture.failedFuture;

import io.fetchcache.cache.Backend;
import io.fetchcache.cache.Entry;
import io.fetchcache.cache.Leases;
import io.fetchcache.cache.fleet.FleetStatus.State;
import io.fetchcache.domain.CacheKey;
import io.fetchcache.domain.HostGate;
import io.fetchcache.domain.Jobs;
import io.fetchcache.support.Futures;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.metrics.ObservableLongGauge;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A shared backend with a memory backend in front of it and behind it.
 *
 * <ul>
 *   <li>While the shared one is well, memory holds a near copy of hot entries, at most a second behind.
 *   <li>While it is away, memory serves and stores. Only a read that memory cannot answer fails, and a purge, which
 *       then holds on this replica alone. When it is back, it is sent the purges and removals that it missed.
 *   <li>Once it {@linkplain State#REFUSED refuses} us, memory is the cache for good, and one line at ERROR says why.
 * </ul>
 *
 * <p>Thread-safe. It owns both backends: nothing else may write to the memory one, and closing it closes them.
 */
public final class Failover implements Backend {
    private static final Logger LOG = LoggerFactory.getLogger(Failover.class);
    private static final AttributeKey<String> BACKEND = AttributeKey.stringKey("backend");

    private final SharedBackend shared;
    private final Backend memory;
    private final PurgeWatch purges;
    private final Backlog backlog;
    private final NearCopy nearCopy;
    private final Clock clock;
    private final ObservableLongGauge backendGauge;

    /** @param onBackendChange is given the memory backend's name if the cache moves there. It must not block */
    public Failover(SharedBackend shared, Backend memory, Consumer<String> onBackendChange) {
        this.shared = shared;
        this.memory = memory;
        clock = shared.setup.clock();
        purges = new PurgeWatch(shared, clock, shared.setup.timer());
        backlog = new Backlog(shared);
        nearCopy = new NearCopy(shared, memory, purges, backlog, clock);
        backendGauge = shared.setup
                .openTelemetry()
                .getMeter("io.fetchcache.cache")
                .gaugeBuilder("omnifeed_cache_backend")
                .setDescription("1 for the backend that holds the cache, 0 for the other.")
                .ofLongs()
                .buildWithCallback(gauge -> {
                    String active = name();
                    for (String backend : List.of(shared.name(), memory.name())) {
                        gauge.record(backend.equals(active) ? 1 : 0, Attributes.of(BACKEND, backend));
                    }
                });
        shared.watch(status -> statusChanged(status, onBackendChange));
    }

    /** The active backend's name. It stays the shared one's while that is only away. */
    @Override
    public String name() {
        return (storeIs(State.REFUSED) ? memory : shared).name();
    }

    /** The shared backend's name, such as {@code redis} or {@code disk}, whether or not it is in use. */
    public String sharedName() {
        return shared.name();
    }

    /**
     * {@code jobs}, made known to the other replicas, so that any of them can answer for one. Close the result before
     * this backend.
     *
     * @param retention how long the shared store keeps a job's result
     */
    public Jobs share(Jobs jobs, Duration retention) {
        return new SharedJobs(jobs, new JobStore(shared, retention), shared.setup.timer());
    }

    /** Whether the shared backend is in use and, if not, why and what to do. Never blocks. */
    public FleetStatus status() {
        return shared.status();
    }

    /** The host budgets that the replicas share. They stay shared if only the cache's keys are refused. */
    public HostGate hostGate() {
        return shared.hostGate();
    }

    @Override
    public CompletableFuture<Optional<Entry>> get(CacheKey key) {
        return read(key).thenApply(Read::entry);
    }

    @Override
    public CompletableFuture<Read> read(CacheKey key) {
        return nearCopy.read(key);
    }

    @Override
    public CompletableFuture<Optional<Entry>> getLatest(CacheKey key) {
        return nearCopy.readLatest(key).thenApply(Read::entry);
    }

    /** If the store is up and refuses the entry, memory does not keep it either: the next read would discard it. */
    @Override
    public CompletableFuture<Void> put(CacheKey key, Entry entry, Duration keepFor) {
        return nearCopy.change(
                key,
                () -> Futures.branch(
                        shared.put(key, entry, keepFor),
                        stored -> {
                            backlog.dropRemoval(key);
                            CompletableFuture<Void> kept = nearCopy.keep(key, entry, keepFor);
                            return shared.mayHold(entry) ? kept.exceptionally(tooLarge -> null) : kept;
                        },
                        failure -> {
                            if (storeIs(State.CONNECTED)) {
                                return failedFuture(failure);
                            }
                            backlog.addRemoval(key, entry.startedAt());
                            return nearCopy.keep(key, entry, keepFor);
                        }));
    }

    @Override
    public CompletableFuture<Void> remove(CacheKey key) {
        return nearCopy.change(
                key,
                () -> Futures.branch(shared.remove(key), removed -> nearCopy.drop(key), failure -> {
                    backlog.addRemoval(key, clock.instant());
                    return nearCopy.drop(key);
                }));
    }

    /** Memory's tokens stand in for the store's while that is away, or has yet to hear of a purge. */
    @Override
    public CompletableFuture<String> purgeToken(CacheKey key) {
        return backlog.hasPurge(key)
                ? memory.purgeToken(key)
                : Futures.recover(shared.purgeToken(key), failure -> memory.purgeToken(key));
    }

    @Override
    public CompletableFuture<String> createPurgeToken(CacheKey key, Duration keepFor) {
        return Futures.recover(shared.createPurgeToken(key, keepFor), failure -> memory.purgeToken(key));
    }

    /** If the store cannot be told, this replica is purged and the future fails, since the page is still there. */
    @Override
    public CompletableFuture<Void> purge(CacheKey key, Duration keepFor) {
        return nearCopy.change(
                key,
                () -> Futures.branch(shared.purge(key, keepFor), stored -> memory.purge(key, keepFor), failure -> {
                    backlog.addPurge(key, keepFor);
                    return Futures.then(memory.purge(key, keepFor), nothing -> failedFuture(failure));
                }));
    }

    @Override
    public Leases leases() {
        return shared.leases();
    }

    /** Gives up the leases that this replica holds, so that others take over at once, and closes both backends. */
    @Override
    public void close() {
        backendGauge.close();
        purges.close();
        shared.close();
        memory.close();
    }

    private boolean storeIs(State state) {
        return shared.status().state() == state;
    }

    private void statusChanged(FleetStatus status, Consumer<String> onBackendChange) {
        if (status.state() == State.CONNECTED) {
            backlog.send();
        } else if (status.state() == State.REFUSED) {
            LOG.error(
                    "{} This process now caches in its own memory, and shares nothing until it restarts. {}",
                    status.cause(),
                    status.fix());
            onBackendChange.accept(memory.name());
        }
    }
}
