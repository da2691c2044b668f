package io.fetchcache.cache;

import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The listener hears of exactly those failures that a stale copy hides from the caller. */
class RefreshFailureTest extends CacheFixture {
    private final List<String> heard = new ArrayList<>();

    @BeforeEach
    void listen() {
        cache = builder()
                .refreshFailureListener((url, error) -> heard.add(url + " " + error.getMessage()))
                .build();
        storeAndExpire("old");
    }

    @Test
    void aFailureThatTheStaleCopyStandsInFor() {
        CompletableFuture<Document> request = ask();
        failFetch();

        assertServed(request, "old", "stale");
        assertThat(heard).containsExactly(URL + " Down.");
    }

    @Test
    void aFailureAfterTheCallerStoppedWaiting() {
        CompletableFuture<Document> request = ask();
        time.advance(Duration.ofSeconds(3));
        assertServed(request, "old", "stale");
        assertThat(heard).isEmpty();

        failFetch();

        assertThat(heard).containsExactly(URL + " Down.");
    }

    @Test
    void notAFailureThatTheCallerSees() {
        CompletableFuture<Document> request = ask(maxAge(1));
        failFetch();

        assertThat(errorOf(request)).hasMessage("Down.");
        assertThat(heard).isEmpty();
    }

    @Test
    void notARefreshThatClosingCutsShort() {
        CompletableFuture<Document> request = ask();
        time.advance(Duration.ofSeconds(3));
        cache.close();

        assertServed(request, "old", "stale");
        assertThat(heard).isEmpty();
    }

    private void failFetch() {
        origin.last().outcome().completeExceptionally(new FetchException(Reason.UPSTREAM_ERROR, "Down."));
    }
}
