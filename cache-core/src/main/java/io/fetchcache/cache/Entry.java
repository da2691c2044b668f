package io.fetchcache.cache;

import io.fetchcache.domain.Document;
import java.time.Duration;
import java.time.Instant;

/**
 * A stored document.
 *
 * @param cachedAt when its last fetch or revalidation ended
 * @param lifetime how long after {@code cachedAt} it is fresh
 * @param purgeToken its URL's {@linkplain Backend#purgeToken purge token}, as read before the fetch began
 * @param startedAt when that fetch began. Of two fetches that overlap, the one that began later is kept
 */
public record Entry(Document document, Instant cachedAt, Duration lifetime, String purgeToken, Instant startedAt) {
    public Entry(Document document, Instant cachedAt, Duration lifetime, String purgeToken) {
        this(document, cachedAt, lifetime, purgeToken, cachedAt);
    }

    public Entry withPurgeToken(String token) {
        return new Entry(document, cachedAt, lifetime, token, startedAt);
    }
}
