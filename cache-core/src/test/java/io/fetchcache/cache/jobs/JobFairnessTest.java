package io.fetchcache.cache.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.domain.Job;
import io.fetchcache.domain.Jobs.Submission;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class JobFairnessTest extends JobFixture {

    @Test
    void aStalledHostLeavesAWorkerForAnother() {
        IntStream.range(0, 110).forEach(n -> submit("https://stalled.example/" + n));

        assertThat(poll(submit("https://other.example/")).state()).isEqualTo(Job.State.RUNNING);
        assertThat(origin.fetches).hasSize(8);
    }

    @Test
    void hostsTakeTurnsAtOneWorker() {
        jobs = jobsOn(cache).workers(1).build();
        Stream.of("a/1", "a/2", "a/3", "a/4", "b/1", "b/2").forEach(page -> submit("https://" + page));

        IntStream.range(0, 5).forEach(n -> answer("text"));

        assertThat(origin.fetches)
                .extracting(fetch -> fetch.request().url().substring("https://".length()))
                .containsExactly("a/1", "a/2", "b/1", "a/3", "b/2", "a/4");
    }

    @Test
    void aCachedPageNeedsNeitherAWorkerNorAPlaceInTheQueue() {
        cache = builder().build();
        jobs = jobsOn(cache).workers(1).maxQueued(1).build();
        submit(URL);
        answer("stored");
        submit(URL + 1);
        Submission queued = submit(URL + 2);

        assertThat(textOf(poll(submit(URL)))).isEqualTo("stored");

        assertThat(poll(queued).state()).isEqualTo(Job.State.QUEUED);
        assertThat(origin.fetches).hasSize(2);
    }
}
