package io.fetchcache.cache.fleet;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.cache.BackendException;
import io.fetchcache.domain.HostGate;
import io.fetchcache.support.Futures;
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
 * A {@link HostGate} made of two expiring notes a host: the last turn, and the hold. Each is in force for as long as
 * the store keeps it. Its text says when it was meant to end, which only tells a replica when to ask again.
 *
 * <p>If the store refuses the notes, the gate says so once and stands open from then on. Thread-safe.
 */
public final class FleetHostGate implements HostGate, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(FleetHostGate.class);
    private static final Attributes ACQUIRE = Attributes.of(AttributeKey.stringKey("op"), "acquire");
    private static final Attributes PENALIZE = Attributes.of(AttributeKey.stringKey("op"), "penalize");
    private static final Attributes SCOPE = Attributes.of(AttributeKey.stringKey("scope"), "domain");
    private static final long SHORTEST_PAUSE_MILLIS = 10;
    private static final Turn GO = new Turn.Go();

    private final Notes notes;
    private final Clock clock;
    private final LongCounter errors;
    private final ObservableLongGauge degradedGauge;
    private final AtomicBoolean refused = new AtomicBoolean();
    private final AtomicBoolean failing = new AtomicBoolean();

    public FleetHostGate(Notes notes, Clock clock, OpenTelemetry openTelemetry) {
        this.notes = notes;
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
        return orElse(
                GO,
                ACQUIRE,
                () -> Futures.then(
                        notes.get(key(host, "hold")),
                        hold -> hold.isEmpty()
                                ? takeTurn(key(host, "turn"), spacing)
                                : completedFuture(new Turn.Held(remaining(hold)))));
    }

    private CompletableFuture<Turn> takeTurn(String key, Duration spacing) {
        if (spacing.toMillis() <= 0) {
            return completedFuture(GO);
        }
        return Futures.then(
                notes.putIfAbsent(key, note(spacing), spacing),
                taken -> taken
                        ? completedFuture(GO)
                        : Futures.map(notes.get(key), turn -> new Turn.TooSoon(remaining(turn))));
    }

    @Override
    public CompletableFuture<Void> hold(String host, Duration length) {
        if (length.toMillis() <= 0) {
            return completedFuture(null);
        }
        String key = key(host, "hold");
        // Not tied to the caller's future: a hold is for the whole fleet, whatever becomes of the fetch that met it.
        return orElse(
                        true,
                        PENALIZE,
                        () -> Futures.then(
                                notes.putIfAbsent(key, note(length), length),
                                placed -> placed ? completedFuture(true) : lengthen(key, length)))
                .thenAccept(placed -> {});
    }

    private CompletableFuture<Boolean> lengthen(String key, Duration length) {
        return Futures.then(
                notes.get(key),
                hold -> remaining(hold).compareTo(length) >= 0
                        ? completedFuture(false)
                        : Futures.map(notes.put(key, note(length), length), nothing -> true));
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

    private static String key(String host, String kind) {
        return "domain:{" + host + "}:" + kind;
    }

    /** The end by this replica's clock, and the length, both in milliseconds. */
    private String note(Duration length) {
        return (clock.millis() + length.toMillis()) + " " + length.toMillis();
    }

    /** However far two clocks differ, this is never zero and never more than the note's whole length. */
    private Duration remaining(String note) {
        String[] fields = note.split(" ", 2);
        long millis;
        try {
            millis = fields.length < 2
                    ? 0
                    : Math.min(Long.parseLong(fields[0]) - clock.millis(), Long.parseLong(fields[1]));
        } catch (NumberFormatException e) {
            millis = 0;
        }
        return Duration.ofMillis(Math.max(SHORTEST_PAUSE_MILLIS, millis));
    }
}
