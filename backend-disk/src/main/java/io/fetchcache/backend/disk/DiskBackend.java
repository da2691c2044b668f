package io.fetchcache.backend.disk;

import io.fetchcache.cache.Backend;
import io.fetchcache.cache.BackendException;
import io.fetchcache.cache.Entry;
import io.fetchcache.cache.fleet.Failover;
import io.fetchcache.cache.fleet.FleetStatus;
import io.fetchcache.cache.fleet.SharedBackend;
import io.fetchcache.domain.CacheHints;
import io.fetchcache.domain.CacheHints.Restriction;
import io.fetchcache.domain.CacheKey;
import io.fetchcache.support.Checks;
import io.fetchcache.support.DaemonThreads;
import io.fetchcache.support.MemoryBudget;
import io.fetchcache.support.Timer;
import io.opentelemetry.api.OpenTelemetry;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * A backend in a SQLite file. The processes that use one folder share its entries, fetches, purges and host pacing.
 *
 * <pre>{@code
 * Failover backend = DiskBackend.builder(folder).buildWithFailover(MemoryBackend.builder().build());
 * }</pre>
 *
 * <p>Thread-safe. Only its owner can read the file, and a {@code no-store} or {@code private} page is never written to
 * it. A damaged file is replaced. If the file cannot be used, calls fail with {@link BackendException.Unavailable}.
 */
public final class DiskBackend extends SharedBackend {
    private final SqliteStore store;

    private DiskBackend(Builder settings, SqliteStore store) {
        super(new Setup(
                store,
                store,
                settings.itemCap(),
                settings.memory,
                settings.clock,
                settings.timer,
                settings.openTelemetry));
        this.store = store;
    }

    /** A cache in {@code folder}, which is created if it is missing. */
    public static Builder builder(Path folder) {
        return new Builder(folder);
    }

    /** Starts loading SQLite in the background, for a program that is about to build a backend and is in a hurry. */
    public static void preload() {
        DaemonThreads.named("fetchcache-sqlite").newThread(NativeLibrary::load).start();
    }

    @Override
    public String name() {
        return "disk";
    }

    /** The pages that are kept, newest first. */
    public CompletableFuture<List<StoredPage>> list() {
        return store.list();
    }

    /** The size of the file in bytes. */
    public CompletableFuture<Long> size() {
        return store.size();
    }

    /** Also erases the URL's entries from the file. */
    @Override
    public CompletableFuture<Void> purge(CacheKey key, Duration keepFor) {
        return super.purge(key, keepFor).thenCompose(purged -> store.erase(key.url()));
    }

    /**
     * Purges every page of a host, on any port and with or without {@code www.}, and gives the number of entries.
     *
     * @param host as a canonical URL spells it: in lower case and in ASCII
     */
    public CompletableFuture<Integer> purgeHost(String host) {
        return store.purge(Optional.of(host));
    }

    /** Purges every page, and gives the number of entries. */
    public CompletableFuture<Integer> purgeAll() {
        return store.purge(Optional.empty());
    }

    @Override
    public FleetStatus status() {
        return store.database().status();
    }

    @Override
    public void watch(Consumer<FleetStatus> listener) {
        store.database().watch(listener);
    }

    @Override
    protected boolean mayHold(Entry entry) {
        CacheHints hints = entry.document().hints();
        return !hints.noStore() && !hints.restrictions().contains(Restriction.PRIVATE);
    }

    @Override
    public void close() {
        super.close();
        store.database().close();
    }

    /** The settings of a {@link DiskBackend}. Building neither blocks nor fails, whatever state the folder is in. */
    public static final class Builder {
        private final Path folder;
        private long maxBytes = 512 << 20;
        private long maxItemBytes;
        private MemoryBudget memory = MemoryBudget.shared();
        private Clock clock = Clock.systemUTC();
        private Timer timer = Timer.SYSTEM;
        private OpenTelemetry openTelemetry = OpenTelemetry.noop();

        private Builder(Path folder) {
            this.folder = folder.toAbsolutePath();
        }

        /** The bound on the file: 512 MiB by default. The oldest entries make room for new ones. */
        public Builder maxBytes(long value) {
            maxBytes = Checks.atLeast(1, "maxBytes", value);
            return this;
        }

        /** The largest entry to store, as compressed. Zero or less, the default, means whatever fits the bound. */
        public Builder maxItemBytes(long value) {
            maxItemBytes = value;
            return this;
        }

        /** The heap that entries take while they are packed and unpacked. The default is {@link MemoryBudget#shared}. */
        public Builder memory(MemoryBudget value) {
            memory = value;
            return this;
        }

        public Builder clock(Clock value) {
            clock = value;
            return this;
        }

        public Builder timer(Timer value) {
            timer = value;
            return this;
        }

        public Builder openTelemetry(OpenTelemetry value) {
            openTelemetry = value;
            return this;
        }

        /** The file alone, to list or purge what it holds. As a cache it keeps no private page, and has no fallback. */
        public DiskBackend build() {
            return new DiskBackend(
                    this, new SqliteStore(new Database(folder, timer), maxBytes, clock, Optional.empty()));
        }

        /** The file with {@code nearCopy} in front of it and as its fallback: the backend that a cache should use. */
        public Failover buildWithFailover(Backend nearCopy) {
            return new Failover(build(), nearCopy, name -> {});
        }

        private long itemCap() {
            return maxItemBytes > 0 ? Math.min(maxItemBytes, maxBytes) : maxBytes;
        }
    }
}
