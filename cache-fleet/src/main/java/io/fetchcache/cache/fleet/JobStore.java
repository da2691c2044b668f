package io.fetchcache.cache.fleet;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.cache.Entry;
import io.fetchcache.cache.Leases;
import io.fetchcache.domain.CacheKey;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Fragments;
import io.fetchcache.domain.Job;
import io.fetchcache.domain.Reason;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/**
 * Keeps what replicas know of each other's jobs in the shared store. The replica that runs a job is its owner. Futures
 * fail with a {@link io.fetchcache.cache.BackendException}.
 */
final class JobStore {
    /** Longer than a job waits and runs. A record also outlasts its result, so that a late poll hears that it is gone. */
    private static final Duration RECORD_LIFETIME = Duration.ofHours(6);

    /** How long after its last heartbeat an owner counts as dead. */
    private static final Duration HEARTBEAT_LIFETIME = Duration.ofSeconds(10);

    private static final String WITHDRAWN = "withdrawn";

    private final SharedBackend shared;
    private final KeyValueStore keys;
    private final Duration retention;

    /** The first line of a job's record is its state, then come its owner, its source and any error. */
    private record StoredJob(Job.State state, String owner, String source, String error) {
        static Optional<StoredJob> parse(String text) {
            String[] lines = text.split("\n", 4);
            return Stream.of(Job.State.values())
                    .filter(state -> lines.length == 4 && state.name().equals(lines[0]))
                    .findFirst()
                    .map(state -> new StoredJob(state, lines[1], lines[2], lines[3]));
        }

        String format() {
            return String.join("\n", state.name(), owner, source, error);
        }
    }

    JobStore(SharedBackend shared, Duration retention) {
        this.shared = shared;
        this.keys = shared.setup.keys();
        this.retention = retention;
    }

    /** Whether the store has turned this replica away for good. */
    boolean isRefused() {
        return shared.status().state() == FleetStatus.State.REFUSED;
    }

    /** The document goes first, so that whoever reads "done" finds it. If it cannot be stored, it answers as gone. */
    CompletableFuture<Void> write(Job job, String owner) {
        String error = job.error()
                .map(failure -> LeaseOutcomeCodec.write(new Leases.Failed(failure, false)))
                .orElse("");
        String record = new StoredJob(job.state(), owner, job.source(), error).format();
        return job.document()
                .map(document -> writeDocument(resultKey(job.id(), job.source()), document)
                        .exceptionally(failure -> null))
                .orElse(completedFuture(null))
                .thenCompose(stored ->
                        keys.about(job.source()).put(recordKey(job.id()), record, RECORD_LIFETIME.plus(retention)));
    }

    /** As an entry of its URL, so that the store's bounds, its rules on private pages and purges all apply to it. */
    private CompletableFuture<Void> writeDocument(CacheKey key, Document document) {
        return shared.createPurgeToken(key, retention)
                .thenCompose(token -> shared.put(
                        key, new Entry(document, shared.setup.clock().instant(), retention, token), retention));
    }

    CompletableFuture<Optional<Job>> read(String id) {
        return readRecord(id)
                .thenCompose(
                        found -> found.map(record -> complete(id, record)).orElse(completedFuture(Optional.empty())));
    }

    private CompletableFuture<Optional<Job>> complete(String id, StoredJob record) {
        if (record.state() == Job.State.DONE) {
            return shared.get(resultKey(id, record.source()))
                    .thenApply(entry -> Optional.of(new Job(
                            id, record.source(), record.state(), entry.map(Entry::document), Optional.empty())));
        }
        Optional<FetchException> error = LeaseOutcomeCodec.read(record.error()) instanceof Leases.Failed failed
                ? Optional.of(failed.error())
                : Optional.empty();
        Job job = new Job(id, record.source(), record.state(), Optional.empty(), error);
        if (record.state().hasEnded()) {
            return completedFuture(Optional.of(job));
        }
        FetchException lost = new FetchException(
                Reason.UPSTREAM_ERROR, "The replica that ran this job has stopped. Submit the URL again.");
        return keys.get(heartbeatKey(record.owner()))
                .thenApply(beat -> Optional.of(
                        beat.isEmpty()
                                ? new Job(id, job.source(), Job.State.FAILED, Optional.empty(), Optional.of(lost))
                                : job));
    }

    CompletableFuture<Void> issueTicket(String id, String ticket) {
        return keys.put(ticketKey(id, ticket), "issued", RECORD_LIFETIME.plus(retention));
    }

    /** Marks the ticket, and then changes its owner's signal. The answer is whether the job has such a ticket. */
    CompletableFuture<Boolean> withdraw(String id, String ticket) {
        return keys.get(ticketKey(id, ticket))
                .thenCombine(readRecord(id), (issued, record) -> record.filter(known -> !issued.isEmpty()))
                .thenCompose(record -> record.isEmpty()
                        ? completedFuture(false)
                        : keys.put(ticketKey(id, ticket), WITHDRAWN, RECORD_LIFETIME)
                                .thenCompose(marked -> keys.put(
                                        signalKey(record.get().owner()),
                                        UUID.randomUUID().toString(),
                                        RECORD_LIFETIME))
                                .thenApply(signalled -> true));
    }

    CompletableFuture<Boolean> isWithdrawn(String id, String ticket) {
        return keys.get(ticketKey(id, ticket)).thenApply(WITHDRAWN::equals);
    }

    /** A text that changes whenever another replica withdraws a ticket of this owner's. */
    CompletableFuture<String> withdrawalSignal(String owner) {
        return keys.get(signalKey(owner));
    }

    CompletableFuture<Void> heartbeat(String owner) {
        return keys.put(heartbeatKey(owner), "alive", HEARTBEAT_LIFETIME);
    }

    private CompletableFuture<Optional<StoredJob>> readRecord(String id) {
        return keys.get(recordKey(id)).thenApply(StoredJob::parse);
    }

    private static CacheKey resultKey(String id, String source) {
        return CacheKey.of(recordKey(id), Fragments.ROUTES, FetchRequest.of(source));
    }

    private static String recordKey(String id) {
        return "job:" + id;
    }

    private static String ticketKey(String id, String ticket) {
        return "job:" + id + ":ticket:" + ticket;
    }

    private static String heartbeatKey(String owner) {
        return "replica:" + owner + ":alive";
    }

    private static String signalKey(String owner) {
        return "replica:" + owner + ":withdrawals";
    }
}
