package io.fetchcache.adapter.http;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Job;
import io.fetchcache.domain.Jobs;
import io.fetchcache.domain.Option;
import io.fetchcache.domain.Reason;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Jobs whose ids say what state they are in, so that a test can ask for each kind of reply. */
final class ScriptedJobs implements Jobs {
    volatile Duration lastWait = Duration.ZERO;

    @Override
    public Submission submit(String url, EngineOptions options) {
        if (url.equals("full")) {
            throw new FetchException(Reason.OVERLOADED, "The queue is full.");
        }
        return new Submission("done", "mine", Job.State.QUEUED, options.isOn(Option.RAW));
    }

    @Override
    public Submission submit(String url, EngineOptions options, Consumer<Job> callback) {
        throw new UnsupportedOperationException("REST has no callbacks");
    }

    @Override
    public Optional<Job> poll(String id) {
        return Optional.ofNullable(
                switch (id) {
                    case "running" -> job(id, Job.State.RUNNING, null, null);
                    case "done" -> job(id, Job.State.DONE, Document.markdown("0123456789"), null);
                    case "gone" -> job(id, Job.State.DONE, null, null);
                    case "failed" -> job(id, Job.State.FAILED, null, new FetchException(Reason.TIMEOUT, "Too slow."));
                    default -> null;
                });
    }

    private static Job job(String id, Job.State state, Document document, FetchException error) {
        return new Job(id, "http://a/", state, Optional.ofNullable(document), Optional.ofNullable(error));
    }

    @Override
    public CompletableFuture<Optional<Job>> await(String id, Duration wait) {
        lastWait = wait;
        return CompletableFuture.supplyAsync(() -> poll(id));
    }

    @Override
    public boolean withdraw(String id, String ticket) {
        return poll(id).isPresent() && ticket.equals("mine");
    }

    @Override
    public Statistics statistics() {
        throw new UnsupportedOperationException("REST has no statistics");
    }

    @Override
    public void close() {}
}
