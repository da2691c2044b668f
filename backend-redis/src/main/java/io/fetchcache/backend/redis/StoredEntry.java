package io.fetchcache.backend.redis;

import io.fetchcache.cache.Entry;
import java.time.Instant;

/**
 * An entry as Redis holds it.
 *
 * @param keepUntil when its writer expected Redis to drop it, since GET does not tell
 */
record StoredEntry(Entry entry, Instant keepUntil) {}
