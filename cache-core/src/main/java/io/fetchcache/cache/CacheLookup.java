package io.fetchcache.cache;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.fetchcache.cache.Freshness.Verdict;
import io.fetchcache.cache.internal.CacheDirectives;
import io.fetchcache.cache.internal.PurgeTokens;
import io.fetchcache.cache.internal.ResolvedRequest;
import io.fetchcache.domain.CacheKey;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Metadata;
import io.fetchcache.domain.Reason;
import io.fetchcache.support.Futures;
import io.fetchcache.support.SingleFlight;
import io.fetchcache.support.Timer;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Serves one caller: reads the cache, joins or starts a flight if it must, and decides what the result means for it. */
final class CacheLookup {
    /**
     * What the callers of one flight have in common.
     *
     * @param lastPurge from the backend, where other replicas purge too
     * @param localPurgeToken this process's, which works with no backend
     * @param onlyFor if set, the directives that all of them have
     */
    record FlightKey(
            CacheKey key,
            String lastPurge,
            String localPurgeToken,
            @Nullable CacheDirectives onlyFor) {}

    /** The parts of a cache that all its lookups use. */
    record Shared(
            Flights<FlightKey, FetchResult> flights,
            Set<FlightKey> backgroundFlights,
            CacheLoader loader,
            Freshness freshness,
            PurgeTokens localPurges,
            CacheTelemetry telemetry,
            Clock clock,
            Timer timer,
            BiConsumer<String, FetchException> refreshFailureListener,
            boolean caches) {}

    /** How long a caller who could have a stale copy waits for a new one. */
    private static final Duration MAX_WAIT_WITH_STALE_COPY = Duration.ofSeconds(3);

    private final Shared cache;
    private final ResolvedRequest request;
    private final CacheDirectives directives;
    private final FailSafeBackend backend;
    private final boolean bypasses;
    private final Span span;
    private final Context parent = Context.current();

    // The steps follow one another, each after a future, so these need no lock.
    private CacheStatus status;
    private boolean backendFailed;
    private boolean sawEntry;
    private boolean mayStopWaiting;

    CacheLookup(Shared cache, ResolvedRequest request, FailSafeBackend backend) {
        this.cache = cache;
        this.request = request;
        this.directives = request.directives();
        this.backend = backend;
        this.bypasses = directives.noCache() || request.hasCredentials();
        this.span = cache.telemetry().startSpan();
        this.status = bypasses ? CacheStatus.BYPASS : CacheStatus.MISS;
    }

    CompletableFuture<Document> run() {
        CompletableFuture<Document> answer = bypasses
                ? Futures.then(backend.purgeToken(request.key()), token -> fetch(token, null))
                : Futures.then(backend.read(request.key()), this::afterRead);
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

    private CompletableFuture<Document> afterRead(Optional<Backend.Read> read) {
        Optional<Entry> entry = read.flatMap(Backend.Read::entry);
        backendFailed = read.isEmpty();
        sawEntry = entry.isPresent();
        Verdict verdict = sawEntry ? verdictOn(entry.get()) : Verdict.FETCH;
        if (verdict == Verdict.SERVE) {
            return serve(CacheMetadata.of(entry.get()), CacheStatus.HIT);
        }
        CompletableFuture<String> purgeToken = read.flatMap(Backend.Read::purgeToken)
                .map(CompletableFuture::completedFuture)
                .orElseGet(() -> backend.purgeToken(request.key()));
        if (verdict == Verdict.SERVE_AND_REFRESH) {
            Futures.whenDone(purgeToken, (token, never) -> refreshInBackground(token, null));
            return serve(
                    CacheMetadata.staleWhileRefreshing(
                            entry.get(), cache.clock().instant()),
                    CacheStatus.STALE);
        }
        mayStopWaiting = verdict == Verdict.SERVE_ON_ERROR;
        return Futures.then(purgeToken, token -> fetch(token, null));
    }

    /** Keeps the flight running after its callers have left, by joining it once as an extra caller who never leaves. */
    private void refreshInBackground(String purgeToken, @Nullable CacheDirectives onlyFor) {
        FlightKey key = flightKey(purgeToken, onlyFor);
        if (cache.backgroundFlights().add(key)) {
            Futures.whenDone(joinFlight(purgeToken, onlyFor).result(), (result, failure) -> {
                cache.backgroundFlights().remove(key);
                if (result instanceof FetchResult.Failed failed) {
                    reportFailedRefresh(failed.error());
                } else if (result instanceof FetchResult.FellBack fellBack) {
                    reportFailedRefresh(fellBack.cause());
                }
            });
        }
    }

    /** In the caller's context, so that a log line can name its request. */
    private void reportFailedRefresh(FetchException error) {
        try (Scope unused = parent.makeCurrent()) {
            cache.refreshFailureListener().accept(request.asked().url(), error);
        }
    }

    /**
     * A flight follows the directives of the caller who started it, so its result may not suit one who joins: the
     * entry that it found may be older than that caller's {@code max_age}. Such a caller tries once more, on a flight
     * that is {@code onlyFor} callers with the same directives.
     */
    private CompletableFuture<Document> fetch(String purgeToken, @Nullable CacheDirectives onlyFor) {
        SingleFlight.Share<FetchResult> share = joinFlight(purgeToken, onlyFor);
        boolean mayNotSuit = share.joined() && onlyFor == null;
        if (mayNotSuit) {
            cache.telemetry().joined(span);
        }
        if (mayStopWaiting) {
            stopWaitingLater(share.result(), () -> refreshInBackground(purgeToken, onlyFor));
        }
        return Futures.branch(
                share.result(),
                result -> {
                    if (result instanceof FetchResult.Slow) {
                        mayStopWaiting = false;
                        return keptCopyOr(CacheMetadata::staleAfterWaiting, () -> fetch(purgeToken, onlyFor));
                    }
                    return mayNotSuit && !suits(result)
                            ? fetch(purgeToken, directives)
                            : accept(result, share.joined());
                },
                failure -> fail(FetchException.from(failure)));
    }

    private void stopWaitingLater(CompletableFuture<FetchResult> share, Runnable keepFlightGoing) {
        CompletableFuture<Void> alarm = cache.timer().after(MAX_WAIT_WITH_STALE_COPY);
        Futures.whenDone(share, (result, failure) -> alarm.cancel(false));
        Futures.whenDone(alarm, (due, cancelled) -> {
            if (!share.isDone()) {
                keepFlightGoing.run();
                share.complete(new FetchResult.Slow());
            }
        });
    }

    private SingleFlight.Share<FetchResult> joinFlight(String purgeToken, @Nullable CacheDirectives onlyFor) {
        Supplier<CompletableFuture<FetchResult>> load =
                () -> cache.loader().load(request, backend, purgeToken, parent.with(span));
        if (request.hasCredentials()) {
            return new SingleFlight.Share<>(cache.flights().runAlone(load), false);
        }
        FlightKey key = flightKey(purgeToken, onlyFor);
        return directives.noCache()
                ? cache.flights().restart(key, load)
                : cache.flights().join(key, load);
    }

    private FlightKey flightKey(String purgeToken, @Nullable CacheDirectives onlyFor) {
        CacheKey key = request.key();
        return new FlightKey(
                key, PurgeTokens.lastPurge(purgeToken), cache.localPurges().of(key), onlyFor);
    }

    private boolean suits(FetchResult result) {
        if (result instanceof FetchResult.Found found) {
            return verdictOn(found.entry()) == Verdict.SERVE;
        }
        return !(result instanceof FetchResult.Failed failed && failed.fallbackForbidden() && !directives.noFallback());
    }

    private CompletableFuture<Document> accept(FetchResult result, boolean joined) {
        if (result instanceof FetchResult.Found found) {
            return serve(CacheMetadata.of(found.entry()), CacheStatus.HIT);
        }
        if (result instanceof FetchResult.Fetched fetched) {
            backendFailed |= fetched.storeFailed();
            return serveNew(fetched.document(), joined ? CacheStatus.HIT : fetched.status());
        }
        if (result instanceof FetchResult.FellBack fellBack) {
            return staleCopyOr(
                    fellBack.cause(),
                    () -> directives.noFallback()
                            ? failedFuture(fellBack.cause())
                            : serveNew(fellBack.document(), joined ? CacheStatus.HIT : CacheStatus.MISS));
        }
        return fail(((FetchResult.Failed) result).error());
    }

    private CompletableFuture<Document> fail(FetchException error) {
        return staleCopyOr(error, () -> failedFuture(error));
    }

    private CompletableFuture<Document> staleCopyOr(
            FetchException error, Supplier<CompletableFuture<Document>> otherwise) {
        if (!sawEntry || !error.retryable()) {
            return otherwise.get();
        }
        return keptCopyOr(
                (entry, now) -> {
                    reportFailedRefresh(error);
                    return CacheMetadata.staleAfter(error, entry, now);
                },
                otherwise);
    }

    /** Reads again, because the entry may have been purged, dropped or replaced while the fetch was running. */
    private CompletableFuture<Document> keptCopyOr(
            BiFunction<Entry, Instant, Document> withNotice, Supplier<CompletableFuture<Document>> otherwise) {
        return Futures.then(backend.read(request.key()), read -> {
            Optional<Entry> entry = read.flatMap(Backend.Read::entry);
            return switch (entry.map(this::verdictOn).orElse(Verdict.FETCH)) {
                case SERVE -> serve(CacheMetadata.of(entry.get()), CacheStatus.HIT);
                case SERVE_AND_REFRESH, SERVE_ON_ERROR ->
                    serve(withNotice.apply(entry.get(), cache.clock().instant()), CacheStatus.STALE);
                case FETCH -> otherwise.get();
            };
        });
    }

    private Verdict verdictOn(Entry entry) {
        return cache.freshness().of(entry, directives, cache.clock().instant());
    }

    private CompletableFuture<Document> serveNew(Document document, CacheStatus how) {
        if (directives.wantsOtherVersionThan(document)) {
            return failedFuture(new FetchException(
                    Reason.CONTENT_CHANGED,
                    "The text has changed since that version. Read it again from the start, without 'version'."));
        }
        boolean shared = how == CacheStatus.HIT && cache.caches();
        return serve(shared ? document.with(Metadata.SHARED, "true") : document, bypasses ? CacheStatus.BYPASS : how);
    }

    private CompletableFuture<Document> serve(Document document, CacheStatus how) {
        status = how;
        Document own =
                CacheMetadata.set(document, Metadata.SOURCE, request.asked().url());
        return completedFuture(cache.caches() ? CacheMetadata.set(own, Metadata.CACHE, how.toString()) : own);
    }

    private void record(@Nullable FetchException error) {
        if (cache.caches()) {
            cache.telemetry().count(span, status, backendFailed);
        }
        if (error != null) {
            CacheTelemetry.failed(span, error);
        }
        span.end();
    }
}
