package io.fetchcache.cache.fleet;

import io.fetchcache.cache.Backend;
import io.fetchcache.cache.Entry;
import io.fetchcache.cache.Leases;
import io.fetchcache.cache.fleet.FleetStatus.State;
import io.fetchcache.domain.CacheKey;
import io.fetchcache.domain.HostGate;
import io.fetchcache.support.Timer;
import io.opentelemetry.api.OpenTelemetry;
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
 *       then holds on this replica alone. The shared one is sent what it missed when it is back.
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
    private final NearCopy nearCopy;
    private final ObservableLongGauge backendGauge;

    private Failover(Builder builder) {
        shared = builder.shared;
        memory = builder.memory;
        purges = new PurgeWatch(shared, builder.clock, builder.timer);
        nearCopy = new NearCopy(shared, memory, purges, builder.clock);
        backendGauge = builder.openTelemetry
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
    }

    public static Builder builder(SharedBackend shared, Backend memory) {
        return new Builder(shared, memory);
    }

    /** The active backend's name. It stays the shared one's while that is only away. */
    @Override
    public String name() {
        return active().name();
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
        return isRefused() ? nearCopy.unconfirmedCopy(key) : nearCopy.get(key);
    }

    @Override
    public CompletableFuture<Optional<Entry>> getLatest(CacheKey key) {
        return isRefused() ? nearCopy.unconfirmedCopy(key) : nearCopy.getLatest(key);
    }

    @Override
    public CompletableFuture<Void> put(CacheKey key, Entry entry, Duration keepFor) {
        return active().put(key, entry, keepFor);
    }

    @Override
    public CompletableFuture<Void> remove(CacheKey key) {
        return active().remove(key);
    }

    @Override
    public CompletableFuture<String> purgeToken(CacheKey key) {
        return active().purgeToken(key);
    }

    @Override
    public CompletableFuture<Void> purge(CacheKey key, Duration keepFor) {
        return active().purge(key, keepFor);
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

    private Backend active() {
        return isRefused() ? memory : nearCopy;
    }

    private boolean isRefused() {
        return shared.status().state() == State.REFUSED;
    }

    private void statusChanged(FleetStatus status, Consumer<String> onBackendChange) {
        if (status.state() == State.CONNECTED) {
            nearCopy.catchUp();
        } else if (status.state() == State.REFUSED) {
            LOG.error(
                    "{} This replica now caches in its own memory, and shares nothing until it restarts. {}",
                    status.cause(),
                    status.fix());
            onBackendChange.accept(memory.name());
        }
    }

    /** The settings of a {@link Failover}. */
    public static final class Builder {
        private final SharedBackend shared;
        private final Backend memory;
        private Clock clock = Clock.systemUTC();
        private Timer timer = Timer.SYSTEM;
        private OpenTelemetry openTelemetry = OpenTelemetry.noop();
        private Consumer<String> onBackendChange = name -> {};

        private Builder(SharedBackend shared, Backend memory) {
            this.shared = shared;
            this.memory = memory;
        }

        public Builder clock(Clock clock) {
            this.clock = clock;
            return this;
        }

        public Builder timer(Timer timer) {
            this.timer = timer;
            return this;
        }

        public Builder openTelemetry(OpenTelemetry openTelemetry) {
            this.openTelemetry = openTelemetry;
            return this;
        }

        /** Is given the memory backend's name if the cache moves there. It must not block. */
        public Builder onBackendChange(Consumer<String> listener) {
            this.onBackendChange = listener;
            return this;
        }

        public Failover build() {
            Failover failover = new Failover(this);
            Consumer<String> listener = onBackendChange;
            shared.watch(status -> failover.statusChanged(status, listener));
            failover.purges.start();
            return failover;
        }
    }
}
