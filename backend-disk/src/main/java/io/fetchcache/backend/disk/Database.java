package io.fetchcache.backend.disk;

import static java.util.concurrent.CompletableFuture.failedFuture;

import io.fetchcache.cache.BackendException;
import io.fetchcache.cache.fleet.FleetStatus;
import io.fetchcache.cache.fleet.FleetStatus.State;
import io.fetchcache.support.DaemonThreads;
import io.fetchcache.support.Futures;
import io.fetchcache.support.Timer;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;

/**
 * Runs statements on the {@link DatabaseFile}, one at a time on a thread of its own, and deals with their failures:
 *
 * <ul>
 *   <li>A damaged file is replaced by an empty one.
 *   <li>If another process keeps the file locked, the store counts as away for a few seconds.
 *   <li>Anything else, such as a full disk or a read-only folder, ends this process's use of the file.
 * </ul>
 */
final class Database implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(DiskBackend.class);
    private static final Duration MAX_LOCK_WAIT = Duration.ofSeconds(2);
    private static final Duration LOCK_PAUSE = Duration.ofMillis(5);
    private static final Duration COOLDOWN = Duration.ofSeconds(5);

    /** Our statements are fixed, so a plain SQLITE_ERROR, such as a missing table, also means damage. */
    private static final Set<SQLiteErrorCode> DAMAGE =
            Set.of(SQLiteErrorCode.SQLITE_CORRUPT, SQLiteErrorCode.SQLITE_NOTADB, SQLiteErrorCode.SQLITE_ERROR);

    private static final Set<SQLiteErrorCode> LOCKED =
            Set.of(SQLiteErrorCode.SQLITE_BUSY, SQLiteErrorCode.SQLITE_PROTOCOL);

    /** Statements that may be run again from the start. */
    @FunctionalInterface
    interface Work<T> {
        T run(Connection connection) throws SQLException;
    }

    private final Path folder;
    private final Timer timer;
    private final Executor thread = DaemonThreads.atMost(1, "fetchcache-disk");

    /** Callers go on here, so that a slow one holds up no statement. */
    private final Executor replies = DaemonThreads.atMost(4, "fetchcache-disk-reply");

    private final List<Consumer<FleetStatus>> listeners = new ArrayList<>();
    private volatile FleetStatus status = FleetStatus.CONNECTED;

    // Only the statements' thread uses these.
    private @Nullable DatabaseFile file;
    private boolean closed;

    /** Starts opening the file, since loading SQLite takes a moment that the caller can use. */
    @SuppressWarnings("FutureReturnValueIgnored") // A failure shows in the status.
    Database(Path folder, Timer timer) {
        this.folder = folder;
        this.timer = timer;
        submit(connection -> true);
    }

    /** The future fails with {@link BackendException.Unavailable}. Cancelling it does not stop the work. */
    <T> CompletableFuture<T> submit(Work<T> work) {
        if (status.state() != State.CONNECTED) {
            return failedFuture(unavailable());
        }
        return CompletableFuture.supplyAsync(() -> run(work), thread)
                .whenCompleteAsync((value, failure) -> {}, replies)
                .copy();
    }

    FleetStatus status() {
        return status;
    }

    synchronized void watch(Consumer<FleetStatus> listener) {
        listeners.add(listener);
        listener.accept(status);
    }

    /** Waits briefly for the statements that were submitted. A process may also end without this. */
    @Override
    public void close() {
        CompletableFuture.runAsync(
                        () -> {
                            closed = true;
                            closeFile();
                        },
                        thread)
                .completeOnTimeout(null, MAX_LOCK_WAIT.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    private <T> T run(Work<T> work) {
        if (closed || status.state() != State.CONNECTED) {
            throw unavailable();
        }
        try {
            return runOrStartAfresh(work);
        } catch (SQLException | IOException | RuntimeException | LinkageError e) {
            String cause = "The disk cache in " + folder + " cannot be used: " + describe(e) + ".";
            if (isOneOf(LOCKED, e)) {
                change(new FleetStatus(State.AWAY, cause, "Resume or end the other process that is using it."));
                Futures.whenDone(timer.after(COOLDOWN), (due, never) -> change(FleetStatus.CONNECTED));
            } else {
                closeFile();
                change(new FleetStatus(
                        State.REFUSED, cause, "Make the folder writable, free some space, or choose another."));
            }
            throw unavailable();
        }
    }

    private <T> T runOrStartAfresh(Work<T> work) throws SQLException, IOException {
        DatabaseFile used = currentFile();
        try {
            return waitingForLocks(used, work);
        } catch (SQLException e) {
            if (!used.wasReplaced()) {
                if (!isOneOf(DAMAGE, e)) {
                    throw e;
                }
                used.discard();
                LOG.warn("The disk cache in {} was damaged, so it starts afresh.", folder);
            }
            closeFile();
            return waitingForLocks(currentFile(), work);
        }
    }

    /** SQLite waits for most locks itself, but not for the one that several processes want when they create the file. */
    private static <T> T waitingForLocks(DatabaseFile file, Work<T> work) throws SQLException {
        long deadline = System.nanoTime() + MAX_LOCK_WAIT.toNanos();
        while (true) {
            try {
                return work.run(file.connection());
            } catch (SQLException e) {
                if (!isOneOf(LOCKED, e) || System.nanoTime() - deadline > 0) {
                    throw e;
                }
                LockSupport.parkNanos(LOCK_PAUSE.toNanos());
            }
        }
    }

    private DatabaseFile currentFile() throws IOException {
        if (file == null || file.wasReplaced()) {
            closeFile();
            file = new DatabaseFile(folder);
        }
        return file;
    }

    private void closeFile() {
        if (file != null) {
            file.close();
            file = null;
        }
    }

    private synchronized void change(FleetStatus next) {
        status = next;
        listeners.forEach(listener -> listener.accept(next));
    }

    private BackendException unavailable() {
        return new BackendException.Unavailable(
                status.cause().isEmpty() ? "The disk cache is closed." : status.cause(), null);
    }

    /** The low byte of an extended result code is its primary code. */
    private static boolean isOneOf(Set<SQLiteErrorCode> codes, Throwable failure) {
        return failure instanceof SQLiteException sqlite
                && codes.contains(SQLiteErrorCode.getErrorCode(sqlite.getResultCode().code & 0xff));
    }

    /** Most exceptions about files have only a path for a message. */
    private static String describe(Throwable failure) {
        if (failure instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (failure instanceof FileSystemException about) {
            return Objects.requireNonNullElse(about.getReason(), "it is not a folder")
                    .toLowerCase(Locale.ROOT);
        }
        return failure instanceof SQLiteException sqlite ? sqlite.getResultCode().message : failure.toString();
    }
}
