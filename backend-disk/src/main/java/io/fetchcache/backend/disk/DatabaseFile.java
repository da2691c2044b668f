package io.fetchcache.backend.disk;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.sqlite.JDBC;

/** The open SQLite file. Its name holds the format's version, so that releases with different formats can run side by side. */
final class DatabaseFile implements AutoCloseable {
    static final String NAME = "cache-v1.db";

    /** In this order, since the first works only on a file that has no tables yet. */
    private static final List<String> FORMAT = List.of(
            "PRAGMA auto_vacuum = FULL",
            // Readers do not wait for a writer, and a process that is killed loses only its unfinished write.
            "PRAGMA journal_mode = WAL",
            """
            CREATE TABLE IF NOT EXISTS items (
              key TEXT PRIMARY KEY,
              host TEXT,
              url TEXT,
              written_at INTEGER NOT NULL,
              expires_at INTEGER NOT NULL,
              value BLOB NOT NULL)""",
            "CREATE INDEX IF NOT EXISTS items_by_expiry ON items (expires_at)",
            "PRAGMA user_version = 1");

    private static final List<String> CONNECTION_SETTINGS = List.of(
            "PRAGMA busy_timeout = 100",
            "PRAGMA synchronous = NORMAL",
            "PRAGMA secure_delete = ON",
            "PRAGMA journal_size_limit = 4194304");

    private final Path path;
    private final Optional<Object> identity;
    private @Nullable Connection connection;

    /** Creates the folder and the file if they are missing, for their owner alone. SQLite copies that to its journal. */
    DatabaseFile(Path folder) throws IOException {
        path = folder.resolve(NAME);
        Files.createDirectories(folder, ownerOnly(folder, "rwx------"));
        try {
            Files.createFile(path, ownerOnly(folder, "rw-------"));
        } catch (FileAlreadyExistsException madeEarlier) {
            if (isPosix(folder)) {
                // This fails for another user's file, whose contents we should not trust.
                Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rw-------"));
            }
        }
        identity = identityOf(path);
    }

    Connection connection() throws SQLException {
        if (connection == null) {
            NativeLibrary.load();
            Connection opened = JDBC.createConnection("jdbc:sqlite:" + path.toUri(), new Properties());
            try (Statement statement = opened.createStatement()) {
                execute(statement, CONNECTION_SETTINGS);
                if (isNew(statement)) {
                    execute(statement, FORMAT);
                }
            } catch (SQLException e) {
                opened.close();
                throw e;
            }
            connection = opened;
        }
        return connection;
    }

    /** Whether the user or another process has deleted the file, so that what we have open is shared with nobody. */
    boolean wasReplaced() throws IOException {
        return !identity.equals(identityOf(path));
    }

    /** Closes and deletes the file, unless another process has already replaced it. */
    void discard() throws IOException {
        close();
        if (!wasReplaced()) {
            for (String suffix : List.of("-wal", "-shm", "")) {
                Files.deleteIfExists(path.resolveSibling(NAME + suffix));
            }
        }
    }

    @Override
    public void close() {
        try {
            if (connection != null) {
                connection.close();
            }
        } catch (SQLException e) {
            LoggerFactory.getLogger(DiskBackend.class).debug("Closing the disk cache failed.", e);
        }
        connection = null;
    }

    private static boolean isNew(Statement statement) throws SQLException {
        try (ResultSet version = statement.executeQuery("PRAGMA user_version")) {
            return version.getInt(1) == 0;
        }
    }

    private static void execute(Statement statement, List<String> steps) throws SQLException {
        for (String step : steps) {
            statement.execute(step);
        }
    }

    /** Empty if there is no such file. Windows gives files no key, but does not let an open one be deleted. */
    private static Optional<Object> identityOf(Path path) throws IOException {
        try {
            return Optional.of(Objects.requireNonNullElse(
                    Files.readAttributes(path, BasicFileAttributes.class).fileKey(), path));
        } catch (NoSuchFileException gone) {
            return Optional.empty();
        }
    }

    private static FileAttribute<?>[] ownerOnly(Path folder, String permissions) {
        return isPosix(folder)
                ? new FileAttribute<?>[] {
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions))
                }
                : new FileAttribute<?>[0];
    }

    private static boolean isPosix(Path folder) {
        return folder.getFileSystem().supportedFileAttributeViews().contains("posix");
    }
}
