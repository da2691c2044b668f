package io.fetchcache.cache;

import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.ErrorCode;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SharingTest extends CacheFixture {

    @Test
    void concurrentCallersShareOneFetchAndJoinersAreHits() {
        CompletableFuture<Document> first = ask();
        CompletableFuture<Document> second = ask(URL + "#part");

        origin.last().answer("text");

        assertServed(first, "text", "miss");
        assertServed(second, "text", "hit");
        assertThat(now(second).metadata()).containsEntry("source", URL + "#part");
        assertThat(origin.fetches).hasSize(1);
    }

    @Test
    void theCallerWhoStartedAFetchMayLeaveWithoutHarmingTheOthers() {
        CompletableFuture<Document> starter = ask();
        CompletableFuture<Document> joiner = ask();

        starter.cancel(false);
        CompletableFuture<Document> later = ask();
        origin.last().answer("text");

        assertServed(joiner, "text", "hit");
        assertServed(later, "text", "hit");
        assertThat(origin.fetches).hasSize(1);
    }

    @Test
    void theFetchIsCancelledWhenNobodyWaitsAndTheNextCallerStartsAnother() {
        List.of(ask(), ask()).forEach(request -> request.cancel(false));

        assertThat(origin.last().outcome()).isCancelled();
        assertThat(answered(ask(), "text").metadata()).containsEntry("cache", "miss");
    }

    @Test
    void allGetTheRealCauseAndARetryAtThatMomentGetsANewFetch() {
        List<CompletableFuture<Document>> callers =
                Stream.generate(this::ask).limit(10).toList();
        CompletableFuture<Document> retry = callers.get(0).exceptionallyCompose(failure -> ask());

        FetchException reset = origin.last().fail(Reason.UPSTREAM_ERROR);

        assertThat(callers).allSatisfy(caller -> assertThat(errorOf(caller)).isSameAs(reset));
        assertThat(answered(retry, "text").text()).hasToString("text");
        assertThat(origin.fetches).hasSize(2);
    }

    @Test
    void aCallerWhoMissedJustBeforeAFlightStoredDoesNotFetchAgain() {
        CompletableFuture<Document> first = ask();
        CompletableFuture<Void> slowMiss = backend.delayNext("get");
        CompletableFuture<Document> second = ask();
        answered(first, "text");

        slowMiss.complete(null);

        assertServed(second, "text", "hit");
        assertThat(origin.fetches).hasSize(1);
    }

    @Test
    void aFlightCanBeJoinedUntilItsDocumentIsStored() {
        CompletableFuture<Void> put = backend.delayNext("put");
        CompletableFuture<Document> first = ask();
        origin.last().answer("text");
        CompletableFuture<Document> second = ask();

        put.complete(null);

        assertServed(first, "text", "miss");
        assertServed(second, "text", "hit");
        assertThat(origin.fetches).hasSize(1);
    }

    @Test
    void noCacheJoinsNoFlightAndLaterCallersJoinTheNewest() {
        CompletableFuture<Document> older = ask();
        CompletableFuture<Document> bypass = ask(NO_CACHE);
        origin.fetches.get(0).fail(Reason.SITE_ERROR);
        CompletableFuture<Document> later = ask();

        origin.fetches.get(1).answer("new");

        assertThat(older).isCompletedExceptionally();
        assertServed(bypass, "new", "bypass");
        assertServed(later, "new", "hit");
    }

    @Test
    void noCacheReplacesWhatAnOlderFetchStoredMeanwhile() {
        assertThat(ask()).isNotDone();
        CompletableFuture<Document> bypass = ask(NO_CACHE);
        time.advance(Duration.ofSeconds(1));
        origin.fetches.get(0).answer("older");

        answered(bypass, "newer");

        assertServed(ask(), "newer", "hit");
    }

    @Test
    void aFlightEndsAtItsDeadline() {
        cache = builder().flightDeadline(Duration.ofSeconds(40)).build();
        CompletableFuture<Document> request = ask();

        time.advance(Duration.ofSeconds(40));

        assertThat(errorOf(request).code()).isEqualTo(ErrorCode.TIMEOUT);
        assertThat(errorOf(request)).hasMessageContaining("40 seconds");
        assertThat(origin.last().outcome()).isCancelled();
    }

    @Test
    void atTheLimitNewFetchesAreRefusedButHitsAndJoinsAreNot() {
        cache = builder().maxFlights(1).build();
        answered(ask(URL + "/stored"), "stored");
        CompletableFuture<Document> running = ask();

        FetchException refusal = errorOf(ask(URL + "/other"));

        assertThat(refusal.code()).isEqualTo(ErrorCode.RATE_LIMITED);
        assertThat(refusal.retryAfter()).isPresent();
        assertServed(ask(URL + "/stored"), "stored", "hit");
        assertThat(answered(ask(), "text").text()).isSameAs(now(running).text());
        assertThat(ask(URL + "/other")).isNotDone();
    }

    @Test
    void aDispatcherThatThrowsFailsItsCallerAndWedgesNothing() {
        AtomicInteger calls = new AtomicInteger();
        cache = CachingDispatcher.builder(request -> {
                    if (calls.incrementAndGet() == 1) {
                        throw new StackOverflowError();
                    }
                    return CompletableFuture.completedFuture(Document.markdown("text"));
                })
                .build();

        assertThat(errorOf(ask())).hasMessageContaining("StackOverflowError");
        assertThat(now(ask()).text()).hasToString("text");
    }

    @Test
    void fiftyThousandWaitersAreAllAnswered() {
        List<CompletableFuture<Document>> callers =
                Stream.generate(this::ask).limit(50_000).toList();

        origin.last().answer("text");

        assertThat(callers).allMatch(caller -> caller.isDone() && !caller.isCompletedExceptionally());
        assertThat(origin.fetches).hasSize(1);
    }

    @Test
    void neitherAStalledFetchNorACallerBeingAnsweredHoldsUpOtherUrls() {
        CompletableFuture<Document> stalling = new CompletableFuture<>();
        List<String> served = new CopyOnWriteArrayList<>();
        Runnable serveOthersOnAnotherThread = () -> CompletableFuture.runAsync(() -> IntStream.range(0, 200)
                        .forEach(n -> served.add(now(ask(URL + n)).text().toString())))
                .orTimeout(30, TimeUnit.SECONDS)
                .join();
        cache = CachingDispatcher.builder(request -> {
                    if (!request.url().equals(URL)) {
                        return CompletableFuture.completedFuture(Document.markdown("other"));
                    }
                    serveOthersOnAnotherThread.run();
                    return stalling;
                })
                .build();

        CompletableFuture<Void> answered = ask().thenRun(serveOthersOnAnotherThread);
        stalling.complete(Document.markdown("at last"));

        assertThat(answered).isCompleted();
        assertThat(served).hasSize(400);
    }

    @Test
    void closingFailsThoseWhoWaitAndRefusesNewFetches() {
        answered(ask(URL + "/stored"), "stored");
        CompletableFuture<Document> waiting = ask();

        cache.close();

        assertThat(errorOf(waiting).retryable()).isTrue();
        assertThat(origin.last().outcome()).isCancelled();
        assertThat(errorOf(ask())).hasMessageContaining("shutting down");
        assertServed(ask(URL + "/stored"), "stored", "hit");
    }
}
