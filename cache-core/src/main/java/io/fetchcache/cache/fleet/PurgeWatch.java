package io.fetchcache.cache.fleet;

import io.fetchcache.cache.Entry;
import io.fetchcache.cache.fleet.FleetStatus.State;
import io.fetchcache.domain.CacheKey;
import io.fetchcache.support.Futures;
import io.fetchcache.support.Timer;
import java.time.Clock;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;

/**
 * Keeps a purged page from coming back in an outage. A replica learns of a URL's purge only by asking about that URL,
 * so its cold copy would be served as soon as the store could not be asked.
 *
 * <p>This looks once a second whether anything at all has been purged. If so, the copies from before are doubted until
 * the store confirms them. Hot ones are spared until the next look, by when they have been confirmed again; otherwise
 * an outage just after any purge would send the most-read pages to their origins.
 */
final class PurgeWatch implements AutoCloseable {
    private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(1);
    private static final int MOST_VOUCHED = 10_000;

    private final SharedBackend shared;
    private final Clock clock;
    private final Timer timer;
    private final Set<CacheKey> vouched = new HashSet<>();
    private Set<CacheKey> hot = new HashSet<>();
    private Set<CacheKey> spared = Set.of();
    private String lastPurge = "";
    private volatile long noticedAt = Long.MIN_VALUE;
    private volatile boolean closed;

    PurgeWatch(SharedBackend shared, Clock clock, Timer timer) {
        this.shared = shared;
        this.clock = clock;
        this.timer = timer;
    }

    /** Looks from now on, until it is closed or the store refuses us for good. */
    void start() {
        Futures.whenDone(timer.after(BETWEEN_LOOKS), (nothing, never) -> {
            State state = shared.status().state();
            if (closed || state == State.REFUSED) {
                return;
            }
            if (state == State.CONNECTED) {
                Futures.whenDone(shared.lastPurge(), (token, failure) -> {
                    if (failure == null) {
                        notice(token);
                    }
                });
            }
            start();
        });
    }

    /** Records that the store confirmed the copy under {@code key}, when asked at {@code millis}. */
    synchronized void confirmed(CacheKey key, long millis) {
        if (hot.size() < MOST_VOUCHED) {
            hot.add(key);
        }
        vouchFor(key, millis);
    }

    /** Records that the copy under {@code key} was right at {@code millis}. */
    synchronized void vouchFor(CacheKey key, long millis) {
        if (!lastPurge.isEmpty() && millis >= noticedAt && vouched.size() < MOST_VOUCHED) {
            vouched.add(key);
        }
    }

    /** Whether {@code copy} may have been purged without this replica's knowledge. */
    boolean doubts(CacheKey key, Entry copy) {
        return copy.cachedAt().toEpochMilli() <= noticedAt && !isVouchedFor(key);
    }

    private synchronized boolean isVouchedFor(CacheKey key) {
        return vouched.contains(key) || spared.contains(key);
    }

    private synchronized void notice(String token) {
        // An empty token has only expired.
        boolean purged = !token.isEmpty() && !token.equals(lastPurge);
        spared = purged ? hot : Set.of();
        hot = new HashSet<>();
        if (purged) {
            lastPurge = token;
            vouched.clear();
            noticedAt = clock.millis();
        }
    }

    @Override
    public void close() {
        closed = true;
    }
}
