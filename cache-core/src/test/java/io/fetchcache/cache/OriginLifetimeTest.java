package io.fetchcache.cache;

import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.domain.CacheHints;
import io.fetchcache.domain.CacheHints.Restriction;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Metadata;
import io.fetchcache.domain.Outcome;
import io.fetchcache.domain.Reason;
import io.fetchcache.domain.Validators;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What the origin's word does to a lifetime, and what happens after it. */
class OriginLifetimeTest extends CacheFixture {
    private static CacheHints hints(long seconds, Restriction... restrictions) {
        return new CacheHints(Optional.of(ETAG), Set.of(restrictions), Optional.of(Duration.ofSeconds(seconds)), true);
    }

    private void store(CacheHints hints) {
        answered(ask(), Document.markdown("old").withHints(hints));
    }

    private void assertFreshForExactly(long seconds) {
        time.advance(Duration.ofSeconds(seconds).minusMillis(1));
        assertServed(ask(), "old", "hit");
        time.advance(Duration.ofMillis(1));
        assertThat(ask()).isNotDone();
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            # ours, minimum, origin's, no-store, result
            1800,   60,  300, false,  300
            1800,   60, 9000, false, 1800
            1800,   60,    0, false,   60
              20,   60,    0, false,   20
            1800, 1800,    0, false, 1800
            1800, 1800,    0,  true,   60
            1800,    5,    0,  true,    5
            """)
    void theLifetimeIsTheShorterOfOursAndTheOriginsButNotBelowTheMinimum(
            long ours, long minimum, long origins, boolean noStore, long result) {
        cache = builder()
                .lifetime(Duration.ofSeconds(ours))
                .minLifetime(Duration.ofSeconds(minimum))
                .build();

        store(noStore ? hints(origins, Restriction.NO_STORE) : hints(origins));

        assertFreshForExactly(result);
    }

    @ParameterizedTest
    @EnumSource
    void aRestrictedPageIsNeverServedStale(Restriction restriction) {
        store(hints(0, restriction));
        time.advance(Duration.ofMinutes(1));
        CompletableFuture<Document> request = ask();

        time.advance(Duration.ofSeconds(10));
        FetchException down = origin.last().fail(Reason.SITE_ERROR);

        assertThat(errorOf(request)).isSameAs(down);
    }

    @ParameterizedTest
    @CsvSource({"100, 600", "600, 100"})
    void a304ReplacesTheLifetimeAndTheValidators(long before, long after) {
        Validators renewed = new Validators(URL, "\"v2\"", null);
        store(hints(before));
        assertFreshForExactly(before);

        origin.last()
                .outcome()
                .complete(new Outcome.NotModified(
                        new CacheHints(Optional.of(renewed), Set.of(), Optional.of(Duration.ofSeconds(after)), true)));

        assertFreshForExactly(after);
        assertThat(origin.last().validators()).contains(renewed);
    }

    @Test
    void a304ThatSaysNothingKeepsThem() {
        store(hints(100));
        assertFreshForExactly(100);

        origin.last().outcome().complete(new Outcome.NotModified());

        assertFreshForExactly(100);
        assertThat(origin.last().validators()).contains(ETAG);
    }

    @Test
    void aPageThatIsNotKeptAtAllStillOutdatesItsOlderCopy() {
        cache = builder().minLifetime(Duration.ZERO).build();
        storeAndExpire("old");

        answered(ask(), Document.markdown("new").withHints(hints(0, Restriction.NO_STORE)));

        assertThat(backend.entries).isEmpty();
    }

    @Test
    void anUnfinishedAnswerIsServedAndNotStored() {
        answered(ask(), Document.markdown("being generated").with(Metadata.STATUS_CODE, "202"));

        assertThat(backend.entries).isEmpty();
    }

    @Test
    void afterThreeSecondsACallerGetsTheStaleCopyAndTheRefreshGoesOn() {
        storeAndExpire("old");
        CompletableFuture<Document> request = ask();
        CompletableFuture<Document> strict = ask(maxAge(60));
        time.advance(Duration.ofMillis(2999));
        assertThat(request).isNotDone();

        time.advance(Duration.ofMillis(1));
        assertServed(request, "old", "stale");
        assertThat(now(request).notice().orElseThrow()).contains("30 minutes ago", "taking long");
        assertThat(strict.cancel(false)).as("still waiting").isTrue();

        origin.last().answer("new");
        assertServed(ask(), "new", "hit");
        assertThat(origin.fetches).hasSize(2);
    }

    @Test
    void aCallerWhoseStaleCopyHasGoneMeanwhileWaitsOn() {
        storeAndExpire("old");
        CompletableFuture<Document> request = ask();
        backend.entries.clear();

        time.advance(Duration.ofSeconds(10));

        assertThat(answered(request, "new").text()).hasToString("new");
        assertThat(origin.fetches).hasSize(2);
    }
}
