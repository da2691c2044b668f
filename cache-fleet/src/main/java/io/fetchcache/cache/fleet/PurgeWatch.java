package io.fetchcache.cache.fleet;

import io.fetchcache.cache.fleet.FleetStatus.State;
import io.fetchcache.support.Futures;
import io.fetchcache.support.Timer;
import java.time.Clock;
import java.time.Duration;

/**
 * Keeps a purged page from coming back in an outage. Thread-safe. Without it:
 *
 * <ol>
 *   <li>This replica has a copy of a page that nobody has asked it for lately.
 *   <li>Another replica purges the page. This one would find out at the next request, by asking the store.
 *   <li>The store goes away, the request comes, and the copy is served.
 * </ol>
 *
 * <p>So while this replica holds any copy, it looks once a second whether anything at all has been purged. If so, the
 * copies that the store has not confirmed since are doubted. Those in use get one more second to be confirmed, or an
 * outage just after any purge would send the most-read pages to their origins.
 */
final class PurgeWatch implements AutoCloseable {
    private static final Duration INTERVAL = Duration.ofSeconds(1);

    private final SharedBackend shared;
    private final Clock clock;
    private final Timer timer;
    private boolean watching;
    private boolean closed;
    private long watchUntil;
    private String lastPurge = "";
    private long lastLookAt;
    private long noticedAt = Long.MIN_VALUE;
    private volatile long doubtedBefore = Long.MIN_VALUE;

    PurgeWatch(SharedBackend shared, Clock clock, Timer timer) {
        this.shared = shared;
        this.clock = clock;
        this.timer = timer;
    }

    /** Says that a copy will be held for this long. */
    synchronized void watchFor(Duration keepFor) {
        watchUntil = Math.max(watchUntil, clock.millis() + keepFor.toMillis());
        if (!watching) {
            watching = true;
            lastLookAt = clock.millis();
            Futures.whenDone(timer.after(INTERVAL), (due, never) -> look());
        }
    }

    /** Whether a copy that was last known to be right at that moment may have been purged since. */
    boolean doubts(long confirmedAtMillis) {
        return confirmedAtMillis < doubtedBefore;
    }

    private void look() {
        State state = shared.status().state();
        synchronized (this) {
            watching = !closed && state != State.REFUSED && clock.millis() < watchUntil;
            if (!watching) {
                return;
            }
        }
        if (state == State.CONNECTED) {
            Futures.whenDone(shared.lastPurge(), (token, failure) -> {
                if (failure == null) {
                    notice(token);
                }
            });
        }
        Futures.whenDone(timer.after(INTERVAL), (due, never) -> look());
    }

    private synchronized void notice(String token) {
        long now = clock.millis();
        doubtedBefore = noticedAt;
        // An empty token has only expired.
        if (!token.isEmpty() && !token.equals(lastPurge)) {
            lastPurge = token;
            noticedAt = now;
            doubtedBefore = Math.max(lastLookAt, now - 2 * INTERVAL.toMillis());
        }
        lastLookAt = now;
    }

    @Override
    public synchronized void close() {
        closed = true;
    }
}
