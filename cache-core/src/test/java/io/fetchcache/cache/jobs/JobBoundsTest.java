package io.fetchcache.cache.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.ErrorCode;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Job;
import io.fetchcache.domain.Jobs;
import io.fetchcache.domain.Jobs.Submission;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class JobBoundsTest extends JobFixture {

    @Test
    void noMoreJobsRunThanThereAreWorkersAndTheRestStartInOrder() {
        jobs = jobsOn(origin).workers(2).build();
        IntStream.range(0, 5).forEach(n -> submit(URL + n));
        assertThat(jobs.statistics()).isEqualTo(new Jobs.Statistics(5, 0, 0, 0, 0, 3, 2));

        answer("text");

        assertThat(origin.fetches)
                .extracting(fetch -> fetch.request().url())
                .containsExactly(URL + 0, URL + 1, URL + 2);
    }

    @Test
    void aFullQueueRefusesTenThousandSubmitsAndKeepsNothingOfThem() {
        jobs = jobsOn(origin).workers(1).maxQueued(2).build();
        IntStream.range(0, 3).forEach(n -> submit(URL + n));
        List<WeakReference<Object>> offered = new ArrayList<>();

        IntStream.range(3, 10_003).forEach(n -> {
            List<Job> listener = new ArrayList<>();
            offered.add(new WeakReference<>(listener));
            FetchException refusal = catchThrowableOfType(
                    FetchException.class, () -> jobs.submit(URL + n, EngineOptions.NONE, listener::add));
            assertThat(refusal.code()).isEqualTo(ErrorCode.RATE_LIMITED);
        });

        System.gc();
        assertThat(offered).allMatch(listener -> listener.refersTo(null));
        assertThat(jobs.statistics()).isEqualTo(new Jobs.Statistics(3, 0, 0, 0, 0, 2, 1));
        assertThat(submit(URL + 2).joined()).isTrue();
        answer("text");
        assertThat(submit(URL + 3).state()).isEqualTo(Job.State.QUEUED);
    }

    @Test
    void joinsAreBoundedToo() {
        IntStream.range(0, 100_000).forEach(n -> submit(URL));

        assertThatThrownBy(() -> submit(URL)).hasMessageContaining("100000 submitters");
        answer("text");
        assertThat(submit(URL).joined()).isFalse();
    }

    @Test
    void callbacksThatFallBehindSlowTheSubmittersDown() {
        jobs = jobsOn(origin).workers(1).maxQueued(1).build();
        List<Runnable> behind = new ArrayList<>();
        for (int n = 0; n < 3; n++) {
            submit(heard::add);
            origin.last().answer("text");
            behind.add(tasks.remove());
        }

        assertThatThrownBy(() -> submit(URL)).hasMessageContaining("callbacks");
        behind.forEach(Runnable::run);
        assertThat(submit(URL).joined()).isFalse();
    }

    @Test
    void aResultIsGoneAfterItsRetention() {
        jobs = jobsOn(origin).retention(Duration.ofMinutes(1)).build();
        Submission job = submit(URL);
        answer("text");

        time.advance(Duration.ofSeconds(59));
        assertThat(textOf(poll(job))).isEqualTo("text");
        time.advance(Duration.ofSeconds(1));
        assertThat(poll(job).isGone()).isTrue();
        assertThat(jobs.board.resultBytes()).isZero();
    }

    @Test
    void theOldestResultsMakeRoomAndOneOverTheWholeBudgetPushesOutNone() {
        jobs = jobsOn(origin).maxResultBytes(25_000).build();

        List<Submission> submitted = IntStream.of(10_000, 10_000, 10_000, 30_000)
                .mapToObj(size -> {
                    Submission job = submit(URL);
                    answer("x".repeat(size));
                    return job;
                })
                .toList();

        assertThat(submitted).map(job -> poll(job).isGone()).containsExactly(true, false, false, true);
    }

    @Test
    void evenTheRecordsOfEndedJobsAreBounded() {
        Document document = Document.markdown("text");
        jobs = jobsOn(request -> CompletableFuture.completedFuture(document))
                .maxResultBytes(0)
                .build();

        List<Submission> submitted =
                Stream.generate(() -> submit(URL)).limit(20_000).toList();

        assertThat(jobs.poll(submitted.get(0).id())).isEmpty();
        assertThat(poll(submitted.get(10_000)).isGone()).isTrue();
    }
}
