package io.fetchcache.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.ErrorCode;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Option;
import io.fetchcache.domain.Reason;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PurgeTest extends CacheFixture {

    @Test
    void dropsEveryVariantOfAUrlInAnySpellingAndNothingElse() {
        EngineOptions raw = EngineOptions.NONE.with(Option.RAW, true);
        answered(ask(), "plain");
        answered(ask(raw), "raw");
        answered(ask(URL + "/other"), "other");

        now(cache.purge(URL + "?utm_source=x"));

        assertThat(List.of(ask(), ask(raw))).noneMatch(CompletableFuture::isDone);
        assertServed(ask(URL + "/other"), "other", "hit");
    }

    @Test
    void outlastsAnythingThatAFetchInFlightCouldStore() {
        cache = builder().lifetime("threads", Duration.ofMinutes(45)).build();

        now(cache.purge(URL));

        assertThat(backend.lastKeepFor).hasMinutes(5 + 45 + 60);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aFetchInFlightAnswersItsCallerButIsNeitherJoinedNorStored(boolean onThisReplica) {
        CompletableFuture<Document> before = ask();
        now((onThisReplica ? cache : builder().build()).purge(URL));
        CompletableFuture<Document> after = ask();

        origin.fetches.get(0).answer("purged");

        assertServed(before, "purged", "miss");
        assertThat(now(before).metadata()).doesNotContainKey("cached_at");
        assertThat(backend.entries).isEmpty();
        answered(after, "new");
        assertServed(ask(), "new", "hit");
    }

    @Test
    void withStoringOffAFetchInFlightIsNotJoined() {
        cache = withoutBackend().build();
        assertThat(ask()).isNotDone();

        now(cache.purge(URL));

        assertThat(ask()).isNotDone();
        assertThat(origin.fetches).hasSize(2);
    }

    @Test
    void aCopyPurgedDuringAFailingFetchIsNotServedStale() {
        storeAndExpire("purged");
        CompletableFuture<Document> request = ask();
        now(cache.purge(URL));

        FetchException down = origin.last().fail(Reason.SITE_ERROR);

        assertThat(errorOf(request)).isSameAs(down);
    }

    @Test
    void aCopyPurgedJustAfterItWasReadIsNotRevalidated() {
        storeAndExpire("purged");
        CompletableFuture<Void> slowRead = backend.delayNext("get");
        CompletableFuture<Document> request = ask();
        now(cache.purge(URL));

        slowRead.complete(null);

        assertThat(request).isNotDone();
        assertThat(origin.last().validators()).isEmpty();
    }

    @Test
    void saysSoWhenTheBackendIsAwayOrTheUrlIsBad() {
        backend.broken.put("purge", away);

        assertThatThrownBy(cache.purge(URL)::join).hasCauseExactlyInstanceOf(BackendException.Unavailable.class);
        assertThat(errorOf(cache.purge("not a url")).code()).isEqualTo(ErrorCode.INVALID_REQUEST);
    }
}
