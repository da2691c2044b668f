package io.fetchcache.cache.jobs;

import io.fetchcache.cache.internal.CacheDirectives;
import io.fetchcache.cache.internal.LimitErrors;
import io.fetchcache.cache.internal.ResolvedRequest;
import io.fetchcache.cache.jobs.JobRecord.Ticket;
import io.fetchcache.cache.jobs.JobRecord.Work;
import io.fetchcache.domain.CacheKey;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Job;
import io.fetchcache.domain.Jobs;
import io.fetchcache.support.Timer;
import io.opentelemetry.context.Context;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The state of all jobs, under one lock. No fetch or callback runs under it: a method that ends a job returns an {@link
 * Ended}, and its caller tells the submitters.
 */
final class JobBoard {
    /** Joining takes no place in the queue, so it needs a bound of its own. */
    private static final int MAX_TICKETS = 100_000;

    record Key(CacheKey document, CacheDirectives directives, String purgeToken) {}

    /** A job that has just ended, and everyone who has yet to hear of it. */
    record Ended(Work work, Job job, List<Ticket> callbacks, List<CompletableFuture<Optional<Job>>> watchers) {}

    /** The jobs that have not ended, by id, oldest first. */
    final Map<String, Work> live = new LinkedHashMap<>();

    private final Map<Key, Work> joinable = new HashMap<>();
    private final JobQueue queue;
    private final EndedJobs ended;
    private final int workers;
    private final int maxQueued;
    private int liveTickets;
    /** Jobs that have ended and whose callbacks have not all returned. */
    private int delivering;

    private boolean closed;
    private long submitted;
    private long joined;
    private long done;
    private long failed;
    private long cancelled;

    JobBoard(int workers, int maxQueued, Duration retention, long maxResultBytes, Timer timer) {
        this.workers = workers;
        this.queue = new JobQueue(workers);
        this.maxQueued = maxQueued;
        this.ended = new EndedJobs(this, retention, maxResultBytes, timer);
    }

    /**
     * Joins the job for {@code key}, or queues one.
     *
     * @param cached whether the document is known to be in the cache, so that the job needs no place in the queue
     */
    synchronized Jobs.Submission submit(
            Key key, ResolvedRequest request, boolean cached, @Nullable Consumer<Job> callback) {
        if (closed) {
            throw LimitErrors.shuttingDown();
        }
        if (liveTickets >= MAX_TICKETS) {
            throw LimitErrors.full(MAX_TICKETS + " submitters are waiting for jobs");
        }
        boolean mayJoin = !request.directives().noCache() && !request.hasCredentials();
        // The index is not trusted: an entry whose job has ended is replaced.
        Optional<Work> existing =
                Optional.ofNullable(joinable.get(key)).filter(found -> mayJoin && live.containsKey(found.job().id));
        Work work = existing.orElseGet(() -> enqueue(key, request, cached));
        if (mayJoin) {
            joinable.put(key, work);
        }
        JobRecord job = work.job();
        String ticketId = UUID.randomUUID().toString();
        job.tickets.put(ticketId, new Ticket(callback));
        job.joinedWhileRunning |= job.state == Job.State.RUNNING;
        liveTickets++;
        submitted++;
        joined += existing.isPresent() ? 1 : 0;
        return new Jobs.Submission(job.id, ticketId, job.state, existing.isPresent());
    }

    private Work enqueue(Key key, ResolvedRequest request, boolean cached) {
        long capacity = (long) workers + maxQueued;
        if (!cached && queue.busyWorkers() + queue.waiting() >= capacity) {
            throw LimitErrors.full("The job queue holds " + maxQueued + " jobs");
        }
        // A job holds its document until its callbacks return, so slow callbacks have to slow the submitters down.
        if (delivering > capacity) {
            throw LimitErrors.full(delivering + " jobs are waiting for their callbacks to return");
        }
        JobRecord job =
                new JobRecord(UUID.randomUUID().toString(), request.resolved().url());
        Work work = new Work(job, key, request, Context.current(), new CompletableFuture<>());
        live.put(job.id, work);
        queue.add(work);
        return work;
    }

    /** Gives a queued job a worker, if one is free. It keeps the worker until {@link #finish}. */
    synchronized Optional<Work> startNext() {
        return queue.startNext().map(JobBoard::markRunning);
    }

    /** Starts a job that needs no worker because its document is in the cache, if it is still queued. */
    synchronized Optional<Work> startCached(String id) {
        return Optional.ofNullable(live.get(id)).filter(queue::remove).map(JobBoard::markRunning);
    }

    private static Work markRunning(Work work) {
        work.job().state = Job.State.RUNNING;
        return work;
    }

    /** Frees the worker, and ends the job unless it was cancelled first. */
    synchronized Optional<Ended> finish(Work work, @Nullable Document document, @Nullable FetchException error) {
        queue.finish(work);
        JobRecord job = work.job();
        if (!live.containsKey(job.id)) {
            return Optional.empty();
        }
        job.document = document;
        job.error = error;
        return Optional.of(end(work, error == null ? Job.State.DONE : Job.State.FAILED));
    }

    /** Whether anyone joined the job since it started or this was last asked. */
    synchronized boolean takeLateJoin(JobRecord job) {
        boolean late = job.joinedWhileRunning;
        job.joinedWhileRunning = false;
        return late;
    }

    synchronized boolean issued(String id, String ticketId) {
        return find(id).filter(job -> job.tickets.containsKey(ticketId)).isPresent();
    }

    /** Detaches a ticket, and ends its job if that was the last. */
    synchronized Optional<Ended> withdraw(String id, String ticketId) {
        Ticket ticket = find(id).map(job -> job.tickets.get(ticketId)).orElse(null);
        if (ticket == null || ticket.withdrawn) {
            return Optional.empty();
        }
        ticket.callback = null;
        ticket.withdrawn = true;
        Work work = live.get(id);
        if (work == null || ++work.job().withdrawals < work.job().tickets.size()) {
            return Optional.empty();
        }
        return Optional.of(end(work, Job.State.CANCELLED));
    }

    /** Refuses new submits and cancels every job that has not ended. */
    synchronized List<Ended> close() {
        closed = true;
        return List.copyOf(live.values()).stream()
                .map(work -> end(work, Job.State.CANCELLED))
                .toList();
    }

    /** Records the result, releases the key and takes the callbacks in one step, so that nobody joins too late. */
    private Ended end(Work work, Job.State state) {
        JobRecord job = work.job();
        joinable.remove(work.key(), work);
        List<Ticket> submitters = job.tickets.values().stream()
                .filter(ticket -> !ticket.withdrawn)
                .toList();
        List<Ticket> callbacks =
                submitters.stream().filter(ticket -> ticket.callback != null).toList();
        job.state = state;
        job.polled = callbacks.size() < submitters.size();
        job.callbacksToRun = callbacks.size();
        Ended result = new Ended(work, job.snapshot(), callbacks, new ArrayList<>(job.watchers));
        job.watchers.clear();
        live.remove(job.id);
        queue.remove(work);
        ended.add(job);
        liveTickets -= job.tickets.size();
        delivering += callbacks.isEmpty() ? 0 : 1;
        done += state == Job.State.DONE ? 1 : 0;
        failed += state == Job.State.FAILED ? 1 : 0;
        cancelled += state == Job.State.CANCELLED ? 1 : 0;
        return result;
    }

    /** The ticket's callback, unless it has been withdrawn meanwhile. Follow it with {@link #callbackReturned}. */
    synchronized Optional<Consumer<Job>> takeCallback(Ticket ticket) {
        Optional<Consumer<Job>> callback = Optional.ofNullable(ticket.callback);
        ticket.callback = null;
        return callback;
    }

    synchronized void callbackReturned(JobRecord job) {
        if (--job.callbacksToRun == 0) {
            if (!job.polled) {
                ended.release(job);
            }
            delivering--;
            notifyAll();
        }
    }

    /** Whether all callbacks returned within {@code timeout}. */
    synchronized boolean awaitCallbacks(Duration timeout) throws InterruptedException {
        long deadline = System.nanoTime() + timeout.toNanos();
        while (delivering > 0 && deadline - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
        return delivering == 0;
    }

    synchronized Optional<Job> poll(String id) {
        return find(id).map(JobRecord::snapshot);
    }

    /** The job as it is now. If it has not ended, {@code watcher} will be among those who hear when it does. */
    synchronized Optional<Job> watch(String id, CompletableFuture<Optional<Job>> watcher) {
        findLive(id).ifPresent(job -> job.watchers.add(watcher));
        return poll(id);
    }

    @SuppressWarnings("CollectionUndefinedEquality") // Identity is what tells watchers apart.
    synchronized void unwatch(String id, CompletableFuture<Optional<Job>> watcher) {
        findLive(id).ifPresent(job -> job.watchers.remove(watcher));
    }

    synchronized Jobs.Statistics statistics() {
        return new Jobs.Statistics(
                submitted, joined, done, failed, cancelled, queue.waiting(), live.size() - queue.waiting());
    }

    synchronized long resultBytes() {
        return ended.documentBytes();
    }

    private Optional<JobRecord> find(String id) {
        return findLive(id).or(() -> Optional.ofNullable(ended.get(id)));
    }

    private Optional<JobRecord> findLive(String id) {
        return Optional.ofNullable(live.get(id)).map(Work::job);
    }
}
