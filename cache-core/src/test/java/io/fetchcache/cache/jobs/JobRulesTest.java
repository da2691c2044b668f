package io.fetchcache.cache.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.ErrorCode;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Job;
import io.fetchcache.domain.Jobs;
import io.fetchcache.domain.Jobs.Submission;
import io.fetchcache.domain.Option;
import io.fetchcache.domain.Reason;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class JobRulesTest extends JobFixture {

    @Test
    void aSubmitForAKeyInFlightJoinsThatJobWithATicketOfItsOwn() {
        Submission first = submit(URL + "?utm_source=x");
        Submission second = submit(heard::add);

        answer("text");

        assertThat(first.joined()).isFalse();
        assertThat(second).isEqualTo(new Submission(first.id(), second.ticket(), Job.State.RUNNING, true));
        assertThat(second.ticket()).isNotEqualTo(first.ticket());
        assertThat(heard).containsExactly(poll(first));
        assertThat(poll(first).source()).isEqualTo(URL);
        assertThat(poll(first).document().orElseThrow().metadata()).containsEntry("source", URL);
        assertThat(jobs.statistics()).isEqualTo(new Jobs.Statistics(2, 1, 1, 0, 0, 0, 0));
    }

    @Test
    void aQueuedJobIsJoinedToo() {
        jobs = jobsOn(origin).workers(1).build();
        submit(URL + "/ahead");
        Submission first = submit(URL);

        Submission second = submit(URL);

        assertThat(second.id()).isEqualTo(first.id());
        assertThat(second.state()).isEqualTo(Job.State.QUEUED);
    }

    @Test
    void otherKeysAndOtherDemandsNeverJoin() {
        String secret = "https://user:secret@site.test/page";
        List<Submission> apart = List.of(
                submit(URL),
                submit(URL + "/other"),
                submit(URL, EngineOptions.NONE.with(Option.RAW, true)),
                submit(URL, NO_CACHE),
                submit(URL, NO_CACHE),
                submit(URL, maxAge(1)),
                submit(URL, maxAge(2)),
                submit(URL, versionOf("one")),
                submit(URL, versionOf("two")),
                submit(URL, NO_FALLBACK),
                submit(secret),
                submit(secret));

        assertThat(apart).extracting(Submission::id).doesNotHaveDuplicates();
        assertThat(submit(URL, maxAge(2)).id()).isEqualTo(apart.get(6).id());
    }

    @Test
    void aSubmitAfterCompletionIsANewJobAndANewFetch() {
        Submission first = submit(URL);
        answer("first");

        Submission second = submit(URL);
        answer("second");

        assertThat(textOf(poll(first))).isEqualTo("first");
        assertThat(textOf(poll(second))).isEqualTo("second");
    }

    @Test
    void nobodyJoinsAJobWhoseCallbacksHaveBeenTaken() {
        Submission first = submit(heard::add);
        Submission second = submit(heard::add);
        origin.last().answer("text");
        assertThat(heard).as("callbacks run on the thread that ended the job").isEmpty();

        Submission late = submit(heard::add);

        assertThat(second.id()).isEqualTo(first.id());
        assertThat(late.joined()).isFalse();
        assertThat(heard).extracting(Job::id).containsExactly(first.id(), first.id());
    }

    @Test
    void aCallbackThatThrowsDoesNotStopTheOthers() {
        Submission throwing = submit(job -> {
            throw new AssertionError("thrown by a callback on purpose");
        });
        Submission listening = submit(heard::add);

        answer("text");

        assertThat(listening.id()).isEqualTo(throwing.id());
        assertThat(heard).extracting(JobFixture::textOf).containsExactly("text");
        assertThat(poll(throwing).isGone()).isTrue();
    }

    @Test
    void aFailureReachesCallbacksAndPollersAlike() {
        Submission polling = submit(URL);
        submit(heard::add);

        FetchException gone = origin.last().fail(Reason.NOT_FOUND);
        runTasks();

        assertThat(poll(polling).state()).isEqualTo(Job.State.FAILED);
        assertThat(poll(polling).error()).containsSame(gone);
        assertThat(heard).containsExactly(poll(polling));
    }

    @Test
    void withdrawingDetachesOneSubmitterAndLeavesTheOtherItsResult() {
        Submission leaving = submit(job -> heard.add(null));
        Submission staying = submit(heard::add);

        assertThat(withdraw(leaving)).isTrue();
        assertThat(withdraw(leaving)).isTrue();
        answer("text");

        assertThat(staying.id()).isEqualTo(leaving.id());
        assertThat(heard).extracting(JobFixture::textOf).containsExactly("text");
    }

    @Test
    void theLastWithdrawalCancelsTheJobAndItsFetchAndReleasesItsKey() {
        Submission first = submit(heard::add);
        Submission second = submit(heard::add);
        withdraw(first);
        assertThat(poll(first).state()).isEqualTo(Job.State.RUNNING);

        withdraw(second);

        assertThat(poll(first).state()).isEqualTo(Job.State.CANCELLED);
        assertThat(origin.last().outcome()).isCancelled();
        assertThat(submit(URL).joined()).isFalse();
        assertThat(heard).isEmpty();
    }

    @Test
    void aJobWithdrawnBeforeItStartsFetchesNothingAndFreesItsPlace() {
        jobs = jobsOn(origin).workers(1).build();
        Submission handedToAWorker = jobs.submit(URL + 1, EngineOptions.NONE);
        Submission queued = jobs.submit(URL + 2, EngineOptions.NONE);

        withdraw(queued);
        withdraw(handedToAWorker);
        submit(URL + 3);

        assertThat(origin.fetches).extracting(fetch -> fetch.request().url()).containsExactly(URL + 3);
    }

    @Test
    void aCallbackWithdrawnBeforeItsTurnDoesNotRun() {
        Submission submission = submit(heard::add);
        origin.last().answer("text");

        withdraw(submission);
        runTasks();

        assertThat(heard).isEmpty();
        assertThat(poll(submission).isGone()).isTrue();
    }

    @Test
    void aTicketWithdrawsFromNoOtherJob() {
        Submission mine = submit(URL);
        Submission theirs = submit(URL + "/other");

        assertThat(jobs.withdraw(theirs.id(), mine.ticket())).isFalse();
        assertThat(jobs.withdraw("unknown", mine.ticket())).isFalse();
        assertThat(jobs.statistics().running()).isEqualTo(2);
    }

    @Test
    void aJobAndADirectRequestShareAFetchThatOutlivesTheJob() {
        Submission job = submit(URL);
        CompletableFuture<Document> direct = ask();

        withdraw(job);

        assertThat(answered(direct, "text").text()).hasToString("text");
        assertThat(origin.fetches).hasSize(1);
    }

    @Test
    void aStrandedIndexEntryIsDroppedAndAFreshFetchStarts() {
        jobs = jobsOn(origin).build();
        Submission stranded = submit(URL);
        jobs.board.live.remove(stranded.id());

        Submission fresh = submit(URL);
        answer("text");

        assertThat(fresh.joined()).isFalse();
        assertThat(origin.fetches).hasSize(2);
        assertThat(textOf(poll(fresh))).isEqualTo("text");
    }

    @Test
    void aDispatcherThatNeverAnswersDoesNotKeepItsKeyOrItsWorker() {
        jobs = jobsOn(origin).workers(1).deadline(Duration.ofMinutes(1)).build();
        Submission stuck = submit(URL);

        time.advance(Duration.ofMinutes(1));

        assertThat(poll(stuck).error().orElseThrow().code()).isEqualTo(ErrorCode.TIMEOUT);
        assertThat(poll(submit(URL)).state()).isEqualTo(Job.State.RUNNING);
    }

    @Test
    void thePayloadIsReleasedOnlyAfterTheLastCallback() {
        Submission first = submit(job -> heard.add(jobs.poll(job.id()).orElseThrow()));
        Submission second = submit(job -> heard.add(jobs.poll(job.id()).orElseThrow()));

        answer("text");

        assertThat(second.id()).isEqualTo(first.id());
        assertThat(heard).extracting(JobFixture::textOf).containsExactly("text", "text");
        assertThat(poll(first).isGone()).isTrue();
    }

    @Test
    void thePayloadStaysIfAnySubmitterGaveNoCallback() {
        Submission calledBack = submit(heard::add);
        Submission polling = submit(URL);

        answer("text");

        assertThat(polling.id()).isEqualTo(calledBack.id());
        assertThat(heard).hasSize(1);
        assertThat(textOf(poll(polling))).isEqualTo("text");
    }

    @Test
    void jobsDoNotJoinAcrossAPurge() {
        jobs = jobsOn(request -> cache.dispatch(request)).cache(cache).build();
        Submission before = submit(URL);
        now(cache.purge(URL));
        Submission after = submit(URL);

        origin.fetches.get(0).answer("purged");
        answer("new");

        assertThat(textOf(poll(before))).isEqualTo("purged");
        assertThat(textOf(poll(after))).isEqualTo("new");
    }

    @Test
    void aJobJoinedAfterAPurgeOnAnotherReplicaFetchesAgain() {
        jobs = jobsOn(builder().build()).build();
        submit(URL);
        now(builder().build().purge(URL));
        Submission after = submit(URL);

        answer("purged");
        answer("new");

        assertThat(textOf(poll(after))).isEqualTo("new");
    }

    @Test
    void anInvalidRequestIsRefusedAtOnce() {
        assertThatThrownBy(() -> submit("not a url")).isInstanceOf(FetchException.class);
        assertThat(jobs.statistics().submitted()).isZero();
    }

    @Test
    void aWaitEndsWithTheJobOrWithItsOwnTime() {
        Submission job = submit(heard::add);
        CompletableFuture<Optional<Job>> brief = jobs.await(job.id(), Duration.ofSeconds(1));
        CompletableFuture<Optional<Job>> patient = jobs.await(job.id(), Duration.ofSeconds(30));
        jobs.await(job.id(), Duration.ofSeconds(30)).cancel(false);

        time.advance(Duration.ofSeconds(1));
        assertThat(now(brief).orElseThrow().state()).isEqualTo(Job.State.RUNNING);
        assertThat(patient).isNotDone();
        answer("text");

        assertThat(textOf(now(patient).orElseThrow())).isEqualTo("text");
        assertThat(jobs.await(job.id(), Duration.ofSeconds(30))).isCompleted();
        assertThat(now(jobs.await("unknown", Duration.ofSeconds(30)))).isEmpty();
    }

    @Test
    void closingCancelsWhatHasNotEndedAndRunsItsCallbacks() {
        jobs = jobsOn(origin).workers(1).executor(Runnable::run).build();
        jobs.submit(URL + "/running", EngineOptions.NONE, heard::add);
        jobs.submit(URL + "/queued", EngineOptions.NONE, heard::add);

        jobs.close();

        assertThat(heard).extracting(Job::state).containsExactly(Job.State.CANCELLED, Job.State.CANCELLED);
        assertThat(origin.fetches)
                .singleElement()
                .matches(fetch -> fetch.outcome().isCancelled());
        assertThatThrownBy(() -> submit(URL)).hasMessageContaining("shutting down");
    }
}
