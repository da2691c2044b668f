package io.fetchcache.cache.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.domain.Document;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Hosted stores charge by the command, and a distant one costs a caller a round trip at each step. */
class CommandCountTest {
    private final FakeStore store = new FakeStore();
    private final FakeReplica replica = new FakeReplica(store);

    @Test
    void aFirstMiss() {
        assertMissIsCheap();
    }

    @Test
    void aMissOfAPageThatHasExpired() {
        replica.read("old");
        store.time.advance(Duration.ofMinutes(31));

        assertMissIsCheap();
    }

    @Test
    void aMissOfAPageThatTheStoreHasDropped() {
        replica.read("old");
        store.time.advance(Duration.ofHours(2));

        assertMissIsCheap();
    }

    @Test
    void aReplicaIsSilentWhileItHoldsNothing() {
        store.time.advance(Duration.ofHours(1));
        assertThat(replica.connection.commands).isEmpty();

        replica.read("text");
        store.time.advance(Duration.ofMinutes(91));
        replica.connection.commands.clear();
        store.time.advance(Duration.ofHours(1));

        assertThat(replica.connection.commands).isEmpty();
    }

    private void assertMissIsCheap() {
        replica.connection.commands.clear();
        replica.connection.holdReplies();
        int fetchesBefore = replica.fetches.size();
        int roundTrips = 0;

        CompletableFuture<Document> request = replica.ask();
        while (!request.isDone()) {
            if (replica.connection.deliver()) {
                roundTrips++;
            } else {
                assertThat(replica.fetches).hasSize(fetchesBefore + 1);
                assertThat(replica.lastFetch().complete(Document.markdown("new")))
                        .isTrue();
            }
        }
        replica.connection.stopHolding();
        replica.connection.deliver();

        assertThat(request.join().metadata()).containsEntry("cache", "miss").containsKey("cached_at");
        assertThat(roundTrips).isLessThanOrEqualTo(6);
        assertThat(replica.connection.commands).hasSizeLessThanOrEqualTo(11);
    }
}
