package io.fetchcache.cache.fleet;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.cache.BackendException;
import io.fetchcache.domain.HostGate;
import io.fetchcache.support.Futures;
import io.fetchcache.support.KeyedQueue;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.metrics.LongCounter;
import io.opentelemetry.api.metrics.Meter;
import io.opentelemetry.api.metrics.ObservableLongGauge;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A {@link HostGate} made of one expiring key a host. A request may go if it can create the key, which then lasts for
 * the spacing. A hold overwrites the key with one that lasts longer. The value says when it was meant to end, which
 * only tells a replica when to ask again.
 *
 * <p>If the store refuses these keys, the gate says so once and stands open from then on. Thread-safe.
 */
final class FleetHostGate implements HostGate, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(FleetHostGate.class);
    private static final Attributes ACQUIRE = Attributes.of(AttributeKey.stringKey("op"), "acquire");
    private static final Attributes PENALIZE = Attributes.of(AttributeKey.stringKey("op"), "penalize");
    private static final Attributes SCOPE = Attributes.of(AttributeKey.stringKey("scope"), "domain");
    private static final long MIN_PAUSE_MILLIS = 10;
    private static final Turn GO = new Turn.Go();

    private static final String HOLD = " hold";

    private final KeyValueStore store;
    private final Clock clock;
    private final LongCounter errors;
    private final ObservableLongGauge degradedGauge;
    private final KeyedQueue<String> holds = new KeyedQueue<>();
    private final AtomicBoolean refused = new AtomicBoolean();
    private final AtomicBoolean failing = new AtomicBoolean();

    FleetHostGate(KeyValueStore store, Clock clock, OpenTelemetry openTelemetry) {
        this.store = store;
        this.clock = clock;
        Meter meter = openTelemetry.getMeter("io.fetchcache.cache");
        errors = meter.counterBuilder("omnifeed_ratelimit_backend_errors")
                .setDescription("Times that the shared host budgets stopped working.")
                .build();
        degradedGauge = meter.gaugeBuilder("omnifeed_ratelimit_degraded")
                .setDescription("1 while this replica keeps its host budgets alone.")
                .ofLongs()
                .buildWithCallback(gauge -> gauge.record(refused.get() || failing.get() ? 1 : 0, SCOPE));
    }

    @Override
    public CompletableFuture<Turn> tryTurn(String host, Duration spacing) {
        String key = key(host);
        return orElse(GO, ACQUIRE, () -> {
            if (spacing.toMillis() <= 0) {
                return Futures.map(store.get(key), value -> value.endsWith(HOLD) ? refusal(value) : GO);
            }
            return Futures.then(
                    store.putIfAbsent(key, value(spacing), spacing),
                    taken -> taken ? completedFuture(GO) : Futures.map(store.get(key), this::refusal));
        });
    }

    private Turn refusal(String value) {
        return value.endsWith(HOLD) ? new Turn.Held(remaining(value)) : new Turn.TooSoon(remaining(value));
    }

    @Override
    public CompletableFuture<Void> hold(String host, Duration length) {
        String key = key(host);
        Supplier<CompletableFuture<Boolean>> lengthen = () -> Futures.then(
                store.get(key),
                value -> remaining(value).compareTo(length) >= 0
                        ? completedFuture(false)
                        : Futures.map(store.put(key, value(length) + HOLD, length), nothing -> true));
        // Not tied to the caller's future: a hold is for the whole fleet, whatever becomes of the fetch that met it.
        return holds.run(host, () -> orElse(false, PENALIZE, lengthen)).thenAccept(placed -> {});
    }

    @Override
    public void close() {
        degradedGauge.close();
    }

    private <T> CompletableFuture<T> orElse(T fallback, Attributes op, Supplier<CompletableFuture<T>> work) {
        if (refused.get()) {
            return completedFuture(fallback);
        }
        return Futures.branch(
                Futures.attempt(work),
                answer -> {
                    failing.set(false);
                    return completedFuture(answer);
                },
                failure -> {
                    if (failure instanceof BackendException.PermissionDenied && refused.compareAndSet(false, true)) {
                        LOG.warn("This replica now keeps host spacing and holds alone. {}", failure.getMessage());
                    }
                    if (failing.compareAndSet(false, true)) {
                        errors.add(1, op);
                    }
                    return completedFuture(fallback);
                });
    }

    private static String key(String host) {
        return "domain:{" + host + "}:turn";
    }

    /** The end by this replica's clock, and the length, both in milliseconds. */
    private String value(Duration length) {
        return (clock.millis() + length.toMillis()) + " " + length.toMillis();
    }

    /** However far two clocks differ, this is never zero and never more than the value's whole length. */
    private Duration remaining(String value) {
        String[] fields = value.split(" ", 3);
        long millis;
        try {
            millis = fields.length < 2
                    ? 0
                    : Math.min(Long.parseLong(fields[0]) - clock.millis(), Long.parseLong(fields[1]));
        } catch (NumberFormatException e) {
            millis = 0;
        }
        return Duration.ofMillis(Math.max(MIN_PAUSE_MILLIS, millis));
    }
}
