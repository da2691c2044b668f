package io.fetchcache.domain;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * Fetches in the background: submit now, collect later. Thread-safe, and no method but {@link #close} blocks.
 *
 * <p>A submit for a document that is already queued or running joins that job. One after it has ended starts a new
 * job: jobs are not a cache.
 */
public interface Jobs extends AutoCloseable {

    /**
     * Submits a job whose result is kept for {@link #poll} and {@link #await}.
     *
     * @throws FetchException if the request is not valid, or with {@code rate_limited} if the queue is full
     */
    Submission submit(String url, EngineOptions options);

    /**
     * Submits a job whose result goes to {@code callback}. The callback runs exactly once unless its ticket is
     * withdrawn first, on no job worker and under no lock, so it may block, throw or submit again. When all of a job's
     * submitters gave callbacks, the document is released once those have run.
     *
     * @throws FetchException if the request is not valid, or with {@code rate_limited} if the queue is full
     */
    Submission submit(String url, EngineOptions options, Consumer<Job> callback);

    /** The job as it is now, or nothing if this process does not know the id. */
    Optional<Job> poll(String id);

    /**
     * Like {@link #poll}, as soon as the job has ended or {@code wait} has passed. It holds no thread meanwhile.
     * Where replicas share their jobs, it also finds those of the others.
     */
    CompletableFuture<Optional<Job>> await(String id, Duration wait);

    /**
     * Detaches one submitter and its callback. The last withdrawal cancels the job.
     *
     * @return whether the ticket belongs to that job
     */
    boolean withdraw(String id, String ticket);

    /** Like {@link #withdraw}, and also for a job of another replica that shares its jobs with this one. */
    default CompletableFuture<Boolean> withdrawAnywhere(String id, String ticket) {
        return CompletableFuture.completedFuture(withdraw(id, ticket));
    }

    Statistics statistics();

    /** Refuses new submits, cancels the jobs that have not ended, and lets their callbacks run. */
    @Override
    void close();

    /**
     * The answer to a submit.
     *
     * @param id the job's, shared by all its submitters
     * @param ticket this submitter's own, for {@link #withdraw}
     * @param joined whether the job was already there
     */
    record Submission(String id, String ticket, Job.State state, boolean joined) {}

    /** Totals since the start, and the jobs that are {@code queued} and {@code running} now. */
    record Statistics(long submitted, long joined, long done, long failed, long cancelled, int queued, int running) {}
}
