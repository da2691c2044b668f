package io.fetchcache.cache.jobs;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.cache.Backend;
import io.fetchcache.cache.CachingDispatcher;
import io.fetchcache.cache.internal.Durations;
import io.fetchcache.cache.internal.ResolvedRequest;
import io.fetchcache.domain.Dispatcher;
import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Fragments;
import io.fetchcache.domain.Job;
import io.fetchcache.domain.Jobs;
import io.fetchcache.support.Checks;
import io.fetchcache.support.DaemonThreads;
import io.fetchcache.support.Futures;
import io.fetchcache.support.Timer;
import io.opentelemetry.api.OpenTelemetry;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs {@link Jobs} on any {@link Dispatcher}. On a {@link CachingDispatcher}, with or without a backend, jobs also
 * share fetches with direct requests.
 *
 * <pre>{@code
 * try (Jobs jobs = BackgroundJobs.builder(dispatcher).workers(3).build()) {
 *     jobs.submit(url, EngineOptions.NONE, job -> job.document().ifPresent(index::add));
 *     ...
 * }
 * }</pre>
 *
 * <p>Its threads are daemons that start on demand and end when idle. Up to {@value #CALLBACK_THREADS} callbacks run at
 * once.
 */
public final class BackgroundJobs implements Jobs {
    private static final Logger LOG = LoggerFactory.getLogger(BackgroundJobs.class);
    private static final int CALLBACK_THREADS = 64;
    private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(5);

    final JobBoard board;
    private final Dispatcher dispatcher;
    private final @Nullable CachingDispatcher cache;
    private final Timer timer;
    private final JobRunner runner;
    private final JobMetrics metrics;

    private BackgroundJobs(Builder settings) {
        dispatcher = settings.dispatcher;
        cache = settings.cache;
        timer = settings.timer;
        board = new JobBoard(settings.workers, settings.maxQueued, settings.retention, settings.maxResultBytes, timer);
        // Never shut down, so that a job that ends during close() cannot lose its callbacks.
        Executor workers = Objects.requireNonNullElseGet(
                settings.executor, () -> DaemonThreads.atMost(settings.workers, "fetchcache-job"));
        Executor callbacks = Objects.requireNonNullElseGet(
                settings.executor, () -> DaemonThreads.atMost(CALLBACK_THREADS, "fetchcache-callback"));
        runner = new JobRunner(board, dispatcher, cache, settings.deadline, timer, workers, callbacks);
        metrics = new JobMetrics(settings.openTelemetry, board);
    }

    public static Builder builder(Dispatcher dispatcher) {
        return new Builder(dispatcher);
    }

    @Override
    public Submission submit(String url, EngineOptions options) {
        return accept(FetchRequest.of(url, options), null);
    }

    @Override
    public Submission submit(String url, EngineOptions options, Consumer<Job> callback) {
        return accept(FetchRequest.of(url, options), Objects.requireNonNull(callback, "callback"));
    }

    @Override
    public Optional<Job> poll(String id) {
        return board.poll(id);
    }

    @Override
    public CompletableFuture<Optional<Job>> await(String id, Duration wait) {
        CompletableFuture<Optional<Job>> watcher = new CompletableFuture<>();
        Optional<Job> now = board.watch(id, watcher);
        if (now.isEmpty() || now.get().state().hasEnded() || wait.isNegative() || wait.isZero()) {
            board.unwatch(id, watcher);
            return completedFuture(now);
        }
        Futures.whenDone(watcher, (job, failure) -> board.unwatch(id, watcher));
        Futures.forward(Futures.map(timer.after(Checks.clamped(wait)), due -> poll(id)), watcher);
        return watcher;
    }

    @Override
    public boolean withdraw(String id, String ticket) {
        boolean issued = board.issued(id, ticket);
        board.withdraw(id, ticket).ifPresent(runner::announce);
        return issued;
    }

    @Override
    public Statistics statistics() {
        return board.statistics();
    }

    /** Waits up to five seconds for callbacks to return. It does not close the dispatcher. */
    @Override
    public void close() {
        board.close().forEach(runner::announce);
        metrics.close();
        try {
            if (!board.awaitCallbacks(CLOSE_TIMEOUT)) {
                LOG.warn("Job callbacks are still running {} after closing.", Durations.inWords(CLOSE_TIMEOUT));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private Submission accept(FetchRequest request, @Nullable Consumer<Job> callback) {
        // Routes are kept apart in case the dispatcher reads them. If it does not, a cache still shares the fetch.
        ResolvedRequest target = ResolvedRequest.of(request, dispatcher, "", Fragments.ROUTES);
        String purgeToken = cache == null ? Backend.NEVER_PURGED : cache.localPurgeToken(request);
        CompletableFuture<Boolean> cached = cache == null ? completedFuture(false) : cache.hasFresh(request);
        Submission submission;
        try {
            submission = board.submit(
                    new JobBoard.Key(target.key(), target.directives(), purgeToken),
                    target,
                    cached.getNow(false),
                    callback);
        } catch (FetchException refusal) {
            metrics.refused();
            throw refusal;
        }
        Futures.whenDone(cached, (found, never) -> {
            if (found) {
                runner.startCached(submission.id());
            }
        });
        runner.startNext();
        return submission;
    }

    /** Settings for {@link BackgroundJobs}. */
    public static final class Builder {
        private final Dispatcher dispatcher;
        private @Nullable CachingDispatcher cache;
        private int workers = 8;
        private int maxQueued = 1000;
        private Duration retention = Duration.ofMinutes(10);
        private long maxResultBytes = 64 << 20;
        private Duration deadline = Duration.ofMinutes(10);
        private Timer timer = Timer.SYSTEM;
        private OpenTelemetry openTelemetry = OpenTelemetry.noop();
        private @Nullable Executor executor;

        private Builder(Dispatcher dispatcher) {
            this.dispatcher = dispatcher;
            this.cache = dispatcher instanceof CachingDispatcher caching ? caching : null;
        }

        /** The cache whose purges jobs must not join across. Needed only if the dispatcher wraps that cache. */
        public Builder cache(CachingDispatcher value) {
            cache = value;
            return this;
        }

        /** How many jobs run at once: 8 by default. */
        public Builder workers(int value) {
            workers = Checks.atLeast(1, "workers", value);
            return this;
        }

        /** How many jobs may wait for a worker: 1,000 by default. One more is refused as {@code rate_limited}. */
        public Builder maxQueued(int value) {
            maxQueued = Checks.atLeast(0, "maxQueued", value);
            return this;
        }

        /** How long a result is kept for polling: 10 minutes by default. */
        public Builder retention(Duration value) {
            retention = Checks.positive("retention", value);
            return this;
        }

        /** The budget for results kept for polling: 64 MiB by default. The oldest make room for the newest. */
        public Builder maxResultBytes(long value) {
            maxResultBytes = Checks.atLeast(0, "maxResultBytes", value);
            return this;
        }

        /** When a running job is given up, should its dispatcher have no deadline: 10 minutes by default. */
        public Builder deadline(Duration value) {
            deadline = Checks.positive("deadline", value);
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

        /** Runs workers and callbacks in place of the pools, so that a test can choose their order. */
        Builder executor(Executor value) {
            executor = value;
            return this;
        }

        public BackgroundJobs build() {
            return new BackgroundJobs(this);
        }
    }
}
