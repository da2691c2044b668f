package io.fetchcache.cache;

import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.domain.CacheHints;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.ErrorCode;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Metadata;
import io.fetchcache.domain.Option;
import io.fetchcache.domain.Outcome;
import io.fetchcache.domain.Reason;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExpiryTest extends CacheFixture {

    @Test
    void anUnchangedPageCostsOneConditionalRequestAndIsFreshAgain() {
        storeAndExpire("text");
        CompletableFuture<Document> request = ask();
        CompletableFuture<Document> joiner = ask();

        origin.last().outcome().complete(new Outcome.NotModified());

        assertThat(origin.last().validators()).contains(ETAG);
        assertServed(request, "text", "revalidated");
        assertServed(joiner, "text", "hit");
        assertThat(now(request).metadata()).containsEntry("cached_at", "2030-01-01T00:30:00Z");
        time.advance(LIFETIME.minusSeconds(1));
        assertServed(ask(), "text", "hit");
    }

    @Test
    void aChangedPageIsNewAtOnce() {
        storeAndExpire("old");

        assertThat(answered(ask(), "new").metadata()).containsEntry("cache", "miss");
        assertServed(ask(), "new", "hit");
    }

    @Test
    void notModifiedWithNoCopyIsAnError() {
        CompletableFuture<Document> request = ask();

        origin.last().outcome().complete(new Outcome.NotModified());

        assertThat(errorOf(request).reason()).isEqualTo(Reason.BAD_RESPONSE);
    }

    @Test
    void callersOfOneFailedFlightEachGetWhatTheyAskedFor() {
        storeAndExpire("old");
        time.advance(Duration.ofMinutes(12));
        CompletableFuture<Document> strict = ask(maxAge(86_400));
        CompletableFuture<Document> plain = ask();
        CompletableFuture<Document> paging = ask(versionOf("another text"));

        FetchException down =
                origin.last().fail(new FetchException(Reason.SITE_ERROR, "Down.").withUpstreamStatus(503));

        assertThat(origin.fetches).hasSize(2);
        assertThat(errorOf(strict)).isSameAs(down);
        assertThat(errorOf(paging)).isSameAs(down);
        assertServed(plain, "old", "stale");
        assertThat(now(plain).notice().orElseThrow()).contains("42 minutes", "site_error", "HTTP 503");
        assertThat(now(plain).metadata()).containsEntry("cached_at", "2030-01-01T00:00:00Z");
    }

    @Test
    void noCacheGetsTheErrorAndNotTheStaleCopy() {
        storeAndExpire("old");
        CompletableFuture<Document> request = ask(NO_CACHE);

        FetchException down = origin.last().fail(Reason.SITE_ERROR);

        assertThat(errorOf(request)).isSameAs(down);
    }

    @Test
    void theStaleWindowEndsWhileTheFetchIsFailing() {
        storeAndExpire("old");
        time.advance(Duration.ofHours(1).minusSeconds(1));
        CompletableFuture<Document> request = ask();
        time.advance(Duration.ofSeconds(1));

        FetchException down = origin.last().fail(Reason.SITE_ERROR);

        assertThat(errorOf(request)).isSameAs(down);
    }

    @Test
    void aStaleCopyAlsoStandsInAtTheDeadlineAndAtTheLimit() {
        cache = builder().maxFlights(1).build();
        storeAndExpire("old");
        CompletableFuture<Document> late = ask();
        time.advance(Duration.ofMinutes(5));
        assertServed(late, "old", "stale");

        assertThat(ask(URL + "/other")).isNotDone();
        assertServed(ask(), "old", "stale");
    }

    @ParameterizedTest
    @CsvSource({
        "NOT_FOUND, 404, false",
        "NOT_FOUND, 410, false",
        "HTTP_403, 403, false",
        "UPSTREAM_REJECTED, 401, false",
        "UPSTREAM_REJECTED, 400, true",
        "BOT_BLOCK, 403, true",
        "CAPTCHA, 200, true"
    })
    void aLastingErrorIsReportedAndOnlyADeletedOrPrivatePageIsDropped(Reason reason, int status, boolean kept) {
        storeAndExpire("old");
        CompletableFuture<Document> refused = ask();
        origin.last().fail(new FetchException(reason, "No.").withUpstreamStatus(status));
        CompletableFuture<Document> later = ask();
        origin.last().fail(Reason.SITE_ERROR);

        assertThat(errorOf(refused).reason()).isEqualTo(reason);
        if (kept) {
            assertServed(later, "old", "stale");
        } else {
            assertThat(errorOf(later).reason()).isEqualTo(Reason.SITE_ERROR);
        }
    }

    @Test
    void aFallbackGoesOnlyToThoseWithNoStaleCopyToTakeAndNoObjection() {
        storeAndExpire("old");
        CompletableFuture<Document> plain = ask();
        CompletableFuture<Document> strict = ask(maxAge(60));
        CompletableFuture<Document> objecting = ask(NO_FALLBACK.with(Option.MAX_AGE, 60));

        FetchException cause = fallBack(Reason.SITE_ERROR);

        assertServed(plain, "old", "stale");
        assertServed(strict, "fallback", "hit");
        assertThat(now(strict).metadata()).doesNotContainKey("cached_at");
        assertThat(errorOf(objecting)).isSameAs(cause);
        assertServed(ask(versionOf("old")), "old", "hit");
    }

    @Test
    void aFallbackForAPageThatIsGoneIsServedAndDropsTheEntry() {
        storeAndExpire("old");
        CompletableFuture<Document> request = ask();

        fallBack(Reason.NOT_FOUND);

        assertServed(request, "fallback", "miss");
        assertThat(backend.entries).isEmpty();
    }

    @Test
    void joiningACallerWhoForbadeTheFallbackDoesNotCostOthersTheirs() {
        CompletableFuture<Document> objecting = ask(NO_FALLBACK);
        CompletableFuture<Document> first = ask();
        CompletableFuture<Document> second = ask();

        FetchException cause = origin.last().fail(Reason.SITE_ERROR);
        fallBack(Reason.SITE_ERROR);

        assertThat(errorOf(objecting)).isSameAs(cause);
        assertServed(first, "fallback", "miss");
        assertServed(second, "fallback", "hit");
        assertThat(origin.fetches).hasSize(2);
    }

    @Test
    void maxAgeRevalidatesACopyThatIsFreshForOthers() {
        storeAndExpire("old");
        answered(ask(), Document.markdown("text").withHints(new CacheHints(Optional.of(ETAG), false)));
        time.advance(Duration.ofSeconds(90));

        assertServed(ask(maxAge(100)), "text", "hit");
        assertThat(ask(maxAge(60))).isNotDone();
        assertThat(origin.last().validators()).contains(ETAG);
        assertServed(ask(), "text", "hit");
    }

    @Test
    void maxAgeHoldsForOneWhoJoinsAFlightThatFindsAnOlderCopy() {
        answered(ask(), "older");
        time.advance(Duration.ofSeconds(90));
        backend.broken.put("get", away);
        CompletableFuture<Void> token = backend.delayNext("purgeToken");
        CompletableFuture<Document> plain = ask();
        backend.broken.clear();
        CompletableFuture<Void> secondLook = backend.delayNext("get");
        token.complete(null);
        CompletableFuture<Document> strict = ask(maxAge(60));
        assertThat(origin.fetches).hasSize(1);

        secondLook.complete(null);

        assertServed(plain, "older", "hit");
        assertThat(answered(strict, "newer").text()).hasToString("newer");
    }

    @Test
    void aReaderGetsItsVersionFromAnExpiredEntryUntilAnotherReplacesIt() {
        storeAndExpire("old");
        assertServed(ask(versionOf("old")), "old", "hit");
        answered(ask(), "new");

        CompletableFuture<Document> paging = ask(versionOf("old"));
        origin.last().answer("new");

        assertThat(errorOf(paging).code()).isEqualTo(ErrorCode.CONTENT_CHANGED);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void oneCallersVersionDoesNotReachTheFetchOrFailTheOthers(boolean storing) {
        cache = (storing ? builder() : withoutBackend()).build();
        CompletableFuture<Document> outdated = ask(versionOf("old"));
        CompletableFuture<Document> current = ask(versionOf("new"));

        origin.last().answer("new");

        assertThat(origin.fetches).hasSize(1);
        assertThat(origin.last().request().options().get(Option.VERSION)).isEmpty();
        assertThat(errorOf(outdated).code()).isEqualTo(ErrorCode.CONTENT_CHANGED);
        assertThat(now(current).text()).hasToString("new");
    }

    @Test
    void aVersionThatTheInnerDispatcherSetIsKept() {
        answered(ask(), Document.markdown("text").with(Metadata.VERSION, "theirs"));

        assertServed(ask(EngineOptions.NONE.with(Option.VERSION, "theirs")), "text", "hit");
    }

    @Test
    void staleWhileRevalidateAnswersAtOnceAndRefreshesOnce() {
        cache = builder().staleWhileRevalidate(Duration.ofMinutes(1)).build();
        storeAndExpire("old");

        assertServed(ask(), "old", "stale");
        assertThat(now(ask()).notice().orElseThrow()).contains("30 minutes");
        assertThat(origin.fetches).hasSize(2);

        origin.last().fail(Reason.SITE_ERROR);
        assertServed(ask(), "old", "stale");
        origin.last().answer("new");
        assertServed(ask(), "new", "hit");
    }

    private FetchException fallBack(Reason reason) {
        FetchException cause = new FetchException(reason, "The engine failed.");
        origin.last().outcome().complete(new Outcome.FellBack(Document.markdown("fallback"), cause));
        return cause;
    }
}
