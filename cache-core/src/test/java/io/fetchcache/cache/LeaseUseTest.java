package io.fetchcache.cache;

import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.domain.CacheKey;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Outcome;
import io.fetchcache.domain.Reason;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How a flight uses {@link Leases}. The protocol behind them has tests of its own. */
class LeaseUseTest extends CacheFixture implements Leases, Leases.Lease {
    private final List<LeaseOutcome> endings = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Void> endingBegun = new CompletableFuture<>();
    private CompletableFuture<Claim> claim = CompletableFuture.completedFuture(this);
    private CompletableFuture<Void> ended = CompletableFuture.completedFuture(null);
    private Holder holder = Holder.US;
    private int seized;

    @BeforeEach
    void useTheseLeases() {
        backend.leases = this;
    }

    @Override
    public CompletableFuture<Claim> claim(CacheKey key, String purgeToken) {
        return claim;
    }

    @Override
    public CompletableFuture<Claim> seize(CacheKey key, String purgeToken) {
        seized++;
        return CompletableFuture.completedFuture(this);
    }

    @Override
    public CompletableFuture<Holder> holder() {
        return CompletableFuture.completedFuture(holder);
    }

    @Override
    public CompletableFuture<Void> end(LeaseOutcome ending) {
        endings.add(ending);
        endingBegun.complete(null);
        return ended;
    }

    @Test
    void everyPathEndsItsLeaseOnceAndSaysHow() {
        answered(ask(URL + 1), "stored");
        answered(ask(URL + 2), "");
        assertThat(ask(URL + 3)).isNotDone();
        FetchException down = origin.last().fail(Reason.SITE_ERROR);
        assertThat(ask(URL + 4)).isNotDone();
        origin.last().fail(Reason.OVERLOADED);
        ask(URL + 5).cancel(false);
        assertThat(ask(URL + 6)).isNotDone();
        time.advance(Duration.ofMinutes(5));

        LeaseOutcome abandoned = new Released();
        assertThat(endings)
                .containsExactly(
                        new Released(), new Unshareable(), new Failed(down, false), abandoned, abandoned, abandoned);
    }

    @Test
    void noCacheSeizesTheLeaseAndCredentialsTakeNone() {
        claim = new CompletableFuture<>();

        answered(ask(NO_CACHE), "new");
        answered(ask("https://user:secret@site.test/page"), "mine");

        assertThat(seized).isOne();
        assertThat(endings).containsExactly(new Released());
    }

    @Test
    void aFetchWhoseLeaseWasTakenDoesNotStore() {
        holder = Holder.ANOTHER;

        assertThat(answered(ask(), "older").metadata()).doesNotContainKey("cached_at");
        assertThat(backend.entries).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aFetchWhoseLeaseWasTakenDropsADeletedPageUnlessANewerCopyIsThere(boolean newerStored) {
        storeAndExpire("old");
        assertThat(ask()).isNotDone();
        ScriptedOrigin.Fetch older = origin.last();
        time.advance(Duration.ofSeconds(1));
        if (newerStored) {
            cache = builder().build();
            answered(ask(NO_CACHE), "restored");
        }
        holder = Holder.ANOTHER;

        older.fail(Reason.NOT_FOUND);

        assertThat(backend.entries).hasSize(newerStored ? 1 : 0);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void whatAnotherReplicaStoredMeanwhileIsAHit(boolean toldSo) {
        claim = new CompletableFuture<>();
        CompletableFuture<Document> waiting = ask();
        cache = builder().build();
        answered(ask(NO_CACHE), "theirs");

        claim.complete(toldSo ? new Released() : this);

        assertServed(waiting, "theirs", "hit");
        assertThat(origin.fetches).hasSize(1);
        assertThat(endings).hasSize(toldSo ? 1 : 2);
    }

    @Test
    void anEntryThatWasPromisedButIsNotThereIsFetched() {
        storeAndExpire("old");
        claim = CompletableFuture.completedFuture(new Released());

        assertThat(answered(ask(), "new").text()).hasToString("new");
    }

    @Test
    void aCopyFromBeforeTheWaitDoesNotPassForThePromisedEntry() {
        answered(ask(), "old");
        time.advance(Duration.ofSeconds(90));
        claim = CompletableFuture.completedFuture(new Released());

        assertThat(answered(ask(maxAge(60)), "new").text()).hasToString("new");
    }

    @Test
    void whatWasStoredDuringTheWaitSuitsTheStrictestCaller() {
        claim = new CompletableFuture<>();
        CompletableFuture<Document> waiting = ask(maxAge(0));
        cache = builder().build();
        answered(ask(NO_CACHE), "theirs");

        claim.complete(new Released());

        assertServed(waiting, "theirs", "hit");
    }

    @Test
    void aFetchWithoutTheLeaseDoesNotOverwriteWhatAnotherReplicaStoredMeanwhile() {
        claim = CompletableFuture.completedFuture(Lease.UNSHARED);
        CompletableFuture<Document> slow = ask();
        time.advance(Duration.ofSeconds(1));
        cache = builder().build();
        answered(ask(NO_CACHE), "newer");

        origin.fetches.get(0).answer("older");

        assertServed(slow, "older", "miss");
        assertServed(ask(), "newer", "hit");
    }

    @Test
    void anotherReplicasErrorIsOursTooAndAStaleCopyStillStandsIn() {
        storeAndExpire("old");
        FetchException down = new FetchException(Reason.SITE_ERROR, "Down.");
        claim = CompletableFuture.completedFuture(new Failed(down, false));

        assertServed(ask(), "old", "stale");
        assertThat(errorOf(ask(maxAge(1)))).isSameAs(down);
        assertThat(origin.fetches).hasSize(1);
    }

    @Test
    void theErrorOfAReplicaThatForbadeTheFallbackBindsOnlyThoseWhoForbidItToo() {
        assertThat(ask(NO_FALLBACK)).isNotDone();
        FetchException down = origin.last().fail(Reason.SITE_ERROR);
        Claim theirs = (Claim) endings.get(0);
        claim = CompletableFuture.completedFuture(theirs);

        assertThat(errorOf(ask(NO_FALLBACK))).isSameAs(down);
        assertThat(origin.fetches).hasSize(1);

        claim = new CompletableFuture<>();
        CompletableFuture<Document> objecting = ask(NO_FALLBACK);
        CompletableFuture<Document> joiner = ask();
        claim.complete(theirs);
        assertThat(errorOf(objecting)).isSameAs(down);
        assertThat(joiner).isNotDone();

        origin.last().outcome().complete(new Outcome.FellBack(Document.markdown("fallback"), down));
        assertServed(joiner, "fallback", "miss");
    }

    @Test
    void leasesThatFailCostNoRequest() {
        claim = CompletableFuture.failedFuture(away);

        assertThat(answered(ask(), "text").metadata()).containsKey("cached_at");
    }

    @Test
    void theLastCallerLeavingStopsTheWaitForAnotherReplica() {
        claim = new CompletableFuture<>();

        ask().cancel(false);

        assertThat(claim).isCancelled();
    }

    @Test
    void aLeaseThatArrivesAsTheLastCallerLeavesIsStillEnded() {
        claim = new CompletableFuture<>() {
            @Override
            public boolean cancel(boolean interrupt) {
                return !complete(LeaseUseTest.this);
            }
        };

        ask().cancel(false);

        assertThat(endings).containsExactly(new Released());
        assertThat(origin.fetches).isEmpty();
    }

    @Test
    void callersHearOfAnErrorOnlyOnceItsLeaseHasEnded() {
        ended = new CompletableFuture<>();
        CompletableFuture<Document> request = ask();
        origin.last().fail(Reason.SITE_ERROR);
        assertThat(request).isNotDone();

        ended.complete(null);

        assertThat(request).isCompletedExceptionally();
    }

    @Test
    void closingWaitsUntilLeasesAreHandedBack() {
        ended = new CompletableFuture<>();
        assertThat(ask()).isNotDone();
        CompletableFuture<Boolean> endedFirst = CompletableFuture.supplyAsync(() -> {
            cache.close();
            return ended.isDone();
        });

        endingBegun.join();
        assertThat(endedFirst).failsWithin(Duration.ofMillis(100));
        ended.complete(null);

        assertThat(endedFirst.join()).isTrue();
        assertThat(endings).containsExactly(new Released());
    }
}
