package io.fetchcache.cache.fleet;

import io.fetchcache.domain.CacheKey;
import java.time.Clock;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * When the shared store last confirmed each near copy. It holds no documents, and forgets a key soon after its trust
 * has run out. Any thread may call {@link #trustIn}; its owner guards the other methods with a lock.
 */
final class Confirmations {
    private static final long TRUSTED_MILLIS = 1000;
    /** Leaves time for a confirmation, or for its timeout, to end while the copy is still trusted. */
    private static final long REFRESH_AFTER_MILLIS = 500;

    private static final int MOST_KEYS = 10_000;

    enum Trust {
        FULL,
        /** Still trusted, and this one caller is to start the next confirmation. */
        RUNNING_OUT,
        NONE
    }

    private record Confirmation(long askedAt, AtomicBoolean refreshing) {}

    private final Map<CacheKey, Confirmation> byKey = new ConcurrentHashMap<>();
    private final Clock clock;
    private long sweptAt;

    Confirmations(Clock clock) {
        this.clock = clock;
    }

    Trust trustIn(CacheKey key) {
        Confirmation last = byKey.get(key);
        if (last == null) {
            return Trust.NONE;
        }
        long age = clock.millis() - last.askedAt();
        if (!isRecent(age)) {
            return Trust.NONE;
        }
        boolean due = age >= REFRESH_AFTER_MILLIS && !last.refreshing().get();
        return due && last.refreshing().compareAndSet(false, true) ? Trust.RUNNING_OUT : Trust.FULL;
    }

    /** Trust runs from when the question was sent, since the answer may have been true only then. */
    void confirm(CacheKey key, long askedAt) {
        long now = clock.millis();
        if (!isRecent(now - sweptAt)) {
            sweptAt = now;
            byKey.values().removeIf(old -> !isRecent(now - old.askedAt()));
        }
        if (byKey.size() < MOST_KEYS || byKey.containsKey(key)) {
            byKey.put(key, new Confirmation(askedAt, new AtomicBoolean()));
        }
    }

    void forget(CacheKey key) {
        byKey.remove(key);
    }

    /** A negative age means that the clock was set back, so the real one is unknown. */
    private static boolean isRecent(long ageMillis) {
        return ageMillis >= 0 && ageMillis < TRUSTED_MILLIS;
    }
}
