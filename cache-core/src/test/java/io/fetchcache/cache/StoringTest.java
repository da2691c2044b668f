package io.fetchcache.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fetchcache.domain.CacheHints;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.ErrorCode;
import io.fetchcache.domain.Fragments;
import io.fetchcache.domain.Metadata;
import io.fetchcache.domain.Option;
import io.fetchcache.domain.Reason;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class StoringTest extends CacheFixture {

    @Test
    void aMissIsStoredAndTheNextCallerGetsTheSameTextAsAHit() {
        time.advance(Duration.ofMillis(1500));
        Document miss = answered(ask(), "text");
        time.advance(LIFETIME.minusSeconds(1));
        Document hit = now(ask());

        assertThat(miss.metadata())
                .containsEntry("cache", "miss")
                .containsEntry("cached_at", "2030-01-01T00:00:01Z")
                .containsEntry("version", miss.text().version());
        assertThat(hit.metadata()).isEqualTo(miss.metadata().with("cache", "hit"));
        assertThat(hit.text()).isSameAs(miss.text());
        assertThat(origin.fetches).hasSize(1);
        assertThat(cache.caches()).isTrue();
    }

    @Test
    void spellingsShareAnEntryAndEachCallerIsItsOwnSource() {
        answered(ask(URL + "?utm_source=x"), "text");

        for (String spelling : List.of(URL, URL + "?utm_source=x", "HTTPS://Site.test:443/page#top")) {
            assertThat(now(ask(spelling)).metadata()).containsEntry("source", spelling);
        }
        assertThat(origin.fetches)
                .singleElement()
                .matches(fetch -> fetch.request().url().equals(URL));
    }

    @Test
    void optionsNamespacesAndRoutesKeepEntriesApart() {
        answered(ask(), "plain");
        answered(ask(EngineOptions.NONE.with(Option.RAW, true)), "raw");
        answered(ask(EngineOptions.NONE.withExtra("tenant", "blue")), "blue");
        cache = builder().namespace("rendered").fragments(Fragments.ROUTES).build();
        answered(ask(), "rendered");
        answered(ask(URL + "#/route"), "route");

        assertThat(backend.entries).hasSize(5);
    }

    @Test
    void manyMoreUrlsThanAreRememberedEachKeepTheirOwnDocument() {
        cache = CachingDispatcher.builder(
                        request -> CompletableFuture.completedFuture(Document.markdown(request.url())))
                .backend(backend)
                .build();

        for (String status : List.of("miss", "hit")) {
            IntStream.range(0, 10_000).forEach(n -> assertServed(ask(URL + n), URL + n, status));
        }
    }

    @Test
    void aUrlThatDoesNotParseFailsItsFuture() {
        assertThat(errorOf(ask("the pricing page")).code()).isEqualTo(ErrorCode.INVALID_REQUEST);
        assertThat(origin.fetches).isEmpty();
    }

    static Stream<Document> unfit() {
        return Stream.of(
                Document.markdown(""),
                Document.markdown(" \n\t"),
                Document.markdown("half").with(Metadata.PARTIAL, "true"),
                Document.markdown("other").with(Metadata.FALLBACK_FROM, "reddit"));
    }

    @ParameterizedTest
    @MethodSource("unfit")
    void anIncompleteDocumentIsServedAndFetchedAgain(Document unfit) {
        assertThat(answered(ask(), unfit).metadata())
                .containsEntry("cache", "miss")
                .doesNotContainKey("cached_at");

        assertThat(backend.entries).isEmpty();
        assertThat(ask()).isNotDone();
    }

    @Test
    void aRequestWithCredentialsReadsJoinsAndStoresNothing() {
        String secret = "https://user:secret@site.test/page";
        answered(ask(), "public");
        CompletableFuture<Document> first = ask(secret);
        CompletableFuture<Document> second = ask(secret);

        origin.fetches.get(1).answer("mine");
        origin.fetches.get(2).answer("also mine");

        assertServed(first, "mine", "bypass");
        assertServed(second, "also mine", "bypass");
        assertThat(now(first).metadata()).doesNotContainKey("cached_at");
        assertThat(backend.entries).hasSize(1);
    }

    @Test
    void anEngineHasItsOwnLifetime() {
        cache = builder().lifetime("threads", Duration.ofMinutes(10)).build();
        answered(ask(), "page");
        answered(ask(URL + "/thread"), "thread");

        time.advance(Duration.ofMinutes(10));

        assertServed(ask(), "page", "hit");
        assertThat(ask(URL + "/thread")).isNotDone();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, -1})
    void aLifetimeOfZeroOrLessStoresNothing(int seconds) {
        cache = builder().lifetime("page", Duration.ofSeconds(seconds)).build();

        assertThat(answered(ask(), "text").metadata())
                .containsEntry("cache", "miss")
                .doesNotContainKey("cached_at");
        assertThat(backend.entries).isEmpty();
    }

    @Test
    void aNoStorePageLivesOneMinute() {
        answered(ask(), Document.markdown("text").withHints(new CacheHints(Optional.empty(), true)));

        assertThat(backend.lastKeepFor).hasMinutes(1);
        time.advance(Duration.ofSeconds(59));
        assertServed(ask(), "text", "hit");
        time.advance(Duration.ofSeconds(1));
        assertThat(ask()).isNotDone();
    }

    @Test
    void aPageThatOutgrowsTheItemCapIsServedAndItsOlderCopyIsNot() {
        answered(ask(), "small");
        backend.broken.put("put", new BackendException.TooLarge("too large"));

        assertThat(answered(ask(NO_CACHE), "large").metadata()).doesNotContainKey("cached_at");
        assertThat(ask()).isNotDone();
    }

    @Test
    void aPageThatTheBackendIsTooBusyToStoreOutdatesItsOlderCopy() {
        answered(ask(), "old");
        backend.broken.put("put", away);

        answered(ask(NO_CACHE), "new");

        assertThat(ask()).isNotDone();
    }

    @Test
    void noCacheSkipsTheReadAndStoresItsResult() {
        storeAndExpire("old");
        Document bypass = answered(ask(NO_CACHE), "new");

        assertThat(origin.last().validators()).isEmpty();
        assertThat(bypass.metadata()).containsEntry("cache", "bypass").containsKey("cached_at");
        assertServed(ask(), "new", "hit");
    }

    @Test
    void anOlderFetchThatEndsLaterDoesNotOverwriteANewerEntry() {
        CompletableFuture<Document> older = ask();
        answered(ask(NO_CACHE), "newer");

        origin.fetches.get(0).answer("older");

        assertServed(older, "older", "miss");
        assertThat(now(older).metadata()).doesNotContainKey("cached_at");
        assertServed(ask(), "newer", "hit");
    }

    @Test
    void aSlowOlderWriteDoesNotLandOnANewerEntry() {
        CompletableFuture<Document> older = ask();
        CompletableFuture<Document> newer = ask(NO_CACHE);
        CompletableFuture<Void> olderPut = backend.delayNext("put");

        origin.fetches.get(0).answer("older");
        origin.fetches.get(1).answer("newer");
        olderPut.complete(null);

        assertServed(older, "older", "miss");
        assertServed(newer, "newer", "bypass");
        assertServed(ask(), "newer", "hit");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anOlderFetchDoesNotKeepAPageThatANewerOneFindsDeleted(boolean olderEndsFirst) {
        CompletableFuture<Document> older = ask();
        CompletableFuture<Document> newer = ask(NO_CACHE);
        time.advance(Duration.ofSeconds(1));

        if (olderEndsFirst) {
            origin.fetches.get(0).answer("deleted since");
        }
        origin.fetches.get(1).fail(Reason.NOT_FOUND);
        origin.fetches.get(0).answer("deleted since");

        assertThat(List.of(older, newer)).allMatch(CompletableFuture::isDone);
        assertThat(backend.entries).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"get", "purgeToken", "put"})
    void aBackendFailureIsAMiss(String operation) {
        backend.broken.put(operation, new IllegalStateException("a fault of any kind"));

        Metadata metadata = answered(ask(), "text").metadata();

        assertThat(metadata).containsEntry("cache", "miss");
        assertThat(metadata.containsKey("cached_at")).isEqualTo(!operation.equals("put"));
    }

    @Test
    void aBackendThatNeverAnswersIsAMiss() {
        CompletableFuture<Void> never = backend.delayNext("get");
        CompletableFuture<Document> request = ask();

        time.advance(Duration.ofSeconds(5));

        assertThat(answered(request, "text").text()).hasToString("text");
        assertThat(never).isNotDone();
    }

    @Test
    void withStoringOffFetchesAreStillSharedAndNothingSpeaksOfACache() {
        cache = withoutBackend().build();
        CompletableFuture<Document> first = ask();
        Document joined = answered(ask(), "text");

        assertThat(origin.fetches).hasSize(1);
        assertThat(joined).isEqualTo(now(first));
        assertThat(joined.metadata()).containsOnlyKeys("content_type", "version", "source");
        assertThat(cache.caches()).isFalse();
        assertThat(ask()).isNotDone();
    }

    @Test
    void aBadSettingIsNamed() {
        assertThatThrownBy(() -> builder().maxFlights(0)).hasMessageContaining("maxFlights");
        assertThatThrownBy(() -> builder().flightDeadline(Duration.ZERO)).hasMessageContaining("flightDeadline");
    }
}
