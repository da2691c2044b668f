package io.fetchcache.backend.redis;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.cache.BackendException;
import io.fetchcache.cache.Entry;
import io.fetchcache.cache.Leases;
import io.fetchcache.cache.fleet.FleetHostGate;
import io.fetchcache.cache.fleet.FleetLeases;
import io.fetchcache.cache.fleet.FleetStatus;
import io.fetchcache.cache.fleet.SharedBackend;
import io.fetchcache.cache.fleet.SharedReads;
import io.fetchcache.domain.CacheKey;
import io.fetchcache.domain.HostGate;
import io.fetchcache.domain.Metadata;
import io.fetchcache.domain.Text;
import io.fetchcache.support.Futures;
import io.lettuce.core.RedisClient;
import io.lettuce.core.cluster.RedisClusterClient;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * A backend on Redis or Valkey. It sends only GET and SET, and every key that it writes expires.
 *
 * <pre>{@code
 * Failover backend = RedisBackend.builder("redis://cache:6379").buildWithFailover(memory);
 * }</pre>
 *
 * <p>Thread-safe. It connects and probes in the background. A call fails with {@link BackendException.Unavailable}
 * when Redis does, and so does every call after it, at once, until a probe after the cooldown succeeds. Once Redis has
 * refused its login, keys or commands, every call fails with {@link BackendException.PermissionDenied}.
 */
public final class RedisBackend implements SharedBackend {
    /** A copy of an entry that its writer's clock puts in the past is still worth the time until it is confirmed. */
    private static final Duration SHORTEST_KEEP = Duration.ofSeconds(1);

    private static final String LAST_PURGE_KEY = "purge:last";
    private static final long CLOSING_MILLIS = 1000;
    /** Room for the metadata, when the text's size stands for that of the whole JSON. */
    private static final int ENVELOPE_BYTES = 64 << 10;

    private final Settings settings;
    private final Health health;
    private final Link link;
    private final Keyspace keys;
    private final Keyspace hostKeys;
    private final FleetLeases leases;
    private final FleetHostGate hostGate;
    private final SharedReads<Optional<Entry>> reads = new SharedReads<>();
    /** Few threads, which also bounds the heap that unpacking takes. */
    private final Executor codec = Threads.pool("redis-codec", 2);
    /** Redis sends values far faster than they unpack, and their size is not known until they are here. */
    private final Turns valuesInFlight;

    private final WritesInFlight writesInFlight =
            new WritesInFlight(Runtime.getRuntime().maxMemory() / 16);

    RedisBackend(Settings settings, Supplier<Dialer> dialer) {
        this.settings = settings;
        long fitInHeap = Runtime.getRuntime().maxMemory() / 8 / mostValueBytes();
        valuesInFlight = new Turns((int) Math.max(2, Math.min(1024, fitInHeap)), codec);
        health = new Health(settings);
        link = new Link(settings, health, dialer);
        keys = Keyspace.ofCache(link, health, settings);
        hostKeys = Keyspace.ofHosts(link, health, settings);
        leases = new FleetLeases(keys, settings.timer());
        hostGate = new FleetHostGate(hostKeys, settings.clock(), settings.openTelemetry());
        link.open();
    }

    /**
     * A backend with a client of its own.
     *
     * @param url {@code redis://}, {@code redis-sentinel://} or {@code redis-cluster://}, or their {@code rediss} forms
     * @throws IllegalArgumentException if it is not such a URL. The message says why, and holds none of the URL
     */
    public static RedisBackendBuilder builder(String url) {
        RedisUrl parsed = RedisUrl.parse(url);
        return new RedisBackendBuilder(Target.of(parsed), connectTimeout -> OwnClient.dialer(parsed, connectTimeout));
    }

    /** Opens a connection of its own to the client's default URI. The client stays the caller's to shut down. */
    public static RedisBackendBuilder builder(RedisClient client) {
        return new RedisBackendBuilder(
                new Target("Redis", Topology.STANDALONE, false), connectTimeout -> Dialer.of(client, () -> {}));
    }

    /** Opens a connection of its own. The client stays the caller's to shut down. */
    public static RedisBackendBuilder builder(RedisClusterClient client) {
        return new RedisBackendBuilder(
                new Target("Redis", Topology.CLUSTER, false), connectTimeout -> Dialer.of(client, () -> {}));
    }

    @Override
    public String name() {
        return "redis";
    }

    /** Concurrent calls for one key share one GET and one decoding. */
    @Override
    public CompletableFuture<Optional<Entry>> get(CacheKey key) {
        return reads.join(key, (same, isCurrent) -> getLatest(key));
    }

    @Override
    public CompletableFuture<Optional<Entry>> getLatest(CacheKey key) {
        return read(key).thenApply(Reading::entry);
    }

    @Override
    public CompletableFuture<Reading> read(CacheKey key) {
        return valuesInFlight.run(() -> readNow(key));
    }

    private CompletableFuture<Reading> readNow(CacheKey key) {
        // The small read goes first, so that a frozen Redis is found out in the time that a small read gets.
        CompletableFuture<String> token = purgeToken(key);
        CompletableFuture<byte[]> value = keys.getBytes(entryKey(key), mostValueBytes());
        return token.thenCompose(current -> value.thenCompose(this::decode)
                .thenApply(stored -> stored.filter(
                                found -> found.entry().purgeToken().equals(current))
                        .map(found -> new Reading(Optional.of(found.entry()), remainingKeep(found)))
                        .orElseGet(() -> new Reading(Optional.empty(), Duration.ZERO))));
    }

    private CompletableFuture<Optional<StoredEntry>> decode(byte[] value) {
        return value.length == 0
                ? completedFuture(Optional.empty())
                : CompletableFuture.supplyAsync(() -> EntryReader.read(value), codec);
    }

    private Duration remainingKeep(StoredEntry stored) {
        Duration remaining = Duration.between(settings.clock().instant(), stored.keepUntil());
        return remaining.compareTo(SHORTEST_KEEP) < 0 ? SHORTEST_KEEP : remaining;
    }

    @Override
    public CompletableFuture<Boolean> holds(CacheKey key, Entry copy) {
        return purgeToken(key).thenCombine(keys.get(stampKey(key)), (token, stamp) -> stamp.equals(stamp(copy, token)));
    }

    /** An entry from before a purge is dropped, since it would only hide the one that may have replaced it. */
    @Override
    public CompletableFuture<Void> put(CacheKey key, Entry entry, Duration keepFor) {
        if (keepFor.isNegative() || keepFor.isZero()) {
            return remove(key);
        }
        StoredEntry stored = new StoredEntry(entry, settings.clock().instant().plus(keepFor));
        return written(
                key, writesInFlight.run(entry.document().text().size(), () -> putUnlessPurged(key, stored, keepFor)));
    }

    private CompletableFuture<Void> putUnlessPurged(CacheKey key, StoredEntry stored, Duration keepFor) {
        return Futures.then(
                purgeToken(key),
                token -> token.equals(stored.entry().purgeToken())
                        ? CompletableFuture.supplyAsync(() -> encode(stored), codec)
                                .thenCompose(value -> store(key, value, stamp(stored.entry(), token), keepFor))
                        : completedFuture(null));
    }

    private byte[] encode(StoredEntry stored) {
        int textBytes = stored.entry().document().text().size();
        if (textBytes > EntryReader.MOST_JSON_BYTES - ENVELOPE_BYTES) {
            throw tooLarge(textBytes, "unpacked", EntryReader.MOST_JSON_BYTES);
        }
        byte[] value = EntryWriter.write(stored);
        if (settings.maxItemBytes() > 0 && value.length > settings.maxItemBytes()) {
            throw tooLarge(value.length, "compressed", settings.maxItemBytes());
        }
        return value;
    }

    /** The stamp goes last, so that a replica that sees it change finds the new value. */
    private CompletableFuture<Void> store(CacheKey key, byte[] value, String stamp, Duration keepFor) {
        return CompletableFuture.allOf(
                keys.putBytes(entryKey(key), value, keepFor), keys.put(stampKey(key), stamp, keepFor));
    }

    @Override
    public CompletableFuture<Void> remove(CacheKey key) {
        return written(key, CompletableFuture.allOf(keys.clear(entryKey(key)), keys.clear(stampKey(key))));
    }

    private CompletableFuture<Void> written(CacheKey key, CompletableFuture<Void> write) {
        return write.whenComplete((nothing, failure) -> reads.outdate(key));
    }

    @Override
    public CompletableFuture<String> purgeToken(CacheKey key) {
        return keys.get(purgeKey(key));
    }

    @Override
    public CompletableFuture<Void> purge(CacheKey key, Duration keepFor) {
        String token = UUID.randomUUID().toString();
        // In this order, so that whoever has seen the second finds the first.
        return keys.put(purgeKey(key), token, keepFor)
                .whenComplete((nothing, failure) -> reads.outdateUrl(key))
                .thenCompose(nothing -> keys.put(LAST_PURGE_KEY, token, keepFor));
    }

    @Override
    public CompletableFuture<String> lastPurge() {
        return keys.get(LAST_PURGE_KEY);
    }

    @Override
    public Leases leases() {
        return leases;
    }

    @Override
    public HostGate hostGate() {
        return hostGate;
    }

    @Override
    public FleetStatus status() {
        return health.status();
    }

    @Override
    public void watch(Consumer<FleetStatus> listener) {
        health.watch(listener);
    }

    /** Gives up this replica's leases, which blocks for a second at most, and disconnects. */
    @Override
    public void close() {
        leases.abandonAll()
                .completeOnTimeout(null, CLOSING_MILLIS, TimeUnit.MILLISECONDS)
                .join();
        hostGate.close();
        link.close();
    }

    /** Writes and reads a key under the host budgets' prefix. */
    CompletableFuture<String> probeHostKeys() {
        return Futures.then(hostKeys.put("probe", "ok", Duration.ofSeconds(10)), nothing -> hostKeys.get("probe"));
    }

    private long mostValueBytes() {
        long cap = settings.maxItemBytes();
        return cap > 0 ? Math.min(cap, 32 << 20) : 32 << 20;
    }

    /** Tells one entry of a key from another, in a few bytes. */
    private static String stamp(Entry entry, String purgeToken) {
        Text text = entry.document().text();
        String version = entry.document().metadata().get(Metadata.VERSION);
        return String.join(
                " ",
                entry.cachedAt().toString(),
                entry.lifetime().toString(),
                version == null ? text.version() : version,
                purgeToken);
    }

    private static String entryKey(CacheKey key) {
        return "v1:" + key.hash();
    }

    private static String stampKey(CacheKey key) {
        return "stamp:" + key.hash();
    }

    private static String purgeKey(CacheKey key) {
        return "purge:" + key.urlHash();
    }

    private static BackendException tooLarge(long bytes, String form, long limit) {
        return new BackendException.TooLarge(
                "The entry takes " + bytes + " bytes " + form + ", and the limit is " + limit + ".");
    }
}
