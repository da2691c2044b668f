package io.fetchcache.cache.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.cache.fleet.FleetStatus.State;
import io.fetchcache.cache.jobs.BackgroundJobs;
import io.fetchcache.domain.Dispatcher;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Job;
import io.fetchcache.domain.Jobs;
import io.fetchcache.domain.Reason;
import io.fetchcache.testing.Eventually;
import java.sql.Connection;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class SharedJobsTest {
    private static final Duration RETENTION = Duration.ofMinutes(10);

    private final FakeStore store = new FakeStore();
    private final FakeStore.Connection ownersConnection = store.new Connection();
    private final CompletableFuture<Document> fetch = new CompletableFuture<>();
    private final CountDownLatch fetching = new CountDownLatch(1);
    private final Jobs owner = jobsOn(ownersConnection);
    private final Jobs other = jobsOn(store.new Connection());

    private Jobs jobsOn(FakeStore.Connection connection) {
        Dispatcher origin = request -> {
            fetching.countDown();
            return fetch;
        };
        return new SharedJobs(
                BackgroundJobs.builder(origin).timer(store.time).build(),
                new JobStore(connection.backend(), RETENTION),
                store.time);
    }

    private Jobs.Submission submit(String url) throws InterruptedException {
        Jobs.Submission submission = owner.submit(url, EngineOptions.NONE);
        fetching.await();
        return submission;
    }

    private Job seenByOther(String id) {
        return other.await(id, Duration.ZERO).join().orElseThrow();
    }

    @Test
    void anotherReplicaWaitsForTheResultAndLaterFindsItGone() throws InterruptedException {
        String id = submit(FakeReplica.URL).id();
        CompletableFuture<Optional<Job>> waiting = other.await(id, Duration.ofMinutes(5));
        store.time.advance(Duration.ofMinutes(1));
        assertThat(seenByOther(id).state()).isEqualTo(Job.State.RUNNING);

        fetch.complete(Document.markdown("text"));
        owner.await(id, RETENTION).join();
        store.time.advance(Duration.ofMillis(200));

        assertThat(waiting.join().orElseThrow().document().orElseThrow().text()).hasToString("text");
        store.time.advance(RETENTION);
        assertThat(seenByOther(id).isGone()).isTrue();
        ownersConnection.commands.clear();
        store.time.advance(RETENTION);
        assertThat(ownersConnection.commands).as("while idle").isEmpty();
    }

    @Test
    void anErrorReachesAnotherReplicaOnceTheStoreIsBack() throws InterruptedException {
        String id = submit(FakeReplica.URL).id();
        ownersConnection.become(State.AWAY);
        fetch.completeExceptionally(new FetchException(Reason.NOT_FOUND, "No such page.").withUpstreamStatus(404));
        assertThat(owner.await(id, RETENTION).join().orElseThrow().state()).isEqualTo(Job.State.FAILED);

        ownersConnection.become(State.CONNECTED);
        store.time.advance(Duration.ofSeconds(1));

        assertThat(seenByOther(id).error().orElseThrow()).hasMessage("No such page.");
    }

    @Test
    void theLastWithdrawalOnAnotherReplicaCancelsTheJob() throws InterruptedException {
        Jobs.Submission first = submit(FakeReplica.URL);
        Jobs.Submission second = submit(FakeReplica.URL);

        assertThat(other.withdrawAnywhere(first.id(), "not-a-ticket").join()).isFalse();
        assertThat(other.withdrawAnywhere(first.id(), first.ticket()).join()).isTrue();
        store.time.advance(Duration.ofSeconds(1));
        assertThat(seenByOther(first.id()).state()).isEqualTo(Job.State.RUNNING);
        assertThat(other.withdrawAnywhere(second.id(), second.ticket()).join()).isTrue();
        store.time.advance(Duration.ofSeconds(1));

        assertThat(seenByOther(first.id()).state()).isEqualTo(Job.State.CANCELLED);
        Eventually.holds("the fetch is cancelled", fetch::isCancelled);
    }

    @Test
    void theJobOfAReplicaThatHasDiedFails() throws InterruptedException {
        String id = submit(FakeReplica.URL).id();

        ownersConnection.become(State.AWAY);
        store.time.advance(Duration.ofSeconds(10));

        assertThat(seenByOther(id).error().orElseThrow()).hasMessageContaining("has stopped");
    }

    @Test
    void jobsDoNotWaitForEverForAStoreThatRefusesThem() throws InterruptedException {
        ownersConnection.become(State.REFUSED);
        String id = submit(FakeReplica.URL).id();
        fetch.complete(Document.markdown("text"));
        assertThat(owner.await(id, RETENTION).join().orElseThrow().document()).isPresent();

        store.time.advance(Duration.ofSeconds(1));

        // A real store never relents. This one does, to show whether a write is still being retried.
        ownersConnection.become(State.CONNECTED);
        ownersConnection.commands.clear();
        store.time.advance(RETENTION);
        assertThat(ownersConnection.commands).isEmpty();
    }

    @Test
    void aJobWithCredentialsNeverReachesTheStore() throws InterruptedException {
        String id = submit("https://user:secret@site.test/page").id();
        fetch.complete(Document.markdown("mine"));

        assertThat(owner.await(id, RETENTION).join().orElseThrow().document()).isPresent();
        assertThat(ownersConnection.commands).isEmpty();
    }
}
