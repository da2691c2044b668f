package io.fetchcache.cache;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.fetchcache.cache.internal.PurgeTokens;
import io.fetchcache.cache.internal.ResolvedRequest;
import io.fetchcache.domain.CacheKey;
import io.fetchcache.domain.Capabilities;
import io.fetchcache.domain.Dispatcher;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Fragments;
import io.fetchcache.support.Checks;
import io.fetchcache.support.Futures;
import io.fetchcache.support.Timer;
import io.opentelemetry.api.OpenTelemetry;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;

/**
 * Puts a cache in front of any {@link Dispatcher}, and lets concurrent requests for one document share one fetch.
 *
 * <pre>{@code
 * Dispatcher cached = CachingDispatcher.builder(myDispatcher)
 *         .backend(MemoryBackend.builder().build())
 *         .lifetime(Duration.ofMinutes(5))
 *         .build();
 * }</pre>
 *
 * <p>Thread-safe, and it starts no thread. A future fails only with a {@link FetchException}, and never because the
 * backend did. Cancelling one leaves other callers unharmed. Futures are completed under no lock, one after another on
 * the thread that ended the fetch, so what follows them should not block.
 */
public final class CachingDispatcher implements Dispatcher, AutoCloseable {
    /** The bound on remembered requests: about 80,000 of usual length, and fewer on a small heap. */
    private static final long MAX_RESOLVED_BYTES =
            Math.min(32 << 20, Runtime.getRuntime().maxMemory() / 32);

    private final Dispatcher inner;
    private final String namespace;
    private final Fragments fragments;
    private final Lifetimes lifetimes;
    private final FailSafeBackend backend;
    private final FailSafeBackend noBackend;
    private final CacheLookup.Shared shared;

    /** How recent requests resolved, since parsing a URL costs more than all the rest of a hit. */
    private final Cache<FetchRequest, ResolvedRequest> resolvedRequests = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(MAX_RESOLVED_BYTES)
            .weigher((FetchRequest request, ResolvedRequest resolved) -> resolved.footprint())
            .build();

    private CachingDispatcher(Builder settings) {
        Freshness freshness = new Freshness(settings.staleIfError, settings.staleWhileRevalidate);
        namespace = settings.namespace;
        fragments = settings.fragments;
        inner = settings.inner;
        lifetimes = new Lifetimes(settings.lifetime, Map.copyOf(settings.engineLifetimes), settings.minLifetime);
        Duration tokenLifetime =
                settings.flightDeadline.plus(lifetimes.longest()).plus(freshness.staleWindow());
        backend = new FailSafeBackend(settings.backend, tokenLifetime, settings.clock, settings.timer);
        noBackend = new FailSafeBackend(NoBackend.NONE, tokenLifetime, settings.clock, settings.timer);
        shared = new CacheLookup.Shared(
                new Flights<>(settings.maxFlights, settings.flightDeadline, settings.timer),
                ConcurrentHashMap.newKeySet(),
                new CacheLoader(inner, lifetimes, freshness, settings.clock),
                freshness,
                new PurgeTokens(),
                new CacheTelemetry(settings.openTelemetry),
                settings.clock,
                settings.timer,
                settings.refreshFailureListener,
                settings.backend != NoBackend.NONE);
    }

    /** Settings for a cache in front of {@code inner}. Until it is given a {@link Builder#backend}, it stores nothing. */
    public static Builder builder(Dispatcher inner) {
        return new Builder(inner);
    }

    @Override
    public CompletableFuture<Document> dispatch(FetchRequest request) {
        ResolvedRequest resolved;
        try {
            resolved = resolveOnce(request);
        } catch (RuntimeException e) {
            return CompletableFuture.failedFuture(FetchException.from(e));
        }
        return new CacheLookup(shared, resolved, backendFor(resolved)).run();
    }

    @Override
    public FetchRequest resolve(FetchRequest request) {
        return inner.resolve(request);
    }

    @Override
    public Capabilities capabilities() {
        return inner.capabilities();
    }

    /** Whether it has a backend. Without one it still shares fetches, but sets no {@code cache} metadata. */
    @Override
    public boolean caches() {
        return shared.caches();
    }

    /**
     * Drops the entries of {@code url} in every spelling and with any options. Fetches now in flight still answer
     * their callers, but store nothing, and no later request or job joins them.
     *
     * <p>The future fails with a {@link FetchException} if the URL is not valid, and with a {@link BackendException} if
     * only this replica could be cleared.
     */
    public CompletableFuture<Void> purge(String url) {
        return Futures.attempt(() -> {
            CacheKey key = resolveAnew(FetchRequest.of(url)).key();
            return backend.purge(key)
                    .whenComplete((done, failure) -> shared.localPurges().replace(key))
                    .copy();
        });
    }

    /**
     * Fails the requests that wait for a fetch, cancels those fetches, and waits until their leases have been handed
     * back. Later requests are served from the cache or refused. Close the backend and the inner dispatcher after this.
     */
    @Override
    public void close() {
        shared.flights().close();
        shared.loader().leasesEnded().join();
    }

    /**
     * A text that changes with each purge of the request's URL through this dispatcher. Whoever shares results further
     * out, as jobs do, compares two of them to share nothing across a purge.
     */
    public String localPurgeToken(FetchRequest request) {
        return shared.localPurges().of(resolveAnew(request).key());
    }

    /** Like {@link #localPurgeToken}, for a purge on any replica. It asks the backend, and never fails. */
    public CompletableFuture<String> purgeToken(FetchRequest request) {
        ResolvedRequest resolved = resolveAnew(request);
        return backendFor(resolved).purgeToken(resolved.key()).thenApply(PurgeTokens::lastPurge);
    }

    /** Whether a valid request would be a hit now. It fetches nothing, counts as no request, and never fails. */
    public CompletableFuture<Boolean> hasFresh(FetchRequest request) {
        ResolvedRequest resolved = resolveAnew(request);
        if (resolved.directives().noCache()) {
            return CompletableFuture.completedFuture(false);
        }
        return backendFor(resolved)
                .read(resolved.key())
                .thenApply(read -> read.flatMap(Backend.Read::entry)
                        .map(entry -> shared.freshness()
                                .of(entry, resolved.directives(), shared.clock().instant()))
                        .filter(Freshness.Verdict.SERVE::equals)
                        .isPresent());
    }

    private ResolvedRequest resolveOnce(FetchRequest request) {
        // Read quietly, since recording the read costs a hit more than a better choice of what to evict would save.
        ResolvedRequest resolved = resolvedRequests.policy().getIfPresentQuietly(request);
        if (resolved == null) {
            resolved = resolveAnew(request);
            if (!resolved.hasCredentials()) {
                resolvedRequests.put(request, resolved);
            }
        }
        return resolved;
    }

    /** For a request that may never be dispatched, such as a job that is refused, and so is not worth remembering. */
    private ResolvedRequest resolveAnew(FetchRequest request) {
        return ResolvedRequest.of(request, inner, namespace, fragments);
    }

    private FailSafeBackend backendFor(ResolvedRequest request) {
        return !request.hasCredentials() && lifetimes.stores(request.resolved().engine()) ? backend : noBackend;
    }

    /** Settings for a {@link CachingDispatcher}. */
    public static final class Builder {
        private final Dispatcher inner;
        private final Map<String, Duration> engineLifetimes = new HashMap<>();
        private Backend backend = NoBackend.NONE;
        private Duration lifetime = Duration.ofMinutes(30);
        private Duration minLifetime = Duration.ofMinutes(1);
        private Duration staleIfError = Duration.ofHours(1);
        private Duration staleWhileRevalidate = Duration.ZERO;
        private String namespace = "";
        private Fragments fragments = Fragments.IGNORED;
        private Duration flightDeadline = Duration.ofMinutes(5);
        private int maxFlights = 10_000;
        private Clock clock = Clock.systemUTC();
        private Timer timer = Timer.SYSTEM;
        private OpenTelemetry openTelemetry = OpenTelemetry.noop();
        private BiConsumer<String, FetchException> refreshFailureListener = (url, failure) -> {};

        private Builder(Dispatcher inner) {
            this.inner = inner;
        }

        /** Where documents are kept. Leave it out to turn storing off and only share fetches. */
        public Builder backend(Backend value) {
            backend = value;
            return this;
        }

        /** How long a document stays fresh: 30 minutes by default. Zero or less stores nothing. */
        public Builder lifetime(Duration value) {
            lifetime = Checks.clamped(value);
            return this;
        }

        /** The lifetime for requests that resolve to {@code engine}, in place of the default. */
        public Builder lifetime(String engine, Duration value) {
            engineLifetimes.put(engine, Checks.clamped(value));
            return this;
        }

        /** The least that an origin's caching headers can shorten a lifetime to: a minute by default. */
        public Builder minLifetime(Duration value) {
            minLifetime = Checks.clamped(value);
            return this;
        }

        /** How long past its lifetime a document stands in for a fetch that is slow or fails: an hour by default. */
        public Builder staleIfError(Duration value) {
            staleIfError = Checks.clamped(value);
            return this;
        }

        /** How long past its lifetime a document is served at once and refreshed afterwards: not at all by default. */
        public Builder staleWhileRevalidate(Duration value) {
            staleWhileRevalidate = Checks.clamped(value);
            return this;
        }

        /** Names the settings that change what a URL yields. Caches with different namespaces share no entry. */
        public Builder namespace(String value) {
            namespace = value;
            return this;
        }

        /** Which URL fragments are part of the key: none by default. */
        public Builder fragments(Fragments value) {
            fragments = value;
            return this;
        }

        /** When a fetch is given up, waiting for another replica included: 5 minutes by default. */
        public Builder flightDeadline(Duration value) {
            flightDeadline = Checks.positive("flightDeadline", value);
            return this;
        }

        /** How many fetches may run at once: 10,000 by default. One more is refused as {@code rate_limited}. */
        public Builder maxFlights(int value) {
            maxFlights = Checks.atLeast(1, "maxFlights", value);
            return this;
        }

        /**
         * Is told the URL and the error of a refresh whose caller got a stale copy, and so never sees that error. It
         * must not block or throw.
         */
        public Builder refreshFailureListener(BiConsumer<String, FetchException> listener) {
            refreshFailureListener = listener;
            return this;
        }

        public Builder clock(Clock value) {
            clock = value;
            return this;
        }

        public Builder timer(Timer value) {
            timer = value;
            return this;
        }

        public Builder openTelemetry(OpenTelemetry value) {
            openTelemetry = value;
            return this;
        }

        public CachingDispatcher build() {
            return new CachingDispatcher(this);
        }
    }
}
