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
import io.fetchcache.domain.Option;
import io.fetchcache.domain.Outcome;
import io.fetchcache.domain.Reason;
import io.fetchcache.domain.Validators;
import io.fetchcache.support.Futures;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import java.time.Clock;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** What one flight does: take the lease, look in the cache again, fetch, store, and tell the other replicas. */
final class Refresher {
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
                return failed.fallbackForbidden() && !target.demands().noFallback()
                        ? lookThenFetch(Lease.UNSHARED)
                        : completedFuture(new Landing.Failed(failed.error(), failed.fallbackForbidden()));
            }
            // What was stored during our wait is a fetch that we shared, and so suits any demands.
            return Futures.then(
                    store.getLatest(key),
                    read -> read.entry()
                            .filter(entry -> !entry.cachedAt().isBefore(began))
                            .<CompletableFuture<Landing>>map(entry ->
                                    completedFuture(new Landing.Fetched(Stamps.of(entry), CacheStatus.HIT, false)))
                            .orElseGet(() -> useOrFetch(Lease.UNSHARED, read.entry())));
        }

        /** An earlier flight, here or on another replica, may have stored the document since the caller missed. */
        private CompletableFuture<Landing> lookThenFetch(Lease lease) {
            return Futures.then(store.getLatest(key), read -> useOrFetch(lease, read.entry()));
        }

        private CompletableFuture<Landing> useOrFetch(Lease lease, Optional<Entry> kept) {
            return kept.filter(
                            entry -> freshness.of(entry, target.demands(), clock.instant()) == Freshness.Verdict.SERVE)
                    .map(entry -> land(new Landing.Found(entry), new Leases.Abandoned()))
                    .orElseGet(() -> fetch(lease, kept));
        }

        private CompletableFuture<Landing> fetch(Lease lease, Optional<Entry> kept) {
            Optional<Validators> validators =
                    kept.flatMap(entry -> entry.document().hints().validators());
            Filing filing = new Filing(store, target, turn, lease, clock.instant());
            return Futures.branch(
                    Futures.attempt(() -> askInner(validators)),
                    outcome -> settle(filing, outcome, kept),
                    failure -> fail(filing, FetchException.from(failure)));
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

        private CompletableFuture<Landing> settle(Filing filing, Outcome outcome, Optional<Entry> kept) {
            String url = target.resolved().url();
            if (outcome instanceof Outcome.Fetched fetched) {
                return keep(filing, Stamps.fetched(fetched.document(), url), CacheStatus.MISS);
            }
            if (outcome instanceof Outcome.FellBack fellBack) {
                Landing landing = new Landing.FellBack(Stamps.fetched(fellBack.document(), url), fellBack.cause());
                return Futures.then(
                        filing.dropIfGone(fellBack.cause()), dropped -> land(landing, new Leases.Unshareable()));
            }
            return kept.map(entry -> keep(filing, Stamps.fetched(entry.document(), url), CacheStatus.REVALIDATED))
                    .orElseGet(() -> fail(
                            filing,
                            new FetchException(
                                    Reason.BAD_RESPONSE,
                                    "The origin answered 'not modified' to a plain request. Try again later.")));
        }

        private CompletableFuture<Landing> keep(Filing filing, Document document, CacheStatus status) {
            Instant now = clock.instant();
            Entry entry = new Entry(
                    Stamps.stored(document, now),
                    now,
                    lifetimes.of(target.resolved().engine(), document),
                    purgeToken);
            CompletableFuture<Write> written = Storable.test(document)
                    ? filing.keep(entry, freshness.keepFor(entry))
                    : completedFuture(Write.SKIPPED);
            return Futures.then(
                    written,
                    write -> write == Write.DONE
                            ? land(new Landing.Fetched(entry.document(), status, false), new Leases.Stored())
                            : land(
                                    new Landing.Fetched(document, status, write == Write.FAILED),
                                    new Leases.Unshareable()));
        }

        private CompletableFuture<Landing> fail(Filing filing, FetchException error) {
            // This replica's own limits are no reason for the others not to try.
            boolean ours = error.reason() == Reason.OVERLOADED || error.reason() == Reason.CANCELED;
            boolean fallbackForbidden = target.demands().noFallback();
            Ending how = ours ? new Leases.Abandoned() : new Leases.Failed(error, fallbackForbidden);
            Landing landing = new Landing.Failed(error, fallbackForbidden);
            return Futures.then(filing.dropIfGone(error), dropped -> land(landing, how));
        }

        /** The lease ends before callers are told, or one who asks again at once would wait on it for the same error. */
        private CompletableFuture<Landing> land(Landing landing, Ending how) {
            ending.complete(how);
            return leaseEnded.thenApply(ended -> landing);
        }
    }
}
