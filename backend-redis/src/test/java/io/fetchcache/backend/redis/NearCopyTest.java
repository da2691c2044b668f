package io.fetchcache.backend.redis;

import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.backend.memory.MemoryBackend;
import io.fetchcache.cache.Entry;
import io.fetchcache.domain.CacheKey;
import io.fetchcache.testing.Eventually;
import io.fetchcache.testing.redis.RedisServer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class NearCopyTest {
    @AutoClose
    private static final RedisServer REDIS = RedisServer.start();

    @AutoClose
    private final Member here = Member.of(REDIS.url());

    @AutoClose
    private final Member there = Member.of(REDIS.url());

    private final CacheKey key = Fixtures.newKey();

    @Test
    void aHotHitIsAlreadyCompleteAndAsksRedisNothing() {
        there.store(key, "text");
        here.read(key);
        long getsBefore = REDIS.calls("get");

        here.time.advance(Duration.ofMillis(499));
        for (int i = 0; i < 100; i++) {
            assertThat(here.backend.get(key)).isCompletedWithValueMatching(Optional::isPresent);
        }

        assertThat(REDIS.calls("get")).isEqualTo(getsBefore);
    }

    @Test
    void aHotKeyIsConfirmedAheadOfItsCallers() {
        there.store(key, "old");
        here.read(key);
        there.store(key, "new");

        here.time.advance(Duration.ofMillis(500));
        REDIS.freeze();
        CompletableFuture<Optional<Entry>> hit = here.backend.get(key);
        boolean waited = !hit.isDone();
        REDIS.thaw();

        assertThat(waited).isFalse();
        assertThat(Fixtures.text(hit)).isEqualTo("old");
        Eventually.holds("the copy is replaced", () -> here.read(key).equals("new"));
    }

    @Test
    void afterASecondCallersShareOneSmallRead() {
        there.store(key, Fixtures.noise(500_000));
        Entry copy = here.backend.get(key).join().orElseThrow();
        here.passASecond();
        long getsBefore = REDIS.calls("get");
        long bytesBefore = REDIS.statistic("total_net_output_bytes");

        REDIS.freeze();
        List<CompletableFuture<Optional<Entry>>> reads =
                Stream.generate(() -> here.backend.get(key)).limit(50).toList();
        boolean anyTrusted = reads.stream().anyMatch(CompletableFuture::isDone);
        REDIS.thaw();

        assertThat(anyTrusted).isFalse();
        assertThat(reads)
                .allSatisfy(
                        read -> assertThat(read.join().orElseThrow().document()).isSameAs(copy.document()));
        assertThat(REDIS.calls("get") - getsBefore)
                .as("the token and the stamp")
                .isEqualTo(2);
        assertThat(REDIS.statistic("total_net_output_bytes") - bytesBefore).isLessThan(50_000);
    }

    @Test
    void anotherReplicasWriteIsSeenWithinASecondAndAtOnceBeforeAFetch() {
        here.store(key, "first");
        here.read(key);

        there.store(key, "second");
        assertThat(here.readASecondLater(key)).isEqualTo("second");

        there.store(key, "third");
        assertThat(Fixtures.text(here.backend.getLatest(key))).isEqualTo("third");
        assertThat(here.read(key)).isEqualTo("third");
    }

    @Test
    void anotherReplicasRemovalIsSeenWithinASecond() {
        here.store(key, "text");
        here.read(key);

        there.backend.remove(key).join();

        assertThat(here.readASecondLater(key)).isEmpty();
        assertThat(here.memory.bytes()).isZero();
    }

    @Test
    void anotherReplicasPurgeHidesEveryVariantAndWhatWasInFlight() {
        CacheKey variant = new CacheKey(key.namespace(), key.url(), "raw");
        here.store(variant, "old");
        here.read(variant);
        Entry inFlight = Fixtures.entry("late", here.time.instant(), "");

        there.backend.purge(key, Fixtures.KEEP).join();
        here.backend.put(key, inFlight, Fixtures.KEEP).join();
        assertThat(here.read(key)).isEmpty();
        there.store(key, "new");

        assertThat(here.read(key)).isEqualTo("new");
        assertThat(here.backend.get(key)).as("hot again").isCompletedWithValueMatching(Optional::isPresent);
        assertThat(here.readASecondLater(variant)).isEmpty();
    }

    @Test
    void aSlowReadDoesNotPutBackWhatAPurgeDropped() {
        there.store(key, Fixtures.noise(2 << 20));

        // Redis answers the read first, but its value is still being decoded when the purge ends.
        CompletableFuture<Optional<Entry>> slow = here.backend.get(key);
        here.backend.purge(key, Fixtures.KEEP).join();
        assertThat(here.read(key)).isEmpty();
        slow.join();

        assertThat(here.read(key)).isEmpty();
    }

    @Test
    void aSlowReadDoesNotPutBackWhatAWriteReplaced() {
        there.store(key, Fixtures.noise(2 << 20));

        CompletableFuture<Optional<Entry>> slow = here.backend.get(key);
        here.store(key, "new");
        slow.join();

        assertThat(here.read(key)).hasSize(3).isEqualTo("new");
    }

    @Test
    void copiesStayWithinTheMemoryBoundAndWhatDoesNotFitIsReadFromRedis() {
        try (Member small =
                new Member(Fixtures.redis(REDIS.url()), MemoryBackend.builder().maxBytes(20_000))) {
            small.store(key, "fits");
            small.read(key);
            there.store(key, "x".repeat(30_000));
            assertThat(small.readASecondLater(key)).hasSize(30_000);
            assertThat(small.read(key)).hasSize(30_000);

            for (int i = 0; i < 20; i++) {
                CacheKey each = Fixtures.newKey();
                there.store(each, "y".repeat(5000));
                assertThat(small.read(each)).hasSize(5000);
            }
            assertThat(small.memory.bytes()).isBetween(5000L, 20_000L);
        }
    }
}
