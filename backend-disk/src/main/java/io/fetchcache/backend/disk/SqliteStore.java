package io.fetchcache.backend.disk;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fetchcache.cache.fleet.KeyValueStore;
import io.fetchcache.cache.fleet.SharedBackend;
import io.fetchcache.domain.CacheKey;
import io.fetchcache.support.Checks;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A {@link KeyValueStore} in one SQLite table, bounded in bytes. Thread-safe.
 *
 * @param url the page that the values written through this store belong to, if they belong to one
 */
record SqliteStore(Database database, long maxBytes, Clock clock, Optional<String> url) implements KeyValueStore {
    /**
     * Whether a row is in force at the time given as parameter 1. A row from well in the future was written before the
     * clock was set back, and could otherwise hold a lease or a host for hours.
     */
    private static final String LIVE = "(expires_at > ?1 AND written_at < ?1 + 5000)";

    /** A row that is replaced gets a new rowid, so rowids give the order of writing. */
    private static final String INSERT =
            "INSERT OR REPLACE INTO items (written_at, expires_at, key, value, host, url) SELECT ?1, ?2, ?3, ?4, ?5, ?6";

    private static final String INSERT_IF_ABSENT =
            INSERT + " WHERE NOT EXISTS (SELECT 1 FROM items WHERE key = ?3 AND " + LIVE + ")";

    /** SQLite grows by whole pages, in the table and in each index. */
    private static final int ROW_OVERHEAD_BYTES = 4 * 4096;

    private static final Duration LAST_PURGE_LIFETIME = Duration.ofDays(1);

    @Override
    public KeyValueStore about(String page) {
        return new SqliteStore(database, maxBytes, clock, Optional.of(page));
    }

    @Override
    public CompletableFuture<byte[]> getBytes(String key, long expectedBytes) {
        return database.submit(connection -> query(
                        connection,
                        row -> row.getBytes(1),
                        "SELECT value FROM items WHERE key = ?2 AND " + LIVE,
                        clock.millis(),
                        key)
                .stream()
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(new byte[0]));
    }

    @Override
    public CompletableFuture<Void> putBytes(String key, byte[] value, Duration lifetime) {
        return write(connection -> insert(connection, INSERT, key, value, lifetime));
    }

    @Override
    public CompletableFuture<Boolean> putIfAbsent(String key, String value, Duration lifetime) {
        return database.submit(
                connection -> insert(connection, INSERT_IF_ABSENT, key, value.getBytes(UTF_8), lifetime) > 0);
    }

    @Override
    public CompletableFuture<Void> clear(String key) {
        return write(connection -> update(connection, "DELETE FROM items WHERE key = ?", key));
    }

    /** The pages that are kept, newest first. */
    CompletableFuture<List<StoredPage>> list() {
        return database.submit(connection -> query(
                connection,
                row -> new StoredPage(row.getString(1), Instant.ofEpochMilli(row.getLong(2)), row.getLong(3)),
                "SELECT url, written_at, length(value) FROM items WHERE url IS NOT NULL AND " + LIVE
                        + " ORDER BY written_at DESC",
                clock.millis()));
    }

    CompletableFuture<Long> size() {
        return database.submit(SqliteStore::fileBytes);
    }

    /** Erases the entries of a URL that has been purged. */
    CompletableFuture<Void> erase(String page) {
        return write(connection -> {
            update(connection, "DELETE FROM items WHERE url = ?", page);
            return emptyJournal(connection);
        });
    }

    /** Purges the pages of one host, or else all pages, and gives the number of entries that went. */
    CompletableFuture<Integer> purge(Optional<String> host) {
        String ofHost = " host = coalesce(?1, host)";
        String isToken = " key LIKE '" + SharedBackend.PURGE_PREFIX + "%'";
        String label = host.map(SqliteStore::hostLabel).orElse(null);
        byte[] token = UUID.randomUUID().toString().getBytes(UTF_8);
        return database.submit(connection -> {
            // The new tokens come first. They hide the entries at once, and turn away the fetches in flight.
            update(connection, "UPDATE items SET value = ?2 WHERE" + isToken + " AND" + ofHost, label, token);
            insert(connection, INSERT, SharedBackend.LAST_PURGE_KEY, token, LAST_PURGE_LIFETIME);
            dropExpired(connection);
            int entries = update(connection, "DELETE FROM items WHERE url IS NOT NULL AND" + ofHost, label);
            update(connection, "DELETE FROM items WHERE NOT" + isToken + " AND" + ofHost, label);
            emptyJournal(connection);
            return entries;
        });
    }

    /** Drops what has expired, and then the oldest rows of pages. The new entry is useless without its own purge token. */
    private void makeRoom(Connection connection, int bytes) throws SQLException {
        dropExpired(connection);
        String ownToken = SharedBackend.PURGE_PREFIX + new CacheKey("", url.orElse(""), "").urlHash();
        String oldest = "SELECT rowid FROM items WHERE host IS NOT NULL AND key != ? ORDER BY rowid LIMIT 1";
        int dropped = 1;
        while (dropped > 0 && fileBytes(connection) + bytes + ROW_OVERHEAD_BYTES > maxBytes) {
            dropped = update(connection, "DELETE FROM items WHERE rowid = (" + oldest + ")", ownToken);
        }
    }

    private void dropExpired(Connection connection) throws SQLException {
        update(connection, "DELETE FROM items WHERE expires_at <= ?", clock.millis());
    }

    /** Only an entry's row has the URL, so nothing on disk names a page that is not kept there. */
    private int insert(Connection connection, String sql, String key, byte[] value, Duration lifetime)
            throws SQLException {
        // Every fetch of a new URL writes a purge token, also one that fails or whose page may not be stored.
        if (key.startsWith(SharedBackend.ENTRY_PREFIX)
                || (key.startsWith(SharedBackend.PURGE_PREFIX) && url.isPresent())) {
            makeRoom(connection, value.length);
        }
        long now = clock.millis();
        return update(
                connection,
                sql,
                now,
                now + Checks.clamped(lifetime).toMillis(),
                key,
                value,
                url.map(page -> hostLabel(hostOf(page))).orElse(null),
                url.filter(page -> key.startsWith(SharedBackend.ENTRY_PREFIX)).orElse(null));
    }

    /** The host of a cache key's URL, which is absolute, has a path and holds no credentials. */
    private static String hostOf(String page) {
        int start = page.indexOf("://") + "://".length();
        return page.substring(start).split("/", 2)[0].replaceFirst(":\\d+$", "");
    }

    /** A hash, since purge tokens outlast their pages. A host counts as the same with and without {@code www.}. */
    private static String hostLabel(String host) {
        return UUID.nameUUIDFromBytes(host.replaceFirst("^www\\.", "").getBytes(UTF_8))
                .toString();
    }

    /** Deleted text stays in the write-ahead journal until that is emptied. */
    private static List<Long> emptyJournal(Connection connection) throws SQLException {
        return query(connection, row -> row.getLong(1), "PRAGMA wal_checkpoint(TRUNCATE)");
    }

    private static long fileBytes(Connection connection) throws SQLException {
        return query(
                        connection,
                        row -> row.getLong(1),
                        "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
                .get(0);
    }

    private CompletableFuture<Void> write(Database.Work<?> work) {
        return database.submit(work).thenAccept(result -> {});
    }

    private interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    private static <T> List<T> query(Connection connection, RowReader<T> reader, String sql, @Nullable Object... values)
            throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql);
                ResultSet rows = bind(statement, values).executeQuery()) {
            List<T> results = new ArrayList<>();
            while (rows.next()) {
                results.add(reader.read(rows));
            }
            return results;
        }
    }

    private static int update(Connection connection, String sql, @Nullable Object... values) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            return bind(statement, values).executeUpdate();
        }
    }

    private static PreparedStatement bind(PreparedStatement statement, @Nullable Object... values) throws SQLException {
        for (int i = 0; i < values.length; i++) {
            statement.setObject(i + 1, values[i]);
        }
        return statement;
    }
}
