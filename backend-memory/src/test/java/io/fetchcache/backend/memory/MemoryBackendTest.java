package io.fetchcache.backend.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fetchcache.cache.Backend;
import io.fetchcache.cache.BackendException;
import io.fetchcache.cache.Entry;
import io.fetchcache.domain.CacheKey;
import io.fetchcache.domain.Document;
import io.fetchcache.testing.FakeTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MemoryBackendTest {
    private static final int BUDGET = 1 << 20;
    private static final Duration HOUR = Duration.ofHours(1);

    private final FakeTime time = new FakeTime();
    private final List<Long> sizes = new ArrayList<>();
    private final MemoryBackend backend = builder().build();

    @Test
    void staysWithinItsBudgetWhileTenTimesAsMuchPassesThrough() {
        Random random = new Random(7);
        for (int n = 0; n < 1000; n++) {
            int page = random.nextInt(400);
            store(backend, page, random.nextInt(40_000));
            assertThat(holds(page)).isTrue();
        }

        long textHeld = IntStream.range(0, 400)
                .mapToLong(n -> backend.get(key(n))
                        .join()
                        .map(entry -> entry.document().text().footprint())
                        .orElse(0L))
                .sum();
        assertThat(sizes).allMatch(size -> size <= BUDGET);
        assertThat(textHeld).isBetween(BUDGET * 8L / 10, backend.bytes());
    }

    @Test
    void newDocumentsCanBeReadBackFromACacheFullOfPopularOnes() {
        for (int round = 0; round < 20; round++) {
            for (int n = 0; n < 200; n++) {
                if (!holds(n)) {
                    store(backend, n, 5_000);
                }
            }
        }

        IntStream.range(1000, 1020).forEach(n -> store(backend, n, 5_000));
        assertThat(IntStream.range(1000, 1020)).allMatch(this::holds);

        store(backend, 2000, BUDGET * 9 / 10);
        assertThat(holds(2000)).isTrue();
    }

    @Test
    void aPopularDocumentOutlastsAScan() {
        store(backend, 0, 5_000);
        for (int n = 1; n < 2000; n++) {
            store(backend, n, 5_000);
            if (n % 20 == 0) {
                assertThat(holds(0)).isTrue();
            }
        }
    }

    @Test
    void replacingAnEntryInAFullCacheEvictsNothing() {
        IntStream.range(0, 3).forEach(n -> store(backend, n, 300_000));

        store(backend, 1, 300_000);

        assertThat(IntStream.range(0, 3)).allMatch(this::holds);
    }

    @Test
    void metadataAndKeyCountTowardsTheSize() {
        Document document = Document.markdown("x").with("title", "t".repeat(10_000));
        CacheKey key = new CacheKey("", "https://site.test/" + "u".repeat(10_000), "");

        backend.put(key, new Entry(document, time.instant(), HOUR, Backend.NEVER_PURGED), HOUR)
                .join();

        assertThat(backend.bytes()).isGreaterThan(20_000);
    }

    @Test
    void theListenerFollowsStoresRemovalsPurgesAndExpiry() {
        IntStream.range(0, 3).forEach(n -> store(backend, n, 1000));
        long one = sizes.get(0);

        backend.remove(key(0)).join();
        backend.purge(key(1), HOUR).join();
        time.advance(HOUR.multipliedBy(2));

        assertThat(backend.bytes()).isZero();
        assertThat(sizes).containsExactly(one, 2 * one, 3 * one, 2 * one, one, 0L);
    }

    @Test
    void theItemCapIsOnTheTextAlone() {
        MemoryBackend capped = builder().maxItemBytes(1000).build();

        store(capped, 0, 1000);

        assertTooLarge(capped, 1001);
    }

    @Test
    void anItemCapOfZeroMeansTheBudget() {
        MemoryBackend uncapped = builder().maxBytes(8 << 20).maxItemBytes(0).build();

        store(uncapped, 0, 5 << 20);

        assertTooLarge(uncapped, 8 << 20);
    }

    @Test
    void aBudgetOfZeroOrLessStoresNothing() {
        assertTooLarge(builder().maxBytes(0).build(), 1);
        assertTooLarge(builder().maxBytes(-1).build(), 1);
    }

    @Test
    void noNumberOfOtherPurgesBringsAPurgedEntryBackOrDropsAnother() {
        store(backend, 0, 10);
        store(backend, 1, 10);
        Entry inFlight = backend.get(key(0)).join().orElseThrow();
        backend.purge(key(0), HOUR).join();

        IntStream.range(2, 30_000).forEach(n -> backend.purge(key(n), HOUR).join());
        backend.put(key(0), inFlight, HOUR).join();

        assertThat(holds(0)).isFalse();
        assertThat(holds(1)).isTrue();
    }

    private MemoryBackend.Builder builder() {
        return MemoryBackend.builder().maxBytes(BUDGET).clock(time).sizeListener(sizes::add);
    }

    private static CacheKey key(int n) {
        return new CacheKey("", "https://site.test/" + n, "");
    }

    private void store(Backend in, int n, int size) {
        Document document = Document.markdown("x".repeat(size));
        in.put(
                        key(n),
                        new Entry(
                                document,
                                time.instant(),
                                HOUR,
                                in.purgeToken(key(n)).join()),
                        HOUR)
                .join();
    }

    private boolean holds(int n) {
        return backend.get(key(n)).join().isPresent();
    }

    private void assertTooLarge(Backend in, int size) {
        assertThatThrownBy(() -> store(in, 9, size)).hasCauseInstanceOf(BackendException.TooLarge.class);
    }
}
