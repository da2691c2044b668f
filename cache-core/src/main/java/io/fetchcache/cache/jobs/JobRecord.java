package io.fetchcache.cache.jobs;

import io.fetchcache.cache.internal.ResolvedRequest;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Job;
import io.opentelemetry.context.Context;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What is known about one job. Guarded by the lock of {@link JobBoard}. */
final class JobRecord {

    /** One submitter. */
    static final class Ticket {
        /** Taken by whichever comes first: its run, or a withdrawal. */
        @Nullable
        Consumer<Job> callback;

        boolean withdrawn;

        Ticket(@Nullable Consumer<Job> callback) {
            this.callback = callback;
        }
    }

    /** What a job needs until it ends. Cancelling {@code result} stops its fetch. */
    record Work(
            JobRecord job,
            JobBoard.Key key,
            ResolvedRequest request,
            Context context,
            CompletableFuture<Document> result) {}

    final String id;
    final String source;
    /** Those that were withdrawn stay, so that withdrawing twice gives the same answer. */
    final Map<String, Ticket> tickets = new LinkedHashMap<>();

    final Set<CompletableFuture<Optional<Job>>> watchers = new LinkedHashSet<>();
    Job.State state = Job.State.QUEUED;
    int withdrawals;
    boolean joinedWhileRunning;
    int callbacksToRun;
    /** Whether a submitter has no way to the result but to ask for it. */
    boolean polled;

    @Nullable
    Document document;

    @Nullable
    FetchException error;

    JobRecord(String id, String source) {
        this.id = id;
        this.source = source;
    }

    Job snapshot() {
        return new Job(id, source, state, Optional.ofNullable(document), Optional.ofNullable(error));
    }
}
