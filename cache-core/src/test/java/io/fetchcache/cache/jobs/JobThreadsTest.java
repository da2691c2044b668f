package io.fetchcache.cache.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.cache.CachingDispatcher;
import io.fetchcache.domain.Dispatcher;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.Job;
import io.fetchcache.domain.Jobs;
import io.fetchcache.domain.Jobs.Submission;
import io.fetchcache.domain.Metadata;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Jobs on their real threads. */
@Timeout(100)
class JobThreadsTest {
    private static final String URL = "https://site.test/page";
    private static final Duration PATIENT = Duration.ofMinutes(1);
    private static final int PAIRS = 69;

    private final BlockingQueue<CompletableFuture<Document>> fetches = new LinkedBlockingQueue<>();
    private final AtomicInteger requests = new AtomicInteger();
    private final Dispatcher origin = request -> {
        CompletableFuture<Document> fetch = new CompletableFuture<>();
        requests.incrementAndGet();
        fetches.add(fetch);
        return fetch;
    };
    private final BlockingQueue<Job> heard = new LinkedBlockingQueue<>();

    @Test
    void callbacksThatBlockThrowOrSubmitAgainHoldUpNothing() throws InterruptedException {
        CompletableFuture<Void> unblock = new CompletableFuture<>();
        BlockingQueue<String> threads = new LinkedBlockingQueue<>();
        try (Jobs jobs = BackgroundJobs.builder(origin).workers(1).build()) {
            List<Consumer<Job>> callbacks = List.of(
                    job -> {
                        threads.add(Thread.currentThread().getName());
                        unblock.join();
                    },
                    job -> {
                        throw new IllegalStateException("thrown by a callback on purpose");
                    },
                    job -> {
                        Submission again = jobs.submit(URL, EngineOptions.NONE);
                        heard.add(jobs.await(again.id(), PATIENT).join().orElseThrow());
                    });
            List<String> ids = callbacks.stream()
                    .map(callback ->
                            jobs.submit(URL, EngineOptions.NONE, callback).id())
                    .toList();
            assertThat(Set.copyOf(ids)).hasSize(1);

            fetches.take().complete(Document.markdown("first"));
            fetches.take().complete(Document.markdown("second"));

            Job second = heard.take();
            assertThat(second.id()).isNotIn(ids);
            assertThat(JobFixture.textOf(second)).isEqualTo("second");
            assertThat(threads.take()).startsWith("fetchcache-callback");
            unblock.complete(null);
        }
    }

    @Test
    void submitReturnsAtOnceEvenIfTheDispatcherBlocks() {
        CompletableFuture<Document> slow = new CompletableFuture<>();
        try (Jobs jobs = BackgroundJobs.builder(request -> CompletableFuture.completedFuture(slow.join()))
                .build()) {
            Submission job = jobs.submit(URL, EngineOptions.NONE);

            slow.complete(Document.markdown("text"));

            assertThat(jobs.await(job.id(), PATIENT).join().map(JobFixture::textOf))
                    .contains("text");
        }
    }

    @Test
    void pairsOfSimultaneousSubmitsCostOneFetchEachAndOnlyAPolledResultIsKept() throws InterruptedException {
        // A few sizes from 256 KB to 20 MB. The document is the payload that the jobs hold or release.
        List<Document> payloads = Stream.of(256_000, 1_000_000, 4_000_000, 20_000_000)
                .map(size -> Document.markdown("x".repeat(size)).with(Metadata.VERSION, "known"))
                .toList();
        List<WeakReference<Document>> delivered = new ArrayList<>();
        List<String> ids = new ArrayList<>();
        Jobs jobs = BackgroundJobs.builder(CachingDispatcher.builder(origin).build())
                .workers(3)
                .build();
        for (int n = 0; n < PAIRS; n++) {
            String url = URL + n;
            CompletableFuture<Submission> other =
                    CompletableFuture.supplyAsync(() -> jobs.submit(url, EngineOptions.NONE, heard::add));
            Submission own =
                    n == 0 ? jobs.submit(url, EngineOptions.NONE) : jobs.submit(url, EngineOptions.NONE, heard::add);
            assertThat(other.join().id()).isEqualTo(own.id());
            ids.add(own.id());
        }

        for (int n = 0; n < PAIRS; n++) {
            fetches.take().complete(payloads.get(n % payloads.size()));
        }
        for (int n = 0; n < 2 * PAIRS - 1; n++) {
            delivered.add(new WeakReference<>(heard.take().document().orElseThrow()));
        }
        jobs.close();

        assertThat(requests).hasValue(PAIRS);
        assertThat(jobs.poll(ids.get(0)).orElseThrow().document()).isPresent();
        assertThat(ids.subList(1, PAIRS))
                .allMatch(id -> jobs.poll(id).orElseThrow().isGone());
        // A thread that has just finished a callback may hold its document for a moment longer.
        for (int attempt = 0; attempt < 50 && reachable(delivered) > 1; attempt++) {
            System.gc();
        }
        assertThat(reachable(delivered)).isOne();
    }

    private static long reachable(List<WeakReference<Document>> documents) {
        return documents.stream().filter(document -> !document.refersTo(null)).count();
    }
}
