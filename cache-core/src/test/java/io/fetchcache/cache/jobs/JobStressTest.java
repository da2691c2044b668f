package io.fetchcache.cache.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.cache.CachingDispatcher;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Jobs;
import io.fetchcache.domain.Jobs.Submission;
import io.fetchcache.domain.Metadata;
import io.fetchcache.domain.Reason;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Threads submit, complete, withdraw and run callbacks in a seeded order, on a few keys so that they collide. */
class JobStressTest {
    private static final int THREADS = 4;
    private static final int ROUNDS = 100_000;
    private static final int KEYS = 3;
    private static final Document DOCUMENT = Document.markdown("text").with(Metadata.VERSION, "known");

    private static final class Submitter {
        final AtomicInteger calls = new AtomicInteger();
        volatile Submission submission;
        volatile String heardOf;
        volatile boolean withdrew;
    }

    private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
    private final Queue<CompletableFuture<Document>> fetches = new ConcurrentLinkedQueue<>();
    private final Queue<Submitter> submitters = new ConcurrentLinkedQueue<>();
    private final Map<String, String> lastHeardByUrl = new ConcurrentHashMap<>();
    private final CachingDispatcher cache = CachingDispatcher.builder(request -> {
                CompletableFuture<Document> fetch = new CompletableFuture<>();
                fetches.add(fetch);
                return fetch;
            })
            .timer(delay -> new CompletableFuture<>())
            .build();
    private final BackgroundJobs jobs = BackgroundJobs.builder(cache)
            .workers(2)
            .maxQueued(ROUNDS)
            .timer(delay -> new CompletableFuture<>())
            .executor(tasks::add)
            .build();

    @Test
    void noCallbackIsLostOrRunTwiceNoKeyIsWedgedAndNobodyJoinsAJobThatHasEnded() {
        ExecutorService threads = Executors.newFixedThreadPool(THREADS);
        try {
            IntStream.range(0, THREADS)
                    .mapToObj(seed -> CompletableFuture.runAsync(() -> play(new Random(seed)), threads))
                    .toList()
                    .forEach(CompletableFuture::join);
        } finally {
            threads.shutdown();
        }
        drain();

        assertThat(submitters)
                .hasSize(ROUNDS)
                .allMatch(each -> each.calls.get() == 1 || (each.withdrew && each.calls.get() == 0))
                .allMatch(each -> each.heardOf == null || each.heardOf.equals(each.submission.id()));
        Jobs.Statistics totals = jobs.statistics();
        assertThat(totals.done() + totals.failed() + totals.cancelled()).isEqualTo(ROUNDS - totals.joined());
        assertThat(List.of(totals.joined(), totals.done(), totals.failed(), totals.cancelled()))
                .allMatch(count -> count > ROUNDS / 100);
        for (int key = 0; key < KEYS; key++) {
            Submitter last = submit(key);
            drain();
            assertThat(last.submission.joined()).isFalse();
            assertThat(last.calls).hasValue(1);
        }
    }

    private void play(Random random) {
        for (int round = 0; round < ROUNDS / THREADS; round++) {
            Submitter submitter = submit(random.nextInt(KEYS));
            runTasks(random.nextInt(5));
            if (random.nextInt(3) == 0) {
                submitter.withdrew = true;
                jobs.withdraw(submitter.submission.id(), submitter.submission.ticket());
            }
            if (random.nextBoolean()) {
                endOneFetch(random.nextInt(4) > 0);
            }
        }
    }

    private Submitter submit(int key) {
        String url = "https://site.test/" + key;
        String ended = lastHeardByUrl.get(url);
        Submitter submitter = new Submitter();
        submitters.add(submitter);
        submitter.submission = jobs.submit(url, EngineOptions.NONE, job -> {
            lastHeardByUrl.put(url, job.id());
            submitter.heardOf = job.id();
            submitter.calls.incrementAndGet();
        });
        assertThat(submitter.submission.id()).isNotEqualTo(ended);
        assertThat(submitter.submission.state().hasEnded()).isFalse();
        return submitter;
    }

    private void runTasks(int most) {
        Stream.generate(tasks::poll).limit(most).takeWhile(task -> task != null).forEach(Runnable::run);
    }

    private void endOneFetch(boolean well) {
        CompletableFuture<Document> fetch = fetches.poll();
        if (fetch != null && well) {
            fetch.complete(DOCUMENT);
        } else if (fetch != null) {
            fetch.completeExceptionally(new FetchException(Reason.SITE_ERROR, "Down."));
        }
    }

    private void drain() {
        while (!tasks.isEmpty() || !fetches.isEmpty()) {
            runTasks(Integer.MAX_VALUE);
            endOneFetch(true);
        }
    }
}
