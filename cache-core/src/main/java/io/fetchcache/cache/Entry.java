package io.fetchcache.cache;

import io.fetchcache.domain.Document;
import java.time.Duration;
import java.time.Instant;

/**
 * A stored document.
 *
 * @param cachedAt its last fetch or revalidation
 * @param lifetime how long after {@code cachedAt} it is fresh
 * @param purgeToken its URL's {@linkplain Backend#purgeToken purge token}, as read before the fetch began
 */
public record Entry(Document document, Instant cachedAt, Duration lifetime, String purgeToken) {}
