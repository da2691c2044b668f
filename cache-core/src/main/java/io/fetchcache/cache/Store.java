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

/** A backend as a request sees it: whatever the backend does, its reads and writes end soon and never fail. */
final class Store {
    private static final Logger LOG = LoggerFactory.getLogger(Store.class);
    /** Backends have their own, shorter timeouts. This one is for a backend that breaks that promise. */
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private static final long WARNING_INTERVAL_MILLIS = 60_000;

    record Read(Optional<Entry> entry, boolean failed) {
        static final Read NOTHING = new Read(Optional.empty(), false);
        static final Read FAILED = new Read(Optional.empty(), true);
    }

    enum Write {
        DONE,
        /** A purge or a newer fetch came first, or the document is not one to keep. */
        SKIPPED,
        TOO_LARGE,
        FAILED
    }

    private final Backend backend;
    private final Clock clock;
    private final Timer timer;
    private final AtomicLong nextWarning = new AtomicLong(Long.MIN_VALUE);

    Store(Backend backend, Clock clock, Timer timer) {
        this.backend = backend;
        this.clock = clock;
        this.timer = timer;
    }

    CompletableFuture<Read> get(CacheKey key) {
        return read(() -> backend.get(key));
    }

    CompletableFuture<Read> getLatest(CacheKey key) {
        return read(() -> backend.getLatest(key));
    }

    /** A token that cannot be read counts as none: if there is one, it hides whatever is stored without it. */
    CompletableFuture<String> purgeToken(CacheKey key) {
        return call(() -> backend.purgeToken(key), token -> token, failure -> Backend.NEVER_PURGED);
    }

    CompletableFuture<Write> put(CacheKey key, Entry entry, Duration keepFor) {
        return write(() -> backend.put(key, entry, keepFor));
    }

    CompletableFuture<Write> remove(CacheKey key) {
        return write(() -> backend.remove(key));
    }

    /** Cancelling the result does not stop the purge. */
    CompletableFuture<Void> purge(CacheKey key, Duration keepFor) {
        return bounded(() -> backend.purge(key, keepFor)).copy();
    }

    /** The backend's own future, here and below: a wrapper cancelled just as the lease arrives would lose it. */
    CompletableFuture<Leases.Claim> claim(CacheKey key, String purgeToken) {
        return Futures.attempt(() -> backend.leases().claim(key, purgeToken));
    }

    CompletableFuture<Leases.Lease> seize(CacheKey key, String purgeToken) {
        return Futures.attempt(() -> backend.leases().seize(key, purgeToken));
    }

    CompletableFuture<Boolean> wasTaken(Leases.Lease lease) {
        return call(lease::wasTaken, taken -> taken, failure -> false);
    }

    CompletableFuture<Write> end(Leases.Lease lease, Leases.Ending ending) {
        return write(() -> lease.end(ending));
    }

    private CompletableFuture<Read> read(Supplier<CompletableFuture<Optional<Entry>>> operation) {
        return call(operation, entry -> new Read(entry, false), failure -> Read.FAILED);
    }

    private CompletableFuture<Write> write(Supplier<CompletableFuture<Void>> operation) {
        return call(
                operation,
                done -> Write.DONE,
                failure -> failure instanceof BackendException.TooLarge ? Write.TOO_LARGE : Write.FAILED);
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
        return Futures.within(PATIENCE, timer, Futures.attempt(operation), Store::silence);
    }

    private static BackendException silence() {
        return new BackendException.Unavailable("The cache did not answer within " + Durations.inWords(PATIENCE), null);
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
