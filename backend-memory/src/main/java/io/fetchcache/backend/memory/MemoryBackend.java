package io.fetchcache.backend.memory;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Expiry;
import com.github.benmanes.caffeine.cache.Policy;
import io.fetchcache.cache.Backend;
import io.fetchcache.cache.BackendException;
import io.fetchcache.cache.Entry;
import io.fetchcache.cache.internal.Footprint;
import io.fetchcache.cache.internal.PurgeTokens;
import io.fetchcache.domain.CacheKey;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.metrics.ObservableLongGauge;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;
import java.util.function.Predicate;

/**
 * Keeps entries on this process's heap, within a budget of bytes that counts text, metadata and keys.
 *
 * <p>Thread-safe. Reads take no lock, and every future is complete when it is returned. The only failure is
 * {@link BackendException.TooLarge}.
 *
 * <pre>{@code
 * Backend backend = MemoryBackend.builder().maxBytes(256 << 20).build();
 * }</pre>
 */
public final class MemoryBackend implements Backend {
    /** The entry, its slot and Caffeine's node. */
    private static final int BOOKKEEPING_BYTES = 320;

    /** @param position how many bytes had ever been stored once this entry was */
    private record Slot(Entry entry, Duration keepFor, int bytes, long position) {}

    private final long maxBytes;
    private final long maxItemBytes;
    private final LongConsumer sizeListener;
    private final Cache<CacheKey, Slot> slots;
    private final Policy.Eviction<CacheKey, Slot> eviction;
    private final PurgeTokens purgeTokens = new PurgeTokens();
    private final ObservableLongGauge gauge;
    private long bytesEverStored;
    private long bytesReported;

    private MemoryBackend(Builder settings) {
        Clock clock = settings.clock;
        maxBytes = Math.max(0, settings.maxBytes);
        maxItemBytes = settings.maxItemBytes > 0 ? settings.maxItemBytes : maxBytes;
        sizeListener = settings.sizeListener;
        slots = Caffeine.newBuilder()
                // Upkeep on the calling thread keeps the size exact, and spares a hit the hand-off.
                .executor(Runnable::run)
                .ticker(() -> TimeUnit.MILLISECONDS.toNanos(clock.millis()))
                .maximumWeight(maxBytes)
                .weigher((CacheKey key, Slot slot) -> slot.bytes())
                .expireAfter(Expiry.writing((CacheKey key, Slot slot) -> slot.keepFor()))
                .build();
        eviction = slots.policy().eviction().orElseThrow();
        gauge = settings.openTelemetry
                .getMeter("io.fetchcache.backend.memory")
                .gaugeBuilder("omnifeed_cache_bytes")
                .setDescription("Bytes held by the cache in this process.")
                .ofLongs()
                .buildWithCallback(measurement -> measurement.record(bytes()));
    }

    public static Builder builder() {
        return new Builder();
    }

    @Override
    public String name() {
        return "memory";
    }

    /** The bytes held now. Never more than the budget. */
    public synchronized long bytes() {
        return reportSize();
    }

    @Override
    public CompletableFuture<Optional<Entry>> get(CacheKey key) {
        Slot slot = slots.getIfPresent(key);
        return CompletableFuture.completedFuture(slot == null ? Optional.empty() : Optional.of(slot.entry()));
    }

    @Override
    public synchronized CompletableFuture<Void> put(CacheKey key, Entry entry, Duration keepFor) {
        int textBytes = entry.document().text().size();
        long bytes = BOOKKEEPING_BYTES + Footprint.of(key) + Footprint.of(entry.document());
        if (textBytes > maxItemBytes || bytes > Math.min(maxBytes, Integer.MAX_VALUE)) {
            return CompletableFuture.failedFuture(new BackendException.TooLarge("A document of " + textBytes
                    + " bytes does not fit: the item cap is " + maxItemBytes + " and the budget " + maxBytes + "."));
        }
        // Checked here, and purge removes what is already stored, so that a read has nothing to check.
        if (entry.purgeToken().equals(purgeTokens.of(key))) {
            makeRoom(key, bytes);
            bytesEverStored += bytes;
            slots.put(key, new Slot(entry, keepFor, (int) bytes, bytesEverStored));
        }
        return changed();
    }

    @Override
    public synchronized CompletableFuture<Void> remove(CacheKey key) {
        slots.invalidate(key);
        return changed();
    }

    @Override
    public CompletableFuture<String> purgeToken(CacheKey key) {
        return CompletableFuture.completedFuture(purgeTokens.of(key));
    }

    @Override
    public synchronized CompletableFuture<Void> purge(CacheKey key, Duration keepFor) {
        purgeTokens.replace(key);
        slots.asMap().keySet().removeIf(stored -> stored.url().equals(key.url()));
        return changed();
    }

    @Override
    public synchronized void close() {
        gauge.close();
        slots.invalidateAll();
        reportSize();
    }

    /**
     * Left to itself, a full Caffeine turns away a newcomer that is less popular than what it holds, and a reader who
     * is paging through that document would fetch it for every window. So we evict first, in Caffeine's order, and
     * leave the newest quarter of the budget for last.
     */
    private void makeRoom(CacheKey key, long bytes) {
        Slot replaced = slots.policy().getIfPresentQuietly(key);
        long limit = maxBytes - bytes + (replaced == null ? 0 : replaced.bytes());
        long stays = replaced == null ? 0 : replaced.position();
        evictDownTo(limit, slot -> slot.position() != stays && bytesEverStored - slot.position() >= maxBytes / 4);
        evictDownTo(limit, slot -> slot.position() != stays);
    }

    private void evictDownTo(long limit, Predicate<Slot> mayGo) {
        long excess = size() - limit;
        if (excess <= 0) {
            return;
        }
        List<CacheKey> victims = eviction.coldest(coldestFirst -> {
            List<CacheKey> keys = new ArrayList<>();
            Iterator<Policy.CacheEntry<CacheKey, Slot>> candidates = coldestFirst.iterator();
            for (long freed = 0; freed < excess && candidates.hasNext(); ) {
                Policy.CacheEntry<CacheKey, Slot> candidate = candidates.next();
                if (mayGo.test(candidate.getValue())) {
                    keys.add(candidate.getKey());
                    freed += candidate.weight();
                }
            }
            return keys;
        });
        slots.invalidateAll(victims);
    }

    private CompletableFuture<Void> changed() {
        reportSize();
        return CompletableFuture.completedFuture(null);
    }

    private long reportSize() {
        long size = size();
        if (size != bytesReported) {
            bytesReported = size;
            sizeListener.accept(size);
        }
        return size;
    }

    private long size() {
        slots.cleanUp();
        return eviction.weightedSize().orElseThrow();
    }

    /** Settings for a {@link MemoryBackend}. */
    public static final class Builder {
        private long maxBytes = 64 << 20;
        private long maxItemBytes;
        private Clock clock = Clock.systemUTC();
        private LongConsumer sizeListener = bytes -> {};
        private OpenTelemetry openTelemetry = OpenTelemetry.noop();

        private Builder() {}

        /** The budget for all entries: 64 MiB by default. Zero or less stores nothing. */
        public Builder maxBytes(long bytes) {
            maxBytes = bytes;
            return this;
        }

        /** The largest text that is stored. Zero or less, the default, means the budget. */
        public Builder maxItemBytes(long bytes) {
            maxItemBytes = bytes;
            return this;
        }

        public Builder clock(Clock value) {
            clock = value;
            return this;
        }

        /**
         * Is told the bytes held, in order, whenever a write or {@link MemoryBackend#bytes} finds them changed. Writes
         * wait for it, so it must be quick and must not throw.
         */
        public Builder sizeListener(LongConsumer listener) {
            sizeListener = listener;
            return this;
        }

        /** Where the gauge {@code omnifeed_cache_bytes} goes. */
        public Builder openTelemetry(OpenTelemetry value) {
            openTelemetry = value;
            return this;
        }

        public MemoryBackend build() {
            return new MemoryBackend(this);
        }
    }
}
