package io.fetchcache.cache.jobs;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.cache.Backend;
import io.fetchcache.cache.CachingDispatcher;
import io.fetchcache.cache.internal.LimitErrors;
import io.fetchcache.cache.jobs.JobRecord.Ticket;
import io.fetchcache.cache.jobs.JobRecord.Work;
import io.fetchcache.domain.Dispatcher;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Metadata;
import io.fetchcache.support.Futures;
import io.fetchcache.support.Timer;
import io.opentelemetry.context.Scope;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Does for the {@link JobBoard} what must not happen under its lock: fetching, and running callbacks. */
final class JobRunner {
    private static final Logger LOG = LoggerFactory.getLogger(BackgroundJobs.class);

    private final JobBoard board;
    private final Dispatcher dispatcher;
    private final @Nullable CachingDispatcher cache;
    private final Duration deadline;
    private final Timer timer;
    private final Executor workers;
    private final Executor callbacks;

    JobRunner(
            JobBoard board,
            Dispatcher dispatcher,
            @Nullable CachingDispatcher cache,
            Duration deadline,
            Timer timer,
            Executor workers,
            Executor callbacks) {
        this.board = board;
        this.dispatcher = dispatcher;
        this.cache = cache;
        this.deadline = deadline;
        this.timer = timer;
        this.workers = workers;
        this.callbacks = callbacks;
    }

    /** Hands the next queued job to a worker, if one is free. */
    void startNext() {
        board.startNext().ifPresent(work -> workers.execute(() -> run(work)));
    }

    /** Runs a queued job whose document is in the cache, without waiting for a worker. */
    void startCached(String id) {
        board.startCached(id).ifPresent(work -> workers.execute(() -> run(work)));
    }

    private void run(Work work) {
        if (!work.result().isDone()) {
            Futures.forward(
                    Futures.within(
                            deadline, timer, Futures.attempt(() -> fetch(work)), () -> LimitErrors.late(deadline)),
                    work.result());
        }
        Futures.whenDone(work.result(), (document, failure) -> {
            Optional<JobBoard.Ended> ended = failure == null
                    ? board.finish(work, document, null)
                    : board.finish(work, null, FetchException.from(failure));
            startNext();
            ended.ifPresent(this::announce);
        });
    }

    /**
     * A submit cannot wait to hear of a purge on another replica, so it may join a job from before one. Such a job
     * fetches again rather than hand that submitter what was purged.
     */
    private CompletableFuture<Document> fetch(Work work) {
        return Futures.then(
                purgeToken(work),
                before -> Futures.then(dispatch(work), document -> {
                    if (!board.takeLateJoin(work.job())) {
                        return completedFuture(document);
                    }
                    return Futures.then(
                            purgeToken(work), after -> after.equals(before) ? completedFuture(document) : fetch(work));
                }));
    }

    private CompletableFuture<String> purgeToken(Work work) {
        return cache == null
                ? completedFuture(Backend.NEVER_PURGED)
                : cache.purgeToken(work.request().asked());
    }

    private CompletableFuture<Document> dispatch(Work work) {
        try (Scope unused = work.context().makeCurrent()) {
            return Futures.map(
                    dispatcher.dispatch(work.request().asked()),
                    document -> document.with(Metadata.SOURCE, work.job().source));
        }
    }

    /** Stops the job's fetch, and tells those who wait for it. */
    void announce(JobBoard.Ended ended) {
        ended.work().result().cancel(false);
        ended.callbacks().forEach(ticket -> callbacks.execute(() -> callBack(ticket, ended)));
        ended.watchers().forEach(watcher -> watcher.complete(Optional.of(ended.job())));
    }

    private void callBack(Ticket ticket, JobBoard.Ended ended) {
        try {
            board.takeCallback(ticket).ifPresent(callback -> callback.accept(ended.job()));
        } catch (RuntimeException | Error e) {
            LOG.warn(
                    "A callback of the job for {} threw.",
                    ended.work().request().resolved(),
                    e);
        } finally {
            board.callbackReturned(ended.work().job());
        }
    }
}
