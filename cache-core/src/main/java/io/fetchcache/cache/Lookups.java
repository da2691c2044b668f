package io.fetchcache.cache;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.fetchcache.cache.Freshness.Verdict;
import io.fetchcache.cache.internal.Demands;
import io.fetchcache.cache.internal.Target;
import io.fetchcache.domain.CacheKey;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Metadata;
import io.fetchcache.domain.Reason;
import io.fetchcache.support.Futures;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.context.Context;
import java.time.Clock;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one caller does: read the cache, board a flight if it must, and decide what the result means for itself. */
final class Lookups {

    /**
     * @param purgeToken the backend's, which other replicas change too
     * @param localPurgeToken this process's, which works with no backend
     * @param onlyFor if set, the demands that all who share the flight have
     */
    record FlightKey(
            CacheKey key,
            String purgeToken,
            String localPurgeToken,
            @Nullable Demands onlyFor) {}

    private final Flights<FlightKey, Landing> flights;
    private final Refresher refresher;
    private final Freshness freshness;
    private final PurgeTokens localPurges;
    private final CacheTelemetry telemetry;
    private final Clock clock;
    private final boolean caches;
    private final Set<CacheKey> refreshingInBackground = ConcurrentHashMap.newKeySet();

    Lookups(
            Flights<FlightKey, Landing> flights,
            Refresher refresher,
            Freshness freshness,
            PurgeTokens localPurges,
            CacheTelemetry telemetry,
            Clock clock,
            boolean caches) {
        this.flights = flights;
        this.refresher = refresher;
        this.freshness = freshness;
        this.localPurges = localPurges;
        this.telemetry = telemetry;
        this.clock = clock;
        this.caches = caches;
    }

    CompletableFuture<Document> lookUp(Target target, Store store) {
        return new Lookup(target, store).start();
    }

    /** Its steps follow one another, each after a future, so its fields need no lock. */
    private final class Lookup {
        private final Target target;
        private final Demands demands;
        private final Store store;
        private final boolean bypasses;
        private final Span span = telemetry.startSpan();
        private final Context parent = Context.current();
        private CacheStatus status;
        private boolean backendFailed;
        private boolean sawEntry;

        Lookup(Target target, Store store) {
            this.target = target;
            this.demands = target.demands();
            this.store = store;
            this.bypasses = demands.noCache() || target.hasCredentials();
            this.status = bypasses ? CacheStatus.BYPASS : CacheStatus.MISS;
        }

        CompletableFuture<Document> start() {
            CompletableFuture<Document> answer =
                    bypasses ? fly(null) : Futures.then(store.get(target.key()), this::afterRead);
            if (answer.isDone() && !answer.isCompletedExceptionally()) {
                record(null);
                return answer;
            }
            // A future of its own, so that the request has been counted by the time its caller hears.
            CompletableFuture<Document> counted = new CompletableFuture<>();
            Futures.whenDone(counted, (document, failure) -> answer.cancel(false));
            Futures.whenDone(answer, (document, failure) -> {
                if (failure == null) {
                    record(null);
                    counted.complete(document);
                } else {
                    FetchException error = FetchException.from(failure);
                    record(error);
                    counted.completeExceptionally(error);
                }
            });
            return counted;
        }

        private CompletableFuture<Document> afterRead(Store.Read read) {
            backendFailed = read.failed();
            sawEntry = read.entry().isPresent();
            if (!sawEntry) {
                return fly(null);
            }
            Entry entry = read.entry().get();
            Instant now = clock.instant();
            return switch (freshness.of(entry, demands, now)) {
                case SERVE -> serve(Stamps.of(entry), CacheStatus.HIT);
                case SERVE_AND_REFRESH -> {
                    refreshInBackground();
                    yield serve(Stamps.staleWhileRefreshing(entry, now), CacheStatus.STALE);
                }
                case SERVE_ON_ERROR, FETCH -> fly(null);
            };
        }

        private void refreshInBackground() {
            CacheKey key = target.key();
            if (refreshingInBackground.add(key)) {
                Futures.whenDone(
                        Futures.then(
                                store.purgeToken(key),
                                token -> board(token, null).result()),
                        (landing, failure) -> refreshingInBackground.remove(key));
            }
        }

        private CompletableFuture<Document> fly(@Nullable Demands onlyFor) {
            return Futures.then(store.purgeToken(target.key()), purgeToken -> {
                Flights.Seat<Landing> seat = board(purgeToken, onlyFor);
                // Only one who joined asks a second time, and then flies with its like, so that there is no third.
                boolean firstJoin = seat.joined() && onlyFor == null;
                if (firstJoin) {
                    telemetry.joined(span);
                }
                return Futures.branch(
                        seat.result(),
                        landing -> firstJoin && !suits(landing) ? fly(demands) : accept(landing, seat.joined()),
                        failure -> fail(FetchException.from(failure)));
            });
        }

        private Flights.Seat<Landing> board(String purgeToken, @Nullable Demands onlyFor) {
            Supplier<CompletableFuture<Landing>> refresh =
                    () -> refresher.refresh(target, store, purgeToken, parent.with(span));
            if (target.hasCredentials()) {
                return flights.start(null, refresh);
            }
            FlightKey key = new FlightKey(target.key(), purgeToken, localPurges.of(target.key()), onlyFor);
            return demands.noCache() ? flights.start(key, refresh) : flights.join(key, refresh);
        }

        /** A flight is shaped by the demands of whoever started it, and so may have done too little for this caller. */
        private boolean suits(Landing landing) {
            if (landing instanceof Landing.Found found) {
                return freshness.of(found.entry(), demands, clock.instant()) == Verdict.SERVE;
            }
            return !(landing instanceof Landing.Failed failed && failed.fallbackForbidden() && !demands.noFallback());
        }

        private CompletableFuture<Document> accept(Landing landing, boolean joined) {
            if (landing instanceof Landing.Found found) {
                return serve(Stamps.of(found.entry()), CacheStatus.HIT);
            }
            if (landing instanceof Landing.Fetched fetched) {
                backendFailed |= fetched.storeFailed();
                return serveNew(fetched.document(), joined ? CacheStatus.HIT : fetched.status());
            }
            if (landing instanceof Landing.FellBack fellBack) {
                return keptCopyOr(
                        fellBack.cause(),
                        () -> demands.noFallback()
                                ? failedFuture(fellBack.cause())
                                : serveNew(fellBack.document(), joined ? CacheStatus.HIT : CacheStatus.MISS));
            }
            return fail(((Landing.Failed) landing).error());
        }

        private CompletableFuture<Document> fail(FetchException error) {
            return keptCopyOr(error, () -> failedFuture(error));
        }

        /** Reads again, because the entry may have been purged, dropped or replaced while the fetch was failing. */
        private CompletableFuture<Document> keptCopyOr(
                FetchException error, Supplier<CompletableFuture<Document>> otherwise) {
            if (!sawEntry || !error.retryable()) {
                return otherwise.get();
            }
            return Futures.then(store.get(target.key()), read -> {
                if (read.entry().isEmpty()) {
                    return otherwise.get();
                }
                Entry entry = read.entry().get();
                Instant now = clock.instant();
                return switch (freshness.of(entry, demands, now)) {
                    case SERVE -> serve(Stamps.of(entry), CacheStatus.HIT);
                    case SERVE_AND_REFRESH, SERVE_ON_ERROR ->
                        serve(Stamps.staleAfter(error, entry, now), CacheStatus.STALE);
                    case FETCH -> otherwise.get();
                };
            });
        }

        private CompletableFuture<Document> serveNew(Document document, CacheStatus how) {
            if (demands.wantsOtherVersionThan(document)) {
                return failedFuture(new FetchException(
                        Reason.CONTENT_CHANGED,
                        "The text has changed since that version. Read it again from the start, without 'version'."));
            }
            return serve(document, bypasses ? CacheStatus.BYPASS : how);
        }

        private CompletableFuture<Document> serve(Document document, CacheStatus how) {
            status = how;
            Document own = Stamps.set(document, Metadata.SOURCE, target.asked().url());
            return completedFuture(caches ? Stamps.set(own, Metadata.CACHE, how.toString()) : own);
        }

        private void record(@Nullable FetchException error) {
            if (caches) {
                telemetry.count(span, status, backendFailed);
            }
            if (error != null) {
                CacheTelemetry.failed(span, error);
            }
            span.end();
        }
    }
}
