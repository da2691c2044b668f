package io.fetchcache.backend.redis;

import io.fetchcache.backend.redis.RedisFault.Kind;
import io.fetchcache.cache.BackendException;
import io.fetchcache.cache.fleet.FleetStatus;
import io.fetchcache.cache.fleet.FleetStatus.State;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.metrics.LongCounter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tracks whether Redis can be used, and reports each change to the log, the error counter and the listeners. */
final class RedisHealth {
    private static final Logger LOG = LoggerFactory.getLogger(RedisBackend.class);
    private static final AttributeKey<String> OP = AttributeKey.stringKey("op");
    private static final AttributeKey<String> KIND = AttributeKey.stringKey("kind");

    private final RedisSettings settings;
    private final LongCounter errors;
    private final List<Consumer<FleetStatus>> listeners = new ArrayList<>();
    private volatile FleetStatus status = FleetStatus.CONNECTING;
    private FleetStatus whenConnected = FleetStatus.CONNECTED;
    private volatile Optional<BackendException> refusal = Optional.empty();

    RedisHealth(RedisSettings settings) {
        this.settings = settings;
        this.errors = settings.openTelemetry()
                .getMeter("io.fetchcache.backend.redis")
                .counterBuilder("omnifeed_cache_backend_errors")
                .setDescription("Failures of Redis, by operation and kind.")
                .build();
        // A series that begins at 1 shows no increase, and a refusal happens only once.
        for (RedisFault.Op op : RedisFault.Op.values()) {
            for (Kind kind : Kind.values()) {
                errors.add(0, labels(op, kind));
            }
        }
    }

    FleetStatus status() {
        return status;
    }

    /** Why the cache has given Redis up, if it has. */
    Optional<BackendException> refusal() {
        return refusal;
    }

    synchronized void watch(Consumer<FleetStatus> listener) {
        listeners.add(listener);
        tell(listener, status);
    }

    synchronized void connected() {
        if (status.state() == State.AWAY) {
            LOG.info("{} is in use again.", settings.deployment().name());
        }
        if (refusal.isEmpty()) {
            change(whenConnected);
        }
    }

    /** Records that Redis refuses the keys of host spacing and holds. The cache goes on using it. */
    synchronized void hostKeysRefused(Diagnosis diagnosis) {
        whenConnected = new FleetStatus(
                State.CONNECTED,
                "The cache is shared, but host spacing and holds are not, until this replica restarts. "
                        + diagnosis.cause(settings.deployment(), settings.hostPrefix()),
                diagnosis.fix(settings));
        if (status.state() == State.CONNECTED) {
            change(whenConnected);
        }
    }

    /** Records a failure. After a permanent one, no more are recorded. */
    synchronized void failed(Diagnosis diagnosis) {
        if (refusal.isPresent()) {
            return;
        }
        RedisFault fault = diagnosis.fault();
        errors.add(1, labels(fault.op(), fault.kind()));
        tell(settings.onError(), fault);
        String cause = diagnosis.cause(settings.deployment(), settings.prefix());
        String fix = diagnosis.fix(settings);
        if (fault.kind() == Kind.TRANSIENT) {
            if (status.state() != State.AWAY) {
                LOG.warn(
                        "{} It is tried again every {} ms. {}",
                        cause,
                        settings.cooldown().toMillis(),
                        fix);
            }
            change(new FleetStatus(State.AWAY, cause, fix));
            return;
        }
        // In this order, so that the status has changed before any call fails with the refusal.
        status = new FleetStatus(State.REFUSED, cause, fix);
        refusal = Optional.of(exception(diagnosis, settings.prefix()));
        listeners.forEach(listener -> tell(listener, status));
    }

    /** What a call under {@code prefix} fails with. Lettuce's exception is left out, as it may hold the password. */
    BackendException exception(Diagnosis diagnosis, String prefix) {
        String message = diagnosis.cause(settings.deployment(), prefix) + " " + diagnosis.fix(settings);
        return diagnosis.fault().kind() == Kind.NOPERM
                ? new BackendException.PermissionDenied(message, null)
                : new BackendException.Unavailable(message, null);
    }

    private void change(FleetStatus next) {
        if (!next.equals(status)) {
            status = next;
            listeners.forEach(listener -> tell(listener, next));
        }
    }

    private static <T> void tell(Consumer<T> listener, T news) {
        try {
            listener.accept(news);
        } catch (RuntimeException e) {
            LOG.warn("A listener of the Redis backend failed.", e);
        }
    }

    private static Attributes labels(RedisFault.Op op, Kind kind) {
        return Attributes.of(OP, op.toString(), KIND, kind.toString());
    }
}
