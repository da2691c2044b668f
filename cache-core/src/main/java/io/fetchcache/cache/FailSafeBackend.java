package io.fetchcache.cache;

import io.fetchcache.cache.internal.Durations;
import io.fetchcache.domain.CacheKey;
import io.fetchcache.domain.FetchException;
import io.fetchcache.support.Futures;
import io.fetchcache.support.Timer;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Wraps a {@link Backend} so that, whatever the backend does, its reads and writes end soon and never fail. */
final class FailSafeBackend {
    private static final Logger LOG = LoggerFactory.getLogger(FailSafeBackend.class);

    /** Backends have their own, shorter timeouts. This one is for a backend that breaks that promise. */
    private static final Duration TIMEOUT = Duration.ofSeconds(5);

    private static final long WARNING_INTERVAL_MILLIS = 60_000;

    /** How a write ended. */
    enum Write {
        DONE,
        /** A purge or a newer fetch came first, or the document is not one to keep. */
        SKIPPED,
        TOO_LARGE,
        FAILED
    }

    private final Backend backend;
    private final Duration tokenLifetime;
    private final Clock clock;
    private final Timer timer;
    private final AtomicLong nextWarning = new AtomicLong(Long.MIN_VALUE);

    /** @param tokenLifetime how long a purge token must last to outlive the entries that it hides */
    FailSafeBackend(Backend backend, Duration tokenLifetime, Clock clock, Timer timer) {
        this.backend = backend;
        this.tokenLifetime = tokenLifetime;
        this.clock = clock;
        this.timer = timer;
    }

    /** Empty if the backend failed. */
    CompletableFuture<Optional<Backend.Read>> read(CacheKey key) {
        return call(() -> backend.read(key), Optional::of, failure -> Optional.empty());
    }

    CompletableFuture<Optional<Entry>> getLatest(CacheKey key) {
        return callOr(Optional.empty(), () -> backend.getLatest(key));
    }

    /** If the token cannot be read, the answer is "never purged". Any real token then hides what the fetch stores. */
    CompletableFuture<String> purgeToken(CacheKey key) {
        return callOr(Backend.NEVER_PURGED, () -> backend.purgeToken(key));
    }

    CompletableFuture<String> createPurgeToken(CacheKey key) {
        return callOr(Backend.NEVER_PURGED, () -> backend.createPurgeToken(key, tokenLifetime));
    }

    CompletableFuture<Write> put(CacheKey key, Entry entry, Duration keepFor) {
        return write(() -> backend.put(key, entry, keepFor));
    }

    CompletableFuture<Write> remove(CacheKey key) {
        return write(() -> backend.remove(key));
    }

    /** The one call whose failure is passed on. Cancelling the result does not stop the purge. */
    CompletableFuture<Void> purge(CacheKey key) {
        return bounded(() -> backend.purge(key, tokenLifetime)).copy();
    }

    /** Not wrapped, because a wrapper's future that was cancelled just as the lease arrived would lose the lease. */
    Leases leases() {
        return backend.leases();
    }

    CompletableFuture<Leases.Holder> holderOf(Leases.Lease lease) {
        return callOr(Leases.Holder.UNKNOWN, lease::holder);
    }

    CompletableFuture<Write> end(Leases.Lease lease, Leases.LeaseOutcome outcome) {
        return write(() -> lease.end(outcome));
    }

    private CompletableFuture<Write> write(Supplier<CompletableFuture<Void>> operation) {
        return call(
                operation,
                done -> Write.DONE,
                failure -> failure instanceof BackendException.TooLarge ? Write.TOO_LARGE : Write.FAILED);
    }

    private <T> CompletableFuture<T> callOr(T fallback, Supplier<CompletableFuture<T>> operation) {
        return call(operation, value -> value, failure -> fallback);
    }

    /** Cancelling the result does not reach the backend, which never has to undo half an operation. */
    private <T, R> CompletableFuture<R> call(
            Supplier<CompletableFuture<T>> operation, Function<T, R> onValue, Function<Throwable, R> onFailure) {
        return bounded(operation).handle((value, failure) -> {
            if (failure == null) {
                return onValue.apply(value);
            }
            Throwable cause = FetchException.unwrap(failure);
            warn(cause);
            return onFailure.apply(cause);
        });
    }

    private <T> CompletableFuture<T> bounded(Supplier<CompletableFuture<T>> operation) {
        return Futures.within(TIMEOUT, timer, Futures.attempt(operation), FailSafeBackend::timedOut);
    }

    private static BackendException timedOut() {
        return new BackendException.Unavailable("The cache did not answer within " + Durations.inWords(TIMEOUT), null);
    }

    private void warn(Throwable failure) {
        long now = clock.millis();
        long due = nextWarning.get();
        if (!(failure instanceof BackendException.TooLarge)
                && now >= due
                && nextWarning.compareAndSet(due, now + WARNING_INTERVAL_MILLIS)) {
            String cause = failure instanceof BackendException ? failure.getMessage() : failure.toString();
            LOG.warn("The cache backend failed, so requests go to their origins: {}", cause);
        }
    }
}
