package io.fetchcache.backend.disk;

import java.time.Instant;

/**
 * One entry of the disk cache. A URL that was fetched with different options has several.
 *
 * @param bytes its size once compressed
 */
public record StoredPage(String url, Instant storedAt, long bytes) {}
