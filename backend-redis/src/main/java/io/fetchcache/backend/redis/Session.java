package io.fetchcache.backend.redis;

import io.fetchcache.support.Futures;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** One open connection, whose commands time out. Its futures may complete on Netty's event loop. */
final class Session {
    /** The slowest link on which a large value does not count as a stall. */
    private static final long SLOWEST_BYTES_PER_SECOND = 4 << 20;

    private final ConnectionFactory.Connection connection;
    private final Watchdog watchdog;

    Session(ConnectionFactory.Connection connection) {
        this.connection = connection;
        this.watchdog = new Watchdog(new EventLoopTimer(connection.handle().getResources()));
    }

    /** Under a lock, so that the watchdog sees commands in the order that Redis does. */
    synchronized <T> CompletableFuture<T> send(Command<T> command, Duration timeout) {
        CompletableFuture<T> reply = Futures.attempt(
                () -> command.issue().apply(connection.commands()).toCompletableFuture());
        watchdog.watch(reply, timeout.plusMillis(command.bytes() * 1000 / SLOWEST_BYTES_PER_SECOND));
        return reply;
    }

    /** Fails the commands that await a reply. It does not block, even if the server is frozen. */
    CompletableFuture<Void> close() {
        return connection.handle().closeAsync();
    }
}
