package io.fetchcache.cache.fleet;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.fetchcache.cache.Backend;
import io.fetchcache.cache.BackendException;
import io.fetchcache.cache.Entry;
import io.fetchcache.cache.fleet.Backlog.Kind;
import io.fetchcache.cache.fleet.Confirmations.Trust;
import io.fetchcache.cache.fleet.FleetStatus.State;
import io.fetchcache.cache.fleet.SharedBackend.Reading;
import io.fetchcache.domain.CacheKey;
import io.fetchcache.support.Futures;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * The shared store, with its entries mirrored in a memory backend. The mirror answers alone for a second after the
 * store has confirmed it, and for as long as the store is away, unless the {@link PurgeWatch} doubts it.
 *
 * <p>A write goes to the store first and then to the mirror, where it outdates the reads that are running. Every change
 * to the mirror is made under this object's lock, so a slow read cannot put back what a write has replaced.
 *
 * <p>The mirror has purge tokens of its own. They stand in for the store's while that is away.
 */
final class NearCopy implements Backend {
    private final SharedBackend shared;
    private final Backend memory;
    private final Clock clock;
    private final Confirmations confirmations;
    private final PurgeWatch purges;
    private final Backlog backlog;
    private final SharedReads<Optional<Entry>> reads = new SharedReads<>();
    private final WriteQueue writes = new WriteQueue();

    NearCopy(SharedBackend shared, Backend memory, PurgeWatch purges, Clock clock) {
        this.shared = shared;
        this.memory = memory;
        this.purges = purges;
        this.clock = clock;
        this.confirmations = new Confirmations(clock);
        this.backlog = new Backlog(() -> storeIs(State.CONNECTED));
    }

    /** Sends the store what it missed while it was away. */
    void catchUp() {
        backlog.send();
    }

    @Override
    public String name() {
        return shared.name();
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // A refresh is for later callers, and its failure changes nothing.
    public CompletableFuture<Optional<Entry>> get(CacheKey key) {
        // Trust is read first: read second, it could vouch for a newer copy than the one in hand.
        Trust trust = confirmations.trustIn(key);
        if (trust != Trust.NONE || storeIs(State.AWAY)) {
            CompletableFuture<Optional<Entry>> copy = trust == Trust.NONE ? unconfirmedCopy(key) : memory.get(key);
            if (copy.isDone() && !copy.isCompletedExceptionally() && copy.join().isPresent()) {
                if (trust == Trust.RUNNING_OUT) {
                    reads.join(key, this::consultStore);
                }
                return copy;
            }
        }
        return reads.join(key, this::consultStore);
    }

    @Override
    public CompletableFuture<Optional<Entry>> getLatest(CacheKey key) {
        return reads.restart(key, this::consultStore);
    }

    /** What may be served when the store cannot be asked. */
    CompletableFuture<Optional<Entry>> unconfirmedCopy(CacheKey key) {
        return memory.get(key).thenApply(copy -> copy.filter(entry -> !purges.doubts(key, entry)));
    }

    private CompletableFuture<Optional<Entry>> consultStore(CacheKey key, BooleanSupplier isCurrent) {
        if (backlog.hasWrite(key) || backlog.hasPurge(key)) {
            return memory.get(key);
        }
        CompletableFuture<Optional<Entry>> answer = Futures.then(
                memory.get(key), copy -> copy.isPresent() ? confirm(key, copy.get(), isCurrent) : load(key, isCurrent));
        // With no copy either, the failure is passed on, so that the miss is counted as an error.
        return Futures.recover(
                answer,
                failure -> Futures.then(
                        unconfirmedCopy(key),
                        copy -> copy.isPresent() || storeIs(State.REFUSED)
                                ? completedFuture(copy)
                                : failedFuture(failure)));
    }

    private CompletableFuture<Optional<Entry>> confirm(CacheKey key, Entry copy, BooleanSupplier isCurrent) {
        long askedAt = clock.millis();
        return Futures.then(shared.holds(key, copy), unchanged -> {
            if (!unchanged) {
                return load(key, isCurrent);
            }
            confirmIf(isCurrent, key, askedAt);
            return completedFuture(Optional.of(copy));
        });
    }

    private CompletableFuture<Optional<Entry>> load(CacheKey key, BooleanSupplier isCurrent) {
        long askedAt = clock.millis();
        return Futures.then(
                memory.purgeToken(key),
                ownToken -> Futures.then(
                        shared.read(key),
                        reading -> mirror(key, reading, ownToken, askedAt, isCurrent)
                                .handle((nothing, tooLarge) -> reading.entry())));
    }

    private synchronized CompletableFuture<Void> mirror(
            CacheKey key, Reading reading, String ownToken, long askedAt, BooleanSupplier isCurrent) {
        if (!isCurrent.getAsBoolean()) {
            return completedFuture(null);
        }
        confirmations.forget(key);
        if (reading.entry().isEmpty()) {
            return memory.remove(key);
        }
        return keep(key, withToken(reading.entry().get(), ownToken), reading.keepFor())
                .thenRun(() -> confirmIf(isCurrent, key, askedAt));
    }

    private synchronized void confirmIf(BooleanSupplier isCurrent, CacheKey key, long askedAt) {
        if (isCurrent.getAsBoolean()) {
            confirmations.confirm(key, askedAt);
            purges.confirmed(key, askedAt);
        }
    }

    /** An entry that memory has no room for must still displace the older copy. */
    private CompletableFuture<Void> keep(CacheKey key, Entry entry, Duration keepFor) {
        return Futures.recover(
                memory.put(key, entry, keepFor),
                failure -> Futures.then(memory.remove(key), nothing -> failedFuture(failure)));
    }

    @Override
    public CompletableFuture<Void> put(CacheKey key, Entry entry, Duration keepFor) {
        Instant keepUntil = clock.instant().plus(keepFor);
        Instant cachedAt = entry.cachedAt();
        return writes.run(
                key,
                () -> Futures.then(
                        memory.purgeToken(key),
                        ownToken -> Futures.branch(
                                shared.put(key, entry, keepFor),
                                stored -> alsoInMirror(key, () -> keep(key, withToken(entry, ownToken), keepFor)),
                                failure -> failure instanceof BackendException.TooLarge
                                        ? failedFuture(failure)
                                        : onlyInMirror(
                                                key,
                                                Kind.STORE,
                                                () -> keep(key, entry, keepFor),
                                                cachedAt,
                                                keepUntil))));
    }

    @Override
    public CompletableFuture<Void> remove(CacheKey key) {
        Instant now = clock.instant();
        return writes.run(
                key,
                () -> Futures.branch(
                        shared.remove(key),
                        removed -> alsoInMirror(key, () -> memory.remove(key)),
                        failure -> onlyInMirror(key, Kind.REMOVAL, () -> memory.remove(key), now, now)));
    }

    private CompletableFuture<Void> alsoInMirror(CacheKey key, Supplier<CompletableFuture<Void>> change) {
        return changeMirror(key, change, () -> backlog.dropWrite(key)).exceptionally(tooLarge -> null);
    }

    private CompletableFuture<Void> onlyInMirror(
            CacheKey key, Kind kind, Supplier<CompletableFuture<Void>> change, Instant changedAt, Instant keepUntil) {
        CompletableFuture<Void> changed =
                changeMirror(key, change, () -> backlog.addWrite(key, kind, () -> sendLate(key, changedAt, keepUntil)));
        // The store may have come back since it failed us.
        catchUp();
        return changed;
    }

    private synchronized CompletableFuture<Void> changeMirror(
            CacheKey key, Supplier<CompletableFuture<Void>> change, Runnable updateBacklog) {
        updateBacklog.run();
        reads.outdate(key);
        confirmations.forget(key);
        purges.vouchFor(key, clock.millis());
        return change.get();
    }

    /** Makes the store agree with the mirror, unless another replica has stored something since {@code changedAt}. */
    private CompletableFuture<Void> sendLate(CacheKey key, Instant changedAt, Instant keepUntil) {
        return writes.run(
                key,
                () -> Futures.then(shared.getLatest(key), theirs -> {
                    boolean theirsIsNewer =
                            theirs.isPresent() && theirs.get().cachedAt().isAfter(changedAt);
                    if (theirsIsNewer || !backlog.hasWrite(key)) {
                        return completedFuture(null);
                    }
                    // The outdated entry goes first, since the store may turn ours away.
                    return Futures.then(shared.remove(key), removed -> sendCopy(key, keepUntil));
                }));
    }

    /** Nothing says that the copy is younger than any purge of its URL, so the store takes it only if there was none. */
    private CompletableFuture<Void> sendCopy(CacheKey key, Instant keepUntil) {
        Duration keepFor = Duration.between(clock.instant(), keepUntil);
        return Futures.then(
                memory.get(key),
                ours -> ours.isPresent()
                        ? shared.put(key, withToken(ours.get(), NEVER_PURGED), keepFor)
                        : completedFuture(null));
    }

    @Override
    public CompletableFuture<String> purgeToken(CacheKey key) {
        return backlog.hasPurge(key)
                ? memory.purgeToken(key)
                : Futures.recover(shared.purgeToken(key), failure -> memory.purgeToken(key));
    }

    /** With the store away, this replica is purged and the future fails, since the others are not. */
    @Override
    public CompletableFuture<Void> purge(CacheKey key, Duration keepFor) {
        CompletableFuture<Void> purged = Futures.branch(
                shared.purge(key, keepFor),
                stored -> purgeMirror(key, keepFor, () -> backlog.dropPurge(key)),
                failure -> {
                    CompletableFuture<Void> here =
                            purgeMirror(key, keepFor, () -> backlog.addPurge(key, () -> shared.purge(key, keepFor)));
                    catchUp();
                    return storeIs(State.REFUSED) ? here : Futures.then(here, nothing -> failedFuture(failure));
                });
        // A caller who hangs up must not stop it between the store and the mirror.
        return purged.copy();
    }

    private synchronized CompletableFuture<Void> purgeMirror(CacheKey key, Duration keepFor, Runnable updateBacklog) {
        updateBacklog.run();
        reads.outdateUrl(key);
        return memory.purge(key, keepFor);
    }

    private static Entry withToken(Entry entry, String purgeToken) {
        return new Entry(entry.document(), entry.cachedAt(), entry.lifetime(), purgeToken);
    }

    private boolean storeIs(State state) {
        return shared.status().state() == state;
    }
}
