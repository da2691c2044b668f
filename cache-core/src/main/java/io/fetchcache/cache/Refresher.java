package io.fetchcache.cache;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.cache.Leases.Claim;
import io.fetchcache.cache.Leases.Ending;
import io.fetchcache.cache.Leases.Lease;
import io.fetchcache.cache.Store.Write;
import io.fetchcache.cache.internal.Target;
import io.fetchcache.domain.CacheKey;
import io.fetchcache.domain.Dispatcher;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Futures;
import io.fetchcache.domain.Option;
import io.fetchcache.domain.Outcome;
import io.fetchcache.domain.Reason;
import io.fetchcache.domain.Validators;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import java.time.Clock;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** What one flight does: take the lease, look in the cache again, fetch, store, and tell the other replicas. */
final class Refresher {
    private static final int UNAUTHORIZED = 401;

    private final Dispatcher inner;
    private final Lifetimes lifetimes;
    private final Freshness freshness;
    private final Clock clock;
    private final WriteOrder writeOrder = new WriteOrder();
    private final Set<Run> leaseHolders = ConcurrentHashMap.newKeySet();

    Refresher(Dispatcher inner, Lifetimes lifetimes, Freshness freshness, Clock clock) {
        this.inner = inner;
        this.lifetimes = lifetimes;
        this.freshness = freshness;
        this.clock = clock;
    }

    /**
     * Cancelling the result stops the fetch and gives up the lease.
     *
     * @param purgeToken read before this call, so that a purge from now on hides what this flight stores
     */
    CompletableFuture<Landing> refresh(Target target, Store store, String purgeToken, Context context) {
        return new Run(target, store, purgeToken, context).start();
    }

    /** Completes once the leases that are held now have been ended. */
    CompletableFuture<Void> leasesEnded() {
        return CompletableFuture.allOf(
                leaseHolders.stream().map(run -> run.leaseEnded).toArray(CompletableFuture<?>[]::new));
    }

    private final class Run {
        private final Target target;
        private final CacheKey key;
        private final Store store;
        private final String purgeToken;
        private final Context context;
        private final WriteOrder.Turn turn;
        private final Instant began = clock.instant();
        /** The first ending that is given is the one that the other replicas hear. */
        private final CompletableFuture<Ending> ending = new CompletableFuture<>();

        private final CompletableFuture<Write> leaseEnded = new CompletableFuture<>();

        Run(Target target, Store store, String purgeToken, Context context) {
            this.target = target;
            this.key = target.key();
            this.store = store;
            this.purgeToken = purgeToken;
            this.context = context;
            this.turn = writeOrder.begin(key);
        }

        CompletableFuture<Landing> start() {
            CompletableFuture<? extends Claim> claim =
                    target.demands().noCache() ? store.seize(key, purgeToken) : store.claim(key, purgeToken);
            // Apart from the chain below, which skips its steps once cancelled: a lease left open renews itself.
            Futures.whenDone(claim, (answer, failure) -> hold(answer instanceof Lease lease ? lease : Lease.UNSHARED));
            CompletableFuture<Landing> landing =
                    Futures.branch(claim, this::afterClaim, doubt -> lookThenFetch(Lease.UNSHARED));
            Futures.whenDone(landing, (value, failure) -> {
                ending.complete(new Leases.Abandoned());
                turn.close();
            });
            return landing;
        }

        private void hold(Lease lease) {
            leaseHolders.add(this);
            Futures.whenDone(leaseEnded, (value, failure) -> leaseHolders.remove(this));
            Futures.forward(ending.thenCompose(how -> store.end(lease, how)), leaseEnded);
        }

        private CompletableFuture<Landing> afterClaim(Claim claim) {
            if (claim instanceof Lease lease) {
                return target.demands().noCache() ? fetch(lease, Optional.empty()) : lookThenFetch(lease);
            }
            if (claim instanceof Leases.Failed failed) {
                return completedFuture(new Landing.Failed(failed.error(), false));
            }
            return Futures.then(
                    store.getLatest(key),
                    read -> read.entry()
                            .filter(entry ->
                                    Freshness.age(entry, clock.instant()).compareTo(entry.lifetime()) < 0)
                            .<CompletableFuture<Landing>>map(entry ->
                                    completedFuture(new Landing.Fetched(Stamps.of(entry), CacheStatus.HIT, false)))
                            .orElseGet(() -> fetch(Lease.UNSHARED, read.entry())));
        }

        /** An earlier flight, here or on another replica, may have stored the document since the caller missed. */
        private CompletableFuture<Landing> lookThenFetch(Lease lease) {
            return Futures.then(
                    store.getLatest(key),
                    read -> read.entry()
                            .filter(entry ->
                                    freshness.of(entry, target.demands(), clock.instant()) == Freshness.Verdict.SERVE)
                            .map(entry -> land(new Landing.Found(entry), new Leases.Abandoned()))
                            .orElseGet(() -> fetch(lease, read.entry())));
        }

        private CompletableFuture<Landing> fetch(Lease lease, Optional<Entry> kept) {
            Optional<Validators> validators =
                    kept.flatMap(entry -> entry.document().hints().validators());
            return Futures.branch(
                    Futures.attempt(() -> askInner(validators)),
                    outcome -> settle(lease, outcome, kept),
                    failure -> fail(lease, FetchException.from(failure)));
        }

        private CompletableFuture<Outcome> askInner(Optional<Validators> validators) {
            FetchRequest resolved = target.resolved();
            // One caller's version must not fail the fetch for the others.
            FetchRequest shared =
                    new FetchRequest(resolved.url(), resolved.options().without(Option.VERSION), resolved.engine());
            try (Scope unused = context.makeCurrent()) {
                return inner.fetch(shared, validators);
            }
        }

        private CompletableFuture<Landing> settle(Lease lease, Outcome outcome, Optional<Entry> kept) {
            String url = target.resolved().url();
            if (outcome instanceof Outcome.Fetched fetched) {
                return keep(lease, Stamps.fetched(fetched.document(), url), CacheStatus.MISS);
            }
            if (outcome instanceof Outcome.FellBack fellBack) {
                Landing landing = new Landing.FellBack(Stamps.fetched(fellBack.document(), url), fellBack.cause());
                return Futures.then(
                        dropIfGone(lease, fellBack.cause()), dropped -> land(landing, new Leases.Unshareable()));
            }
            return kept.map(entry -> keep(lease, Stamps.fetched(entry.document(), url), CacheStatus.REVALIDATED))
                    .orElseGet(() -> fail(
                            lease,
                            new FetchException(
                                    Reason.BAD_RESPONSE,
                                    "The origin answered 'not modified' to a plain request. Try again later.")));
        }

        private CompletableFuture<Landing> keep(Lease lease, Document document, CacheStatus status) {
            Instant now = clock.instant();
            Entry entry = new Entry(
                    Stamps.stored(document, now),
                    now,
                    lifetimes.of(target.resolved().engine(), document),
                    purgeToken);
            CompletableFuture<Write> written =
                    Storable.test(document) ? storeUnlessOvertaken(lease, entry) : completedFuture(Write.SKIPPED);
            return Futures.then(
                    written,
                    write -> write == Write.DONE
                            ? land(new Landing.Fetched(entry.document(), status, false), new Leases.Stored())
                            : land(
                                    new Landing.Fetched(document, status, write == Write.FAILED),
                                    new Leases.Unshareable()));
        }

        /** A page that has outgrown the item cap takes its older copy with it, which is now known to be wrong. */
        private CompletableFuture<Write> replaceWith(Entry entry) {
            return Futures.then(
                    store.put(key, entry, freshness.keepFor(entry)),
                    write -> write == Write.TOO_LARGE
                            ? Futures.map(store.remove(key), removed -> write)
                            : completedFuture(write));
        }

        private CompletableFuture<Landing> fail(Lease lease, FetchException error) {
            // This replica's own limits are no reason for the others not to try.
            boolean ours = error.reason() == Reason.OVERLOADED || error.reason() == Reason.CANCELED;
            Ending how = ours ? new Leases.Abandoned() : new Leases.Failed(error);
            Landing landing = new Landing.Failed(error, target.demands().noFallback());
            return Futures.then(dropIfGone(lease, error), dropped -> land(landing, how));
        }

        /**
         * A page that was deleted or made private must not come back as a stale copy. A fetch that took our lease may
         * yet fail, so it stops the drop only once it has stored something.
         */
        private CompletableFuture<Write> dropIfGone(Lease lease, FetchException error) {
            boolean gone = error.reason() == Reason.NOT_FOUND
                    || error.reason() == Reason.HTTP_403
                    || error.upstreamStatus().orElse(0) == UNAUTHORIZED;
            if (!gone) {
                return completedFuture(Write.SKIPPED);
            }
            CompletableFuture<Boolean> overtaken = store.wasTaken(lease)
                    .thenCombine(
                            store.getLatest(key),
                            (taken, read) -> taken
                                    && read.entry()
                                            .filter(entry -> entry.cachedAt().isAfter(began))
                                            .isPresent());
            return writeUnless(overtaken, () -> store.remove(key));
        }

        /** Stores unless a purge or a newer fetch, here or on another replica, has come since this one began. */
        private CompletableFuture<Write> storeUnlessOvertaken(Lease lease, Entry entry) {
            CompletableFuture<Boolean> overtaken = store.wasTaken(lease)
                    .thenCombine(store.purgeToken(key), (taken, token) -> taken || !token.equals(purgeToken));
            return writeUnless(overtaken, () -> replaceWith(entry));
        }

        private CompletableFuture<Write> writeUnless(
                CompletableFuture<Boolean> overtaken, Supplier<CompletableFuture<Write>> write) {
            return Futures.then(
                    overtaken, late -> late ? completedFuture(Write.SKIPPED) : turn.write(write, Write.SKIPPED));
        }

        /** The lease ends before callers are told, or one who asks again at once would wait on it for the same error. */
        private CompletableFuture<Landing> land(Landing landing, Ending how) {
            ending.complete(how);
            return leaseEnded.thenApply(ended -> landing);
        }
    }
}
