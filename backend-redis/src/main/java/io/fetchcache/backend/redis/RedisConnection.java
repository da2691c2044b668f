package io.fetchcache.backend.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.fetchcache.backend.redis.RedisFault.Kind;
import io.fetchcache.backend.redis.RedisFault.Op;
import io.fetchcache.cache.BackendException;
import io.fetchcache.support.DaemonThreads;
import io.fetchcache.support.Futures;
import io.fetchcache.support.Timer;
import io.lettuce.core.RedisCommandExecutionException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a session with Redis. At a transient failure it drops the session, fails every call at once, and after the
 * cooldown connects and probes again in the background. So only the calls that meet an outage pay a timeout, and a new
 * master is found however the old one went.
 */
final class RedisConnection implements AutoCloseable {
    private static final Duration PROBE_LIFETIME = Duration.ofSeconds(10);
    private static final byte[] PROBE_VALUE = "ok".getBytes(UTF_8);

    private final RedisSettings settings;
    private final RedisHealth health;
    private final Supplier<ConnectionFactory> newFactory;
    private final Executor connecting = DaemonThreads.atMost(1, "redis-connect");
    /** Callers go on here. On the event loop, one who is slow would hold up every reply, and look like a stall. */
    private final Executor replies = DaemonThreads.atMost(8, "redis-reply");

    /** Pending during the first attempt, and failed while there is no session. */
    private volatile CompletableFuture<Session> usable = new CompletableFuture<>();

    private @Nullable ConnectionFactory connections;
    private @Nullable Session current;
    private @Nullable CompletableFuture<Void> cooldown;
    private volatile CompletableFuture<Void> disconnected = completedFuture(null);
    private boolean closed;

    RedisConnection(RedisSettings settings, RedisHealth health, Supplier<ConnectionFactory> newFactory) {
        this.settings = settings;
        this.health = health;
        this.newFactory = newFactory;
    }

    /** Begins the first attempt, and returns at once. */
    void open() {
        connecting.execute(() -> new Attempt(true).run());
    }

    /**
     * Sends a command for a key under {@code prefix}. A transient failure is recorded here. A refusal is only passed
     * on, in the {@link Denied} that the future fails with, because what follows depends on whose keys they were.
     */
    <T> CompletableFuture<T> send(Command<T> command, String prefix) {
        return usable.thenCompose(session -> session.send(command, settings.timeout())
                .handleAsync(
                        (reply, failure) -> {
                            if (failure != null) {
                                throw failed(
                                        session,
                                        Diagnosis.of(command.op(), command.op().name(), failure),
                                        prefix);
                            }
                            return reply;
                        },
                        replies));
    }

    private RuntimeException failed(Session session, Diagnosis diagnosis, String prefix) {
        if (diagnosis.fault().kind() == Kind.NOPERM) {
            return new Denied(diagnosis);
        }
        synchronized (this) {
            // The commands that go down with a session are one failure, not one each.
            if (session.equals(current)) {
                giveUp(diagnosis);
            }
        }
        return health.exception(diagnosis, prefix);
    }

    private synchronized void giveUp(Diagnosis diagnosis) {
        if (closed) {
            return;
        }
        health.failed(diagnosis);
        dropSession(health.exception(diagnosis, settings.prefix()));
        if (diagnosis.fault().kind() == Kind.TRANSIENT) {
            cooldown = settings.timer().after(settings.cooldown());
            Futures.whenDone(cooldown, (over, cancelled) -> connecting.execute(() -> new Attempt(false).run()));
        }
    }

    private void dropSession(BackendException reason) {
        replaceUsable(failedFuture(reason));
        if (current != null) {
            disconnected = current.close();
            current = null;
        }
    }

    private void replaceUsable(CompletableFuture<Session> next) {
        CompletableFuture<Session> awaited = usable;
        usable = next;
        if (!awaited.isDone()) {
            replies.execute(() -> Futures.forward(next, awaited));
        }
    }

    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        dropSession(new BackendException.Unavailable("The Redis backend is closed.", null));
        if (cooldown != null) {
            cooldown.cancel(false);
        }
        // After any attempt that is running.
        connecting.execute(this::shutDownClient);
    }

    private void shutDownClient() {
        if (connections != null) {
            Runnable shutDown = connections.shutDown();
            // Sooner, the client would close the connection a second time, and log a warning.
            Futures.whenDone(disconnected, (nothing, failure) -> shutDown.run());
        }
    }

    /** Redis refused a command of an open session. */
    static final class Denied extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private final transient Diagnosis diagnosis;

        Denied(Diagnosis diagnosis) {
            super(null, null, false, false);
            this.diagnosis = diagnosis;
        }

        Diagnosis diagnosis() {
            return diagnosis;
        }
    }

    /** One try at connecting and probing. It blocks the one thread that {@link #connections} belongs to. */
    private final class Attempt {
        private final boolean first;
        private String step = "connecting";

        Attempt(boolean first) {
            this.first = first;
        }

        void run() {
            synchronized (RedisConnection.this) {
                if (closed) {
                    return;
                }
            }
            Session session;
            try {
                session = connect();
            } catch (RuntimeException | LinkageError e) {
                giveUp(diagnose(e));
                return;
            }
            try {
                probe(session);
            } catch (RuntimeException e) {
                Diagnosis diagnosis = diagnose(e);
                if (diagnosis.fault().kind() != Kind.NOPERM) {
                    disconnected = session.close();
                    giveUp(diagnosis);
                    return;
                }
                // The session is kept for the host budgets, whose keys may be allowed.
                health.failed(diagnosis);
            }
            use(session);
        }

        private Session connect() {
            if (connections == null) {
                connections = newFactory.get();
            }
            if (first) {
                limitWaitOfEarlyCalls();
            }
            ConnectionFactory.Connection connection = connections.connect().get();
            // Lettuce's own deadline is the last resort, for a Redis that answers but falls ever further behind.
            connection.handle().setTimeout(settings.connectTimeout().plus(settings.timeout()));
            return new Session(connection);
        }

        /** Early calls wait, or a short-lived process would never share anything. But not for a frozen Redis. */
        private void limitWaitOfEarlyCalls() {
            CompletableFuture<Session> awaited = usable;
            Futures.whenDone(
                    Timer.SYSTEM.after(settings.probeTimeout()),
                    (due, cancelled) ->
                            replies.execute(() -> awaited.completeExceptionally(new BackendException.Unavailable(
                                    settings.deployment().name() + " has not answered yet.", null))));
        }

        private void probe(Session session) {
            if (health.refusal().isPresent()) {
                return;
            }
            long unixNanos = ChronoUnit.NANOS.between(Instant.EPOCH, Instant.now());
            String key = settings.prefix() + ":probe:" + unixNanos;
            step = "SET";
            session.send(Command.set(key, PROBE_VALUE, PROBE_LIFETIME), settings.probeTimeout())
                    .join();
            step = "GET";
            byte[] read =
                    session.send(Command.get(key, 0), settings.probeTimeout()).join();
            if (!Arrays.equals(read, PROBE_VALUE)) {
                throw new RedisCommandExecutionException("a value that was just set was not read back");
            }
        }

        private void use(Session session) {
            synchronized (RedisConnection.this) {
                if (closed) {
                    disconnected = session.close();
                    return;
                }
                current = session;
                replaceUsable(completedFuture(session));
                health.connected();
            }
        }

        private Diagnosis diagnose(Throwable failure) {
            return first
                    ? Diagnosis.atStartUp(step, failure, settings.deployment().topology())
                    : Diagnosis.of(Op.PROBE, step, failure);
        }
    }
}
