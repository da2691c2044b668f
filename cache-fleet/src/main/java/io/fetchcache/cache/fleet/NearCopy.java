package io.fetchcache.cache.fleet;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.fetchcache.cache.Backend;
import io.fetchcache.cache.Backend.Read;
import io.fetchcache.cache.Entry;
import io.fetchcache.cache.fleet.FleetStatus.State;
import io.fetchcache.cache.fleet.SharedBackend.Snapshot;
import io.fetchcache.domain.CacheKey;
import io.fetchcache.support.Futures;
import io.fetchcache.support.KeyedQueue;
import io.fetchcache.support.SingleFlight;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Keeps copies of the shared store's entries in memory. A copy is served without asking for a second after the store
 * has confirmed it, and for as long as the store is out of reach, unless the {@link PurgeWatch} doubts it.
 *
 * <p>The reads and writes of one URL run one after another. Otherwise this could happen:
 *
 * <ol>
 *   <li>A read gets an entry from the store, and is slow to unpack it.
 *   <li>A write or a purge changes the store, and then memory.
 *   <li>The read ends, and puts the old entry back in memory.
 * </ol>
 */
final class NearCopy {
    private static final long TRUSTED_MILLIS = 1000;

    /** Leaves time for a confirmation, or for its timeout, to end while the copy is still trusted. */
    private static final long REFRESH_AFTER_MILLIS = 500;

    private static final int MAX_CONFIRMATIONS = 50_000;

    /**
     * Records that a copy matched the store.
     *
     * @param atMillis when the store was asked, since the entry may have changed by the time the answer arrives
     * @param purgeToken what the store gave with it; empty after our own write, which the next read has to confirm
     */
    private record Confirmation(long atMillis, Optional<String> purgeToken, AtomicBoolean refreshing) {}

    private final SharedBackend shared;
    private final Backend memory;
    private final PurgeWatch purges;
    private final Backlog backlog;
    private final Clock clock;
    private final KeyedQueue<String> byUrl = new KeyedQueue<>();
    private final SingleFlight<CacheKey, Read> reads = new SingleFlight<>();
    private final Cache<CacheKey, Confirmation> confirmations = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumSize(MAX_CONFIRMATIONS)
            .build();

    NearCopy(SharedBackend shared, Backend memory, PurgeWatch purges, Backlog backlog, Clock clock) {
        this.shared = shared;
        this.memory = memory;
        this.purges = purges;
        this.backlog = backlog;
        this.clock = clock;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A refresh is for later callers, and its failure changes nothing.
    CompletableFuture<Read> read(CacheKey key) {
        // The confirmation is read first. Read second, it could vouch for a newer copy than the one in hand.
        Confirmation last = confirmations.getIfPresent(key);
        long age = last == null || last.purgeToken().isEmpty() ? -1 : clock.millis() - last.atMillis();
        // A negative age can also mean that the clock was set back, so the real one is unknown.
        if (last == null || age < 0 || age >= TRUSTED_MILLIS) {
            return askStore(key);
        }
        return Futures.then(memory.get(key), copy -> {
            if (copy.isEmpty()) {
                return askStore(key);
            }
            if (age >= REFRESH_AFTER_MILLIS
                    && !last.refreshing().get()
                    && !last.refreshing().getAndSet(true)) {
                askStore(key);
            }
            return completedFuture(new Read(copy, last.purgeToken()));
        });
    }

    /** Asks the store, however lately it confirmed the copy. */
    CompletableFuture<Read> readLatest(CacheKey key) {
        return byUrl.run(key.url(), () -> confirmOrLoad(key, shared::loadIfStored));
    }

    private CompletableFuture<Read> askStore(CacheKey key) {
        return reads.run(key, () -> byUrl.run(key.url(), () -> confirmOrLoad(key, shared::load)));
    }

    private CompletableFuture<Read> confirmOrLoad(CacheKey key, Function<CacheKey, CompletableFuture<Snapshot>> load) {
        if (backlog.affects(key)) {
            return memory.get(key).thenApply(copy -> new Read(copy, Optional.empty()));
        }
        long askedAt = clock.millis();
        return Futures.then(memory.get(key), copy -> {
            CompletableFuture<Optional<String>> confirmed =
                    copy.isPresent() ? shared.confirm(key, copy.get()) : completedFuture(Optional.empty());
            CompletableFuture<Read> answer = Futures.then(confirmed, token -> {
                if (token.isEmpty()) {
                    return Futures.then(load.apply(key), snapshot -> mirror(key, snapshot, askedAt));
                }
                confirm(key, askedAt, token);
                return completedFuture(new Read(copy, token));
            });
            return Futures.recover(answer, failure -> withoutStore(key, copy, failure));
        });
    }

    /** Answers from memory when the store has failed. With no usable copy the read fails, and counts as an error. */
    private CompletableFuture<Read> withoutStore(CacheKey key, Optional<Entry> copy, Throwable failure) {
        Confirmation last = confirmations.getIfPresent(key);
        Optional<Entry> usable = copy.filter(
                entry -> !purges.doubts(last == null ? entry.cachedAt().toEpochMilli() : last.atMillis()));
        return usable.isPresent() || shared.status().state() == State.REFUSED
                ? completedFuture(new Read(usable, Optional.empty()))
                : failedFuture(failure);
    }

    private CompletableFuture<Read> mirror(CacheKey key, Snapshot snapshot, long askedAt) {
        Read read = snapshot.read();
        CompletableFuture<Void> mirrored = read.entry().isEmpty()
                ? drop(key)
                : keep(key, read.entry().get(), snapshot.keepFor())
                        .thenRun(() -> confirm(key, askedAt, read.purgeToken()));
        return mirrored.handle((nothing, tooLarge) -> read);
    }

    /** Runs {@code change} when no other read or write of the URL is running. Only it may call the methods below. */
    CompletableFuture<Void> change(CacheKey key, Supplier<CompletableFuture<Void>> change) {
        return byUrl.run(key.url(), change);
    }

    /** Replaces the copy. If memory has no room for the new one, the old one still goes, and the future fails. */
    CompletableFuture<Void> keep(CacheKey key, Entry entry, Duration keepFor) {
        confirm(key, clock.millis(), Optional.empty());
        purges.watchFor(keepFor);
        // Memory has purge tokens of its own, and drops an entry that carries any other.
        CompletableFuture<Void> kept =
                Futures.then(memory.purgeToken(key), token -> memory.put(key, entry.withPurgeToken(token), keepFor));
        return Futures.recover(kept, failure -> Futures.then(drop(key), nothing -> failedFuture(failure)));
    }

    CompletableFuture<Void> drop(CacheKey key) {
        confirmations.invalidate(key);
        return memory.remove(key);
    }

    private void confirm(CacheKey key, long atMillis, Optional<String> purgeToken) {
        confirmations.put(key, new Confirmation(atMillis, purgeToken, new AtomicBoolean()));
    }
}
