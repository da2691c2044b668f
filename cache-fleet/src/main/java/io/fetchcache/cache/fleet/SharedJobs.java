package io.fetchcache.cache.fleet;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.Job;
import io.fetchcache.domain.Jobs;
import io.fetchcache.domain.Urls;
import io.fetchcache.support.Checks;
import io.fetchcache.support.Futures;
import io.fetchcache.support.KeyedQueue;
import io.fetchcache.support.Timer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Lets any replica answer for a job. A job still runs on the replica that took it, which copies its state and result
 * to the {@link JobStore}. A replica that does not know an id looks there. If the store fails, each replica still
 * answers for its own jobs.
 *
 * <p>Jobs with a callback, or with credentials in their URL, are not shared. Thread-safe.
 */
final class SharedJobs implements Jobs {
    /** How often an owner with unfinished jobs shows that it is alive and looks for withdrawals. */
    private static final Duration OWNER_INTERVAL = Duration.ofMillis(500);

    /** How often a caller who waits for another replica's job looks at it. */
    private static final Duration WAITER_INTERVAL = Duration.ofMillis(200);

    private static final Duration UNTIL_IT_ENDS = Duration.ofDays(365);

    /** Ids and tickets come from callers, and become parts of keys. */
    private static final Pattern ID = Pattern.compile("[\\w-]{1,64}");

    /** One of our jobs whose end the store has yet to hear of. */
    private static final class OwnJob {
        final Set<String> tickets = ConcurrentHashMap.newKeySet();

        /** The state that the store has, if it has any. */
        volatile Job.@Nullable State written;
    }

    private final Jobs local;
    private final JobStore store;
    private final Timer timer;
    private final String owner = UUID.randomUUID().toString();
    private final Map<String, OwnJob> unfinished = new ConcurrentHashMap<>();
    private final KeyedQueue<String> writes = new KeyedQueue<>();
    private final AtomicBoolean ticking = new AtomicBoolean();
    private volatile String lastSignal = "";

    SharedJobs(Jobs local, JobStore store, Timer timer) {
        this.local = local;
        this.store = store;
        this.timer = timer;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The next tick repeats a write that fails.
    public Submission submit(String url, EngineOptions options) {
        Submission submission = local.submit(url, options);
        String id = submission.id();
        if (local.poll(id)
                .filter(job -> !Urls.hasCredentials(job.source()) && !Urls.hasCredentials(url))
                .isEmpty()) {
            return submission;
        }
        unfinished.computeIfAbsent(id, unused -> new OwnJob()).tickets.add(submission.ticket());
        writes.run(
                id, () -> CompletableFuture.allOf(store.heartbeat(owner), store.issueTicket(id, submission.ticket())));
        publish(id);
        Futures.whenDone(local.await(id, UNTIL_IT_ENDS), (job, failure) -> publish(id));
        startTicking();
        return submission;
    }

    @Override
    public Submission submit(String url, EngineOptions options, Consumer<Job> callback) {
        return local.submit(url, options, callback);
    }

    @Override
    public Optional<Job> poll(String id) {
        return local.poll(id);
    }

    /** Writes our own job's state to the store before it answers, so that no other replica reports an older one. */
    @Override
    public CompletableFuture<Optional<Job>> await(String id, Duration wait) {
        if (local.poll(id).isPresent() || !ID.matcher(id).matches()) {
            return Futures.then(local.await(id, wait), job -> publish(id).handle((written, failure) -> job));
        }
        CompletableFuture<Optional<Job>> result = new CompletableFuture<>();
        CompletableFuture<Void> deadline = timer.after(Checks.clamped(wait));
        Futures.whenDone(result, (job, failure) -> deadline.cancel(false));
        lookUntil(() -> wait.isZero() || deadline.isDone(), id, result);
        return result;
    }

    private void lookUntil(BooleanSupplier timeIsUp, String id, CompletableFuture<Optional<Job>> result) {
        Futures.whenDone(store.read(id), (job, failure) -> {
            if (failure != null) {
                result.complete(Optional.empty());
            } else if (job.isEmpty() || job.get().state().hasEnded() || timeIsUp.getAsBoolean()) {
                result.complete(job);
            } else {
                Futures.whenDone(timer.after(WAITER_INTERVAL), (due, never) -> lookUntil(timeIsUp, id, result));
            }
        });
    }

    @Override
    public boolean withdraw(String id, String ticket) {
        return local.withdraw(id, ticket);
    }

    @Override
    public CompletableFuture<Boolean> withdrawAnywhere(String id, String ticket) {
        if (local.poll(id).isPresent()
                || !ID.matcher(id).matches()
                || !ID.matcher(ticket).matches()) {
            return completedFuture(local.withdraw(id, ticket));
        }
        return store.withdraw(id, ticket).exceptionally(failure -> false);
    }

    @Override
    public Statistics statistics() {
        return local.statistics();
    }

    /** Gives the store a second to hear that our jobs are cancelled. */
    @Override
    public void close() {
        local.close();
        CompletableFuture.allOf(unfinished.keySet().stream().map(this::publish).toArray(CompletableFuture<?>[]::new))
                .exceptionally(failure -> null)
                .completeOnTimeout(null, 1, TimeUnit.SECONDS)
                .join();
        unfinished.clear();
    }

    /** Writes the job's state if that has changed. It is read in the queue, so an older one never follows a newer. */
    private CompletableFuture<Void> publish(String id) {
        return writes.run(id, () -> {
            OwnJob own = unfinished.get(id);
            Optional<Job> job = local.poll(id);
            if (own == null || job.isEmpty() || job.get().state() == own.written) {
                return completedFuture(null);
            }
            return store.write(job.get(), owner).thenRun(() -> {
                own.written = job.get().state();
                if (job.get().state().hasEnded()) {
                    unfinished.remove(id);
                }
            });
        });
    }

    private void startTicking() {
        if (!unfinished.isEmpty() && ticking.compareAndSet(false, true)) {
            Futures.whenDone(timer.after(OWNER_INTERVAL).thenCompose(due -> tick()), (nothing, failure) -> {
                ticking.set(false);
                startTicking();
            });
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The next tick repeats a write that fails.
    private CompletableFuture<Void> tick() {
        // Before the store is asked, or jobs would pile up here for as long as it fails.
        unfinished.keySet().removeIf(id -> store.isRefused() || local.poll(id).isEmpty());
        if (unfinished.isEmpty()) {
            return completedFuture(null);
        }
        return store.heartbeat(owner)
                .thenRun(() -> unfinished.keySet().forEach(this::publish))
                .thenCompose(alive -> store.withdrawalSignal(owner))
                .thenCompose(signal -> signal.equals(lastSignal)
                        ? completedFuture(null)
                        : applyWithdrawals().thenRun(() -> lastSignal = signal));
    }

    private CompletableFuture<Void> applyWithdrawals() {
        List<CompletableFuture<?>> checks = new ArrayList<>();
        unfinished.forEach((id, own) -> own.tickets.forEach(ticket ->
                checks.add(store.isWithdrawn(id, ticket).thenAccept(withdrawn -> {
                    if (withdrawn && own.tickets.remove(ticket)) {
                        local.withdraw(id, ticket);
                    }
                }))));
        return CompletableFuture.allOf(checks.toArray(CompletableFuture<?>[]::new));
    }
}
