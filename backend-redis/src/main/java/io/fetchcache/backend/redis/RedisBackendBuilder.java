package io.fetchcache.backend.redis;

import io.fetchcache.cache.Backend;
import io.fetchcache.cache.fleet.Failover;
import io.fetchcache.cache.fleet.FleetStatus;
import io.fetchcache.cache.fleet.FleetStatus.State;
import io.fetchcache.support.Checks;
import io.fetchcache.support.MemoryBudget;
import io.fetchcache.support.Timer;
import io.opentelemetry.api.OpenTelemetry;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The settings of a {@link RedisBackend}. A setter throws {@link IllegalArgumentException} for a value that cannot
 * work. Building neither blocks nor fails, whatever state Redis is in.
 */
public final class RedisBackendBuilder {
    private final Deployment deployment;
    private final Function<Duration, ConnectionFactory> factoryForTimeout;
    private String prefix = "omnifeed:cache";
    private String hostPrefix = "omnifeed:ratelimit";
    private Duration timeout = Duration.ofMillis(250);
    private Duration connectTimeout = Duration.ofSeconds(10);
    private Duration probeTimeout = Duration.ofSeconds(2);
    private Duration cooldown = Duration.ofSeconds(30);
    private long maxItemBytes;
    private MemoryBudget memory = MemoryBudget.shared();
    private Clock clock = Clock.systemUTC();
    private Timer timer = Timer.SYSTEM;
    private OpenTelemetry openTelemetry = OpenTelemetry.noop();
    private Consumer<RedisFault> onError = fault -> {};
    private Consumer<String> onBackendChange = name -> {};

    RedisBackendBuilder(Deployment deployment, Function<Duration, ConnectionFactory> factoryForTimeout) {
        this.deployment = deployment;
        this.factoryForTimeout = factoryForTimeout;
    }

    /** What the keys of entries, leases and purge tokens begin with. The default is {@code omnifeed:cache}. */
    public RedisBackendBuilder prefix(String prefix) {
        this.prefix = checkedPrefix("prefix", prefix);
        return this;
    }

    /** What the keys of host spacing and holds begin with. The default is {@code omnifeed:ratelimit}. */
    public RedisBackendBuilder hostPrefix(String hostPrefix) {
        this.hostPrefix = checkedPrefix("host prefix", hostPrefix);
        return this;
    }

    /** How long Redis may leave a small command unanswered; a large value gets longer. The default is 250 ms. */
    public RedisBackendBuilder timeout(Duration timeout) {
        this.timeout = Checks.positive("timeout", timeout);
        return this;
    }

    /** How long connecting may take, unless the client is the caller's own. The default is 10 s. */
    public RedisBackendBuilder connectTimeout(Duration connectTimeout) {
        this.connectTimeout = Checks.positive("connectTimeout", connectTimeout);
        return this;
    }

    /** How long each command of the probe may take, and how long calls wait for the first. The default is 2 s. */
    public RedisBackendBuilder probeTimeout(Duration probeTimeout) {
        this.probeTimeout = Checks.positive("probeTimeout", probeTimeout);
        return this;
    }

    /** How long Redis is left alone after a transient failure. The default is 30 s. */
    public RedisBackendBuilder cooldown(Duration cooldown) {
        this.cooldown = Checks.positive("cooldown", cooldown);
        return this;
    }

    /** The largest value to store, as compressed. Zero or less, the default, means no cap. */
    public RedisBackendBuilder maxItemBytes(long maxItemBytes) {
        this.maxItemBytes = maxItemBytes;
        return this;
    }

    /** The heap that entries take while they are packed and unpacked. The default is {@link MemoryBudget#shared}. */
    public RedisBackendBuilder memory(MemoryBudget memory) {
        this.memory = memory;
        return this;
    }

    public RedisBackendBuilder clock(Clock clock) {
        this.clock = clock;
        return this;
    }

    /** Times the cooldown and the leases. Commands and connecting always run on real time. */
    public RedisBackendBuilder timer(Timer timer) {
        this.timer = timer;
        return this;
    }

    public RedisBackendBuilder openTelemetry(OpenTelemetry openTelemetry) {
        this.openTelemetry = openTelemetry;
        return this;
    }

    /** Is told each failure that the error counter counts. It must not block. */
    public RedisBackendBuilder onError(Consumer<RedisFault> listener) {
        this.onError = listener;
        return this;
    }

    /** Is given the memory backend's name if {@linkplain #buildWithFailover the cache} moves there. */
    public RedisBackendBuilder onBackendChange(Consumer<String> listener) {
        this.onBackendChange = listener;
        return this;
    }

    /** Redis alone: every read is a round trip, and every failure of Redis is a failure of the backend. */
    public RedisBackend build() {
        RedisSettings settings = new RedisSettings(
                deployment,
                prefix,
                hostPrefix,
                timeout,
                connectTimeout,
                probeTimeout,
                cooldown,
                maxItemBytes,
                memory,
                clock,
                timer,
                openTelemetry,
                onError);
        RedisHealth health = new RedisHealth(settings);
        Supplier<ConnectionFactory> factory = () -> factoryForTimeout.apply(settings.connectTimeout());
        return new RedisBackend(settings, health, new RedisConnection(settings, health, factory));
    }

    /** Redis with {@code memory} as its near copy and its fallback: the backend that a service should use. */
    public Failover buildWithFailover(Backend memory) {
        return new Failover(build(), memory, onBackendChange);
    }

    /**
     * Connects, probes and disconnects, blocking until that is done or has timed out. The state is never {@code
     * CONNECTING}. If it is {@code CONNECTED} and there is a cause, the cache works but host budgets are not shared.
     */
    public FleetStatus probe() {
        try (RedisBackend backend = build()) {
            CompletableFuture<FleetStatus> verdict = new CompletableFuture<>();
            backend.watch(status -> {
                if (status.state() != State.CONNECTING) {
                    verdict.complete(status);
                }
            });
            FleetStatus status = verdict.join();
            if (status.state() != State.CONNECTED) {
                return status;
            }
            return backend.probeHostKeys()
                    .handle((read, failure) -> backend.status())
                    .join();
        }
    }

    /** A colon at the end is dropped, since one is always added. */
    private static String checkedPrefix(String name, String prefix) {
        String bare = prefix.strip().replaceFirst(":+$", "");
        if (bare.isEmpty() || bare.chars().anyMatch(c -> c <= ' ')) {
            throw new IllegalArgumentException("The Redis " + name + " must not be empty or hold white space.");
        }
        return bare;
    }
}
