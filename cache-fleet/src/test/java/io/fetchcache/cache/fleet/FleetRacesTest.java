package io.fetchcache.cache.fleet;

import static io.fetchcache.cache.fleet.FakeReplica.NO_CACHE;
import static io.fetchcache.cache.fleet.FakeReplica.URL;
import static io.fetchcache.cache.fleet.FakeReplica.served;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.cache.fleet.FleetStatus.State;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.Option;
import io.fetchcache.testing.FakeTime;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each test forces one order of events between replicas. */
class FleetRacesTest {
    private static final Duration SECOND = Duration.ofSeconds(1);
    private static final EngineOptions RAW = EngineOptions.NONE.with(Option.RAW, true);

    private final FakeStore store = new FakeStore();
    private final FakeTime time = store.time;
    private final FakeReplica here = new FakeReplica(store);
    private final FakeReplica there = new FakeReplica(store);

    @Test
    void aWaiterGetsWhatTheHolderStoresHoweverLongThatTakes() {
        assertThat(here.ask()).isNotDone();
        CompletableFuture<Document> waiting = there.ask(EngineOptions.NONE.with(Option.MAX_AGE, 0));
        time.advance(Duration.ofSeconds(20));

        here.answer("text");
        time.advance(Duration.ofMillis(50));

        assertThat(served(waiting)).isEqualTo("hit text");
        assertThat(there.fetches).isEmpty();
    }

    @Test
    void whenTheHolderDiesOneOfTheWaitersTakesOverWithinThreeSeconds() {
        FakeReplica third = new FakeReplica(store);
        assertThat(here.ask()).isNotDone();
        List<CompletableFuture<Document>> waiting = List.of(there.ask(), third.ask());

        here.connection.become(State.AWAY);
        time.advance(Duration.ofSeconds(3));
        assertThat(there.fetches.size() + third.fetches.size()).isOne();
        (there.fetches.isEmpty() ? third : there).answer("text");
        time.advance(Duration.ofMillis(50));

        assertThat(waiting).map(FakeReplica::served).containsExactlyInAnyOrder("miss text", "hit text");
    }

    @Test
    void aWaiterFetchesForItselfIfTheLeaseKeepsChangingHands() {
        assertThat(here.ask()).isNotDone();
        assertThat(there.ask()).isNotDone();

        for (int i = 0; i < 2; i++) {
            assertThat(there.fetches).isEmpty();
            assertThat(here.ask(NO_CACHE)).isNotDone();
            time.advance(Duration.ofMillis(50));
        }

        assertThat(there.fetches).hasSize(1);
    }

    @Test
    void aFetchThatNoCacheOvertookDoesNotStoreAlsoOnceThatHasEnded() {
        assertThat(here.ask()).isNotDone();
        time.advance(Duration.ofMillis(10));
        there.read(NO_CACHE, "newer");
        time.advance(SECOND);

        here.answer("older");

        assertThat(here.read("")).isEqualTo("hit newer");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void afterAPartitionTheFetchThatBeganLaterIsKept(boolean olderWasCutOff) {
        FakeReplica cutOff = olderWasCutOff ? here : there;
        cutOff.connection.become(State.AWAY);
        assertThat(here.ask(NO_CACHE)).isNotDone();
        time.advance(SECOND);
        assertThat(there.ask(NO_CACHE)).isNotDone();
        cutOff.connection.become(State.CONNECTED);
        there.answer("newer");
        time.advance(SECOND);

        here.answer("older");

        assertThat(new FakeReplica(store).read("")).isEqualTo("hit newer");
    }

    @Test
    void whatAnOutageKeptFromTheStoreIsNotSentLaterButTheEntryThatItReplacedGoes() {
        here.read("old");
        time.advance(SECOND);
        here.connection.become(State.AWAY);
        here.read(NO_CACHE, "new");
        assertThat(here.read("")).isEqualTo("hit new");

        here.connection.become(State.CONNECTED);

        assertThat(there.read("fetched again")).isEqualTo("miss fetched again");
    }

    @Test
    void aStoreThatIsReportedReplacesTheOlderCopyAlsoAfterAPurge() {
        here.cache.purge(URL).join();
        here.read("first");
        CompletableFuture<Document> request = here.ask(NO_CACHE);
        here.connection.holdReplies();
        here.answer("second");

        // The store confirms the token, and fails just before the write.
        here.connection.become(State.AWAY);
        here.connection.deliver();

        assertThat(request.join().metadata()).containsKey("cached_at");
        assertThat(here.read("")).isEqualTo("hit second");
    }

    @Test
    void aSlowReadDoesNotPutBackWhatAPurgeDropped() {
        there.read("old");
        here.connection.holdReplies();
        assertThat(here.ask()).isNotDone();
        here.connection.stopHolding();

        CompletableFuture<Void> purge = here.cache.purge(URL);
        here.connection.deliver();

        assertThat(purge).isCompleted();
        assertThat(here.read("new")).isEqualTo("miss new");
    }

    @Test
    void aPurgeStaysTrueWhenItsTokenIsEvicted() {
        here.read("plain");
        here.read(RAW, "old");
        there.cache.purge(URL).join();

        store.evict("purge:");
        time.advance(SECOND);

        assertThat(there.read("new")).isEqualTo("miss new");
        assertThat(here.read(RAW, "new")).isEqualTo("miss new");
    }

    @Test
    void aFetchFromBeforeAPurgeIsNotServedEvenIfTheTokenIsEvictedMeanwhile() {
        assertThat(here.ask()).isNotDone();
        there.cache.purge(URL).join();
        store.evict("purge:");

        here.answer("old");

        assertThat(there.read("new")).isEqualTo("miss new");
    }

    @Test
    void aPurgeThatTheStoreRefusesSaysSo() {
        here.read("old");
        here.connection.become(State.REFUSED);

        assertThat(here.cache.purge(URL)).isCompletedExceptionally();
        assertThat(here.read("new")).isEqualTo("miss new");
    }

    @Test
    void aPurgeMadeInAnOutageIsSentAfterIt() {
        there.read(RAW, "old");
        here.connection.become(State.AWAY);
        assertThat(here.cache.purge(URL)).isCompletedExceptionally();

        here.connection.become(State.CONNECTED);

        assertThat(there.read(RAW, "new")).isEqualTo("miss new");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aColdCopyIsServedInAnOutageUnlessItMayHaveBeenPurged(boolean purged) {
        here.read("old");
        time.advance(Duration.ofMinutes(1));
        if (purged) {
            there.cache.purge(URL).join();
        }
        time.advance(SECOND);

        here.connection.become(State.AWAY);

        assertThat(here.read("new")).isEqualTo(purged ? "miss new" : "hit old");
    }
}
