package io.fetchcache.cache;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.cache.FailSafeBackend.Write;
import io.fetchcache.cache.Leases.Claim;
import io.fetchcache.cache.Leases.Lease;
import io.fetchcache.cache.Leases.LeaseOutcome;
import io.fetchcache.cache.internal.PurgeTokens;
import io.fetchcache.cache.internal.ResolvedRequest;
import io.fetchcache.domain.CacheHints;
import io.fetchcache.domain.Dispatcher;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Metadata;
import io.fetchcache.domain.Option;
import io.fetchcache.domain.Outcome;
import io.fetchcache.domain.Reason;
import io.fetchcache.domain.Validators;
import io.fetchcache.support.Futures;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Does the work of one flight: takes the lease, looks in the cache again, fetches, stores, and tells other replicas.
 *
 * <p>The second look prevents a duplicate fetch:
 *
 * <ol>
 *   <li>A caller reads the cache and misses, while an earlier flight, here or on another replica, is still running.
 *   <li>That flight stores its document and ends.
 *   <li>The caller finds no flight to join and starts one, which must now find the document.
 * </ol>
 */
final class CacheLoader {
    private static final Logger LOG = LoggerFactory.getLogger(CachingDispatcher.class);

    /** Enough to wait out a holder that dies and the one that takes over. With more, a wait might never end. */
    private static final int MAX_HOLDERS_AWAITED = 2;

    private final Dispatcher inner;
    private final Lifetimes lifetimes;
    private final Freshness freshness;
    private final Clock clock;
    private final WriteOrder writeOrder = new WriteOrder();
    private final Set<CompletableFuture<Write>> leasesToEnd = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean warnedOfWrapper = new AtomicBoolean();

    CacheLoader(Dispatcher inner, Lifetimes lifetimes, Freshness freshness, Clock clock) {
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
    CompletableFuture<FetchResult> load(
            ResolvedRequest request, FailSafeBackend backend, String purgeToken, Context context) {
        Load load = new Load(request, backend, purgeToken, context);
        CompletableFuture<FetchResult> result = load.claim(0);
        Futures.whenDone(result, (value, failure) -> {
            load.leaseOutcome.complete(new Leases.Released());
            load.ticket.close();
        });
        return result;
    }

    /** Completes once the leases that are held now have been ended. */
    CompletableFuture<Void> leasesEnded() {
        return CompletableFuture.allOf(leasesToEnd.toArray(CompletableFuture<?>[]::new));
    }

    /** One flight. Its steps follow one another, each after a future, so its fields need no lock. */
    private final class Load {
        private final ResolvedRequest request;
        private final FailSafeBackend backend;
        private final Context context;
        private final WriteOrder.Ticket ticket;
        private final Instant began = clock.instant();

        /** The first outcome that is given is the one that the other replicas hear. */
        private final CompletableFuture<LeaseOutcome> leaseOutcome = new CompletableFuture<>();

        private final CompletableFuture<Write> leaseEnded = new CompletableFuture<>();
        private String purgeToken;

        Load(ResolvedRequest request, FailSafeBackend backend, String purgeToken, Context context) {
            this.request = request;
            this.backend = backend;
            this.purgeToken = purgeToken;
            this.context = context;
            this.ticket = writeOrder.begin(request.key());
        }

        CompletableFuture<FetchResult> claim(int holdersAwaited) {
            CompletableFuture<Claim> claim = holdersAwaited == MAX_HOLDERS_AWAITED
                    ? completedFuture(Lease.UNSHARED)
                    : Futures.attempt(this::askForLease);
            // Not a step of the chain below, which skips its steps once cancelled: a lease left open renews itself.
            Futures.whenDone(claim, (answer, failure) -> {
                if (answer instanceof Lease lease) {
                    endWithFlight(lease);
                }
            });
            return Futures.branch(
                    claim, answer -> afterClaim(answer, holdersAwaited), failure -> lookThenFetch(Lease.UNSHARED));
        }

        private CompletableFuture<Claim> askForLease() {
            String lastPurge = PurgeTokens.lastPurge(purgeToken);
            return request.directives().noCache()
                    ? backend.leases().seize(request.key(), lastPurge)
                    : backend.leases().claim(request.key(), lastPurge);
        }

        @SuppressWarnings("CollectionUndefinedEquality") // Identity is what tells leases apart.
        private void endWithFlight(Lease lease) {
            leasesToEnd.add(leaseEnded);
            Futures.whenDone(leaseEnded, (value, failure) -> leasesToEnd.remove(leaseEnded));
            Futures.forward(leaseOutcome.thenCompose(outcome -> backend.end(lease, outcome)), leaseEnded);
        }

        private CompletableFuture<FetchResult> afterClaim(Claim claim, int holdersAwaited) {
            if (claim instanceof Lease lease) {
                return lookThenFetch(lease);
            }
            if (claim instanceof Leases.Failed failed) {
                return failed.fallbackForbidden() && !request.directives().noFallback()
                        ? lookThenFetch(Lease.UNSHARED)
                        : completedFuture(new FetchResult.Failed(failed.error(), failed.fallbackForbidden()));
            }
            // An entry stored during our wait comes from the fetch that we waited for, so it suits any max_age.
            return Futures.then(
                    backend.getLatest(request.key()),
                    stored -> stored.isPresent() && !stored.get().cachedAt().isBefore(began)
                            ? completedFuture(
                                    new FetchResult.Fetched(CacheMetadata.of(stored.get()), CacheStatus.HIT, false))
                            : claim(holdersAwaited + 1));
        }

        private CompletableFuture<FetchResult> lookThenFetch(Lease lease) {
            CompletableFuture<String> token = purgeToken.equals(Backend.NEVER_PURGED)
                    ? backend.createPurgeToken(request.key())
                    : completedFuture(purgeToken);
            CompletableFuture<Optional<Entry>> look = request.directives().noCache()
                    ? completedFuture(Optional.empty())
                    : backend.getLatest(request.key());
            return Futures.then(CompletableFuture.allOf(token, look), both -> {
                purgeToken = token.join();
                Optional<Entry> kept = look.join();
                return kept.filter(this::isServable).isPresent()
                        ? completedFuture(new FetchResult.Found(kept.get()))
                        : fetch(lease, kept);
            });
        }

        private boolean isServable(Entry entry) {
            return freshness.of(entry, request.directives(), clock.instant()) == Freshness.Verdict.SERVE;
        }

        private CompletableFuture<FetchResult> fetch(Lease lease, Optional<Entry> kept) {
            Optional<Validators> validators =
                    kept.flatMap(entry -> entry.document().hints().validators());
            CacheWriter writer = new CacheWriter(backend, request, ticket, lease, clock.instant(), clock);
            return Futures.branch(
                    Futures.attempt(() -> askInner(validators)),
                    outcome -> afterFetch(writer, outcome, kept),
                    failure -> fail(writer, FetchException.from(failure)));
        }

        private CompletableFuture<Outcome> askInner(Optional<Validators> validators) {
            FetchRequest resolved = request.resolved();
            // One caller's version must not fail the fetch for the others.
            FetchRequest shared =
                    new FetchRequest(resolved.url(), resolved.options().without(Option.VERSION), resolved.engine());
            try (Scope unused = context.makeCurrent()) {
                return inner.fetch(shared, validators);
            }
        }

        private CompletableFuture<FetchResult> afterFetch(CacheWriter writer, Outcome outcome, Optional<Entry> kept) {
            String url = request.resolved().url();
            if (outcome instanceof Outcome.Fetched fetched) {
                warnIfEnginesAreHidden(fetched.document());
                return store(writer, CacheMetadata.fetched(fetched.document(), url), CacheStatus.MISS);
            }
            if (outcome instanceof Outcome.FellBack fellBack) {
                Document document = CacheMetadata.fetched(fellBack.document(), url);
                return Futures.then(
                        writer.dropIfGone(fellBack.cause()),
                        dropped -> endLease(
                                writer,
                                new Leases.Unshareable(),
                                new FetchResult.FellBack(document, fellBack.cause())));
            }
            if (kept.isEmpty()) {
                String message = "The origin answered 'not modified' to a plain request. Try again later.";
                return fail(writer, new FetchException(Reason.BAD_RESPONSE, message));
            }
            Document confirmed = CacheMetadata.fetched(kept.get().document(), url);
            CacheHints hints = confirmed.hints().updatedBy(((Outcome.NotModified) outcome).hints());
            return store(writer, confirmed.withHints(hints), CacheStatus.REVALIDATED);
        }

        /** An engine rendered the document, yet none claimed the request: a wrapper has not passed on {@code resolve}. */
        private void warnIfEnginesAreHidden(Document document) {
            String engine = document.metadata().getOrDefault(Metadata.ENGINE, FetchRequest.DEFAULT_ENGINE);
            if (request.resolved().engine().equals(FetchRequest.DEFAULT_ENGINE)
                    && !engine.equals(FetchRequest.DEFAULT_ENGINE)
                    && warnedOfWrapper.compareAndSet(false, true)) {
                LOG.warn(
                        "The dispatcher inside this cache hides its engines, so a URL's spellings do not share an entry"
                                + " and no page is revalidated. To wrap a dispatcher, extend ForwardingDispatcher.");
            }
        }

        private CompletableFuture<FetchResult> store(CacheWriter writer, Document document, CacheStatus status) {
            Instant now = clock.instant();
            Duration lifetime = lifetimes.of(request.resolved().engine(), document.hints());
            Entry entry = new Entry(CacheMetadata.stored(document, now), now, lifetime, purgeToken, writer.startedAt());
            // Callers need not wait for the lease of a stored document to end, since whoever asks next finds the entry.
            return Futures.then(
                    write(writer, entry),
                    write -> write == Write.DONE
                            ? completedFuture(new FetchResult.Fetched(entry.document(), status, false))
                            : endLease(
                                    writer,
                                    new Leases.Unshareable(),
                                    new FetchResult.Fetched(document, status, write == Write.FAILED)));
        }

        private CompletableFuture<Write> write(CacheWriter writer, Entry entry) {
            if (!Storable.test(entry.document())) {
                return completedFuture(Write.SKIPPED);
            }
            // A no-store page with no lifetime is not kept at all. It still outdates the copy that is there.
            Duration keepFor = freshness.keepFor(entry);
            return keepFor.isZero() && entry.document().hints().noStore()
                    ? Futures.map(writer.dropOlderEntry(), dropped -> Write.SKIPPED)
                    : writer.store(entry, keepFor);
        }

        private CompletableFuture<FetchResult> fail(CacheWriter writer, FetchException error) {
            // This replica's own limits are no reason for the others not to try.
            boolean ours = error.reason() == Reason.OVERLOADED || error.reason() == Reason.CANCELED;
            boolean fallbackForbidden = request.directives().noFallback();
            LeaseOutcome outcome = ours ? new Leases.Released() : new Leases.Failed(error, fallbackForbidden);
            return Futures.then(
                    writer.dropIfGone(error),
                    dropped -> endLease(writer, outcome, new FetchResult.Failed(error, fallbackForbidden)));
        }

        /** Ends the lease before callers are told, or one who asked again at once would wait on it for the same error. */
        private CompletableFuture<FetchResult> endLease(CacheWriter writer, LeaseOutcome outcome, FetchResult result) {
            leaseOutcome.complete(outcome);
            return writer.lease().equals(Lease.UNSHARED)
                    ? completedFuture(result)
                    : leaseEnded.thenApply(ended -> result);
        }
    }
}
