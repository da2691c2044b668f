package io.fetchcache.cache.fleet;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.fetchcache.cache.Backend;
import io.fetchcache.cache.BackendException;
import io.fetchcache.cache.Entry;
import io.fetchcache.cache.Leases;
import io.fetchcache.cache.fleet.EntryCodec.StoredEntry;
import io.fetchcache.cache.internal.PurgeTokens;
import io.fetchcache.domain.CacheKey;
import io.fetchcache.domain.HostGate;
import io.fetchcache.domain.Metadata;
import io.fetchcache.support.AsyncSemaphore;
import io.fetchcache.support.DaemonThreads;
import io.fetchcache.support.MemoryBudget;
import io.fetchcache.support.Permit;
import io.fetchcache.support.Timer;
import io.opentelemetry.api.OpenTelemetry;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * A backend on a {@link KeyValueStore} that several replicas use. A subclass supplies the store and says whether it
 * is well. Thread-safe.
 *
 * <p>Three keys stand for a document: its entry, a small fingerprint with which a {@link Failover} confirms its copy,
 * and its URL's purge token. An entry counts only while it carries the URL's current token. A purge replaces the
 * token, and if the store evicts the token, that hides the entries too, so a purged page never comes back.
 */
public abstract class SharedBackend implements Backend {
    /** What the keys of entries begin with. */
    public static final String ENTRY_PREFIX = "v1:";

    /** What the keys of purge tokens begin with. */
    public static final String PURGE_PREFIX = "purge:";

    /** The key that every purge writes its token to, which tells replicas that their copies may be out of date. */
    public static final String LAST_PURGE_KEY = PURGE_PREFIX + "last";

    /** Unpacking holds the JSON, the parser's characters, a string and the encoded text at once. */
    private static final int HEAP_BYTES_PER_JSON_BYTE = 6;

    /** The size that is allowed for each value in deciding how many to read at once. Nearly all are far smaller. */
    private static final int LARGE_VALUE_BYTES = 4 << 20;

    /**
     * A token's expiry costs its URL one early fetch, and renewing it could overwrite a purge. So it is kept this many
     * times as long as an entry.
     */
    private static final int TOKEN_LIFETIMES = 8;

    /** The least time to keep a copy. A stored entry can look expired if its writer's clock is slow. */
    private static final Duration MIN_KEEP = Duration.ofSeconds(1);

    private static final long CLOSING_MILLIS = 1000;

    /**
     * What a subclass decides.
     *
     * @param keys where entries, purge tokens and leases go
     * @param hostKeys where the spacing and holds of hosts go
     * @param maxItemBytes the largest value to store, as compressed; zero or less means no cap
     * @param memory the heap that entries take while they are packed and unpacked
     */
    public record Setup(
            KeyValueStore keys,
            KeyValueStore hostKeys,
            long maxItemBytes,
            MemoryBudget memory,
            Clock clock,
            Timer timer,
            OpenTelemetry openTelemetry) {}

    /**
     * What the store holds for a key.
     *
     * @param keepFor how much longer it will keep the entry, if there is one
     */
    record Snapshot(Read read, Duration keepFor) {}

    final Setup setup;
    private final KeyValueStore keys;
    private final long maxItemBytes;
    private final Clock clock;
    private final FleetLeases leases;
    private final FleetHostGate hostGate;

    private final Executor codec;

    /** A store sends values far faster than they unpack, and their size is not known until they are here. */
    private final AsyncSemaphore valuesInFlight;

    private final MemoryBudget memory;
    private final long maxJsonBytes;

    protected SharedBackend(Setup setup) {
        // Few threads, which also bounds the heap that unpacking takes.
        this(setup, DaemonThreads.atMost(2, "fetchcache-codec"));
    }

    SharedBackend(Setup setup, Executor codec) {
        this.setup = setup;
        this.codec = codec;
        keys = setup.keys();
        maxItemBytes = setup.maxItemBytes();
        clock = setup.clock();
        leases = new FleetLeases(keys, setup.timer());
        hostGate = new FleetHostGate(setup.hostKeys(), clock, setup.openTelemetry());
        memory = setup.memory();
        maxJsonBytes = Math.min(
                EntryCodec.MAX_JSON_BYTES, Math.max(16 << 20, memory.maxReservation() / HEAP_BYTES_PER_JSON_BYTE));
        valuesInFlight = new AsyncSemaphore(Math.max(2, memory.capacity() / 4 / LARGE_VALUE_BYTES));
    }

    /** Whether the store can be used now. It never blocks, and changes before the call that met the change fails. */
    public abstract FleetStatus status();

    /** Tells {@code listener} the status now, and then each change in order. The listener must not block. */
    public abstract void watch(Consumer<FleetStatus> listener);

    /**
     * Whether the store may hold the text of {@code entry}. If not, it gets only a fingerprint that says nothing of the
     * text, with which each {@link Failover} keeps its own copy in memory.
     */
    protected boolean mayHold(Entry entry) {
        return true;
    }

    /** The host budgets that the replicas share. */
    public final HostGate hostGate() {
        return hostGate;
    }

    @Override
    public final Leases leases() {
        return leases;
    }

    @Override
    public final CompletableFuture<Optional<Entry>> get(CacheKey key) {
        return read(key).thenApply(Read::entry);
    }

    @Override
    public final CompletableFuture<Read> read(CacheKey key) {
        return load(key).thenApply(Snapshot::read);
    }

    @Override
    public final CompletableFuture<Optional<Entry>> getLatest(CacheKey key) {
        return loadIfStored(key).thenApply(snapshot -> snapshot.read().entry());
    }

    /** Reads the token and the entry in one round trip. */
    final CompletableFuture<Snapshot> load(CacheKey key) {
        // The small read goes first, so that a frozen store is found out in the time that a small read gets.
        return purgeToken(key).thenCombine(readEntry(key), this::snapshot);
    }

    /** Reads the token only if there is an entry, which saves a command when none is expected. */
    final CompletableFuture<Snapshot> loadIfStored(CacheKey key) {
        return readEntry(key)
                .thenCompose(stored -> stored.isEmpty()
                        ? completedFuture(new Snapshot(new Read(Optional.empty(), Optional.empty()), Duration.ZERO))
                        : purgeToken(key).thenApply(token -> snapshot(token, stored)));
    }

    private CompletableFuture<Optional<StoredEntry>> readEntry(CacheKey key) {
        return valuesInFlight
                .run(() -> keys.getBytes(entryKey(key), maxValueBytes()).thenCompose(this::decode))
                .thenApply(stored -> stored.filter(
                        found -> found.keyHash().isEmpty() || found.keyHash().equals(key.hash())));
    }

    private CompletableFuture<Optional<StoredEntry>> decode(byte[] value) {
        long size = EntryCodec.unpackedSize(value);
        if (size == 0 || size > maxJsonBytes) {
            return completedFuture(Optional.empty());
        }
        return Permit.using(
                memory.reserve(size * HEAP_BYTES_PER_JSON_BYTE),
                reserved -> CompletableFuture.supplyAsync(() -> EntryCodec.read(value), codec));
    }

    private Snapshot snapshot(String token, Optional<StoredEntry> stored) {
        Optional<Entry> entry = stored.map(StoredEntry::entry)
                .filter(found -> PurgeTokens.accepted(token).contains(found.purgeToken()));
        Duration keepFor = stored.map(found -> Duration.between(clock.instant(), found.keepUntil()))
                .filter(left -> left.compareTo(MIN_KEEP) > 0)
                .orElse(MIN_KEEP);
        return new Snapshot(new Read(entry, Optional.of(token)), keepFor);
    }

    /** The URL's purge token, if the store still has the entry that {@code copy} was made of. It takes two small reads. */
    final CompletableFuture<Optional<String>> confirm(CacheKey key, Entry copy) {
        return purgeToken(key)
                .thenCombine(
                        keys.get(fingerprintKey(key)),
                        (token, stored) -> PurgeTokens.accepted(token).stream()
                                        .anyMatch(
                                                each -> fingerprint(copy, each).equals(stored))
                                ? Optional.of(token)
                                : Optional.empty());
    }

    @Override
    public final CompletableFuture<Void> put(CacheKey key, Entry entry, Duration keepFor) {
        if (keepFor.isNegative() || keepFor.isZero()) {
            return remove(key);
        }
        if (status().state() == FleetStatus.State.AWAY || status().state() == FleetStatus.State.REFUSED) {
            return failedFuture(new BackendException.Unavailable(status().cause(), null));
        }
        KeyValueStore page = keys.about(key.url());
        String fingerprint = fingerprint(entry, entry.purgeToken());
        if (!mayHold(entry)) {
            return CompletableFuture.allOf(
                    keys.clear(entryKey(key)), page.put(fingerprintKey(key), fingerprint, keepFor));
        }
        // Pages can arrive faster than they compress.
        int bytes = entry.document().text().size();
        if (!memory.tryHold(bytes)) {
            return failedFuture(new BackendException.Unavailable("Too many documents are waiting to be stored.", null));
        }
        StoredEntry stored = new StoredEntry(key.hash(), entry, clock.instant().plus(keepFor));
        // The fingerprint goes last, so that a replica that sees it change finds the new entry.
        return CompletableFuture.supplyAsync(() -> encode(stored), codec)
                .thenCompose(value -> CompletableFuture.allOf(
                        page.putBytes(entryKey(key), value, keepFor),
                        page.put(fingerprintKey(key), fingerprint, keepFor)))
                .whenComplete((nothing, failure) -> memory.release(bytes))
                .copy();
    }

    private byte[] encode(StoredEntry stored) {
        int textBytes = stored.entry().document().text().size();
        if (textBytes > maxJsonBytes) {
            throw tooLarge(textBytes, "unpacked", maxJsonBytes);
        }
        byte[] value = EntryCodec.write(stored);
        if (EntryCodec.unpackedSize(value) > maxJsonBytes) {
            throw tooLarge(EntryCodec.unpackedSize(value), "unpacked", maxJsonBytes);
        }
        if (maxItemBytes > 0 && value.length > maxItemBytes) {
            throw tooLarge(value.length, "compressed", maxItemBytes);
        }
        return value;
    }

    @Override
    public final CompletableFuture<Void> remove(CacheKey key) {
        return CompletableFuture.allOf(keys.clear(entryKey(key)), keys.clear(fingerprintKey(key)));
    }

    @Override
    public final CompletableFuture<String> purgeToken(CacheKey key) {
        return keys.get(purgeKey(key));
    }

    @Override
    public final CompletableFuture<String> createPurgeToken(CacheKey key, Duration keepFor) {
        String token = PurgeTokens.initial();
        return keys.about(key.url())
                .putIfAbsent(purgeKey(key), token, keepFor.multipliedBy(TOKEN_LIFETIMES))
                .thenCompose(created -> created ? completedFuture(token) : purgeToken(key));
    }

    @Override
    public CompletableFuture<Void> purge(CacheKey key, Duration keepFor) {
        String token = UUID.randomUUID().toString();
        // The URL's token goes first, so that whoever has seen the last purge change finds it.
        return keys.about(key.url())
                .put(purgeKey(key), token, keepFor.multipliedBy(TOKEN_LIFETIMES))
                .thenCompose(nothing -> CompletableFuture.allOf(remove(key), keys.put(LAST_PURGE_KEY, token, keepFor)));
    }

    /** A token that changes with every purge of any URL, or the empty string if there has been none lately. */
    final CompletableFuture<String> lastPurge() {
        return keys.get(LAST_PURGE_KEY);
    }

    /** Gives up this replica's leases, which blocks for a second at most. A subclass then closes its store. */
    @Override
    public void close() {
        leases.releaseAll()
                .completeOnTimeout(null, CLOSING_MILLIS, TimeUnit.MILLISECONDS)
                .join();
        hostGate.close();
    }

    private long maxValueBytes() {
        return maxItemBytes > 0 ? Math.min(maxItemBytes, 32 << 20) : 32 << 20;
    }

    /** Tells one entry of a key from another, in a few bytes. */
    private String fingerprint(Entry entry, String purgeToken) {
        if (!mayHold(entry)) {
            return "in memory " + purgeToken;
        }
        String version = entry.document().metadata().get(Metadata.VERSION);
        return String.join(
                " ",
                entry.cachedAt().toString(),
                entry.lifetime().toString(),
                version == null ? entry.document().text().version() : version,
                purgeToken);
    }

    private static String entryKey(CacheKey key) {
        return ENTRY_PREFIX + key.hash();
    }

    private static String fingerprintKey(CacheKey key) {
        return "stamp:" + key.hash();
    }

    private static String purgeKey(CacheKey key) {
        return PURGE_PREFIX + key.urlHash();
    }

    private static BackendException tooLarge(long bytes, String form, long limit) {
        return new BackendException.TooLarge(
                "The entry takes " + bytes + " bytes " + form + ", and the limit is " + limit + ".");
    }
}
