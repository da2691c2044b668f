package io.fetchcache.backend.redis;

import io.fetchcache.cache.Backend;
import io.fetchcache.cache.Entry;
import io.fetchcache.domain.CacheKey;
import io.fetchcache.domain.Document;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

final class Fixtures {
    static final Duration KEEP = Duration.ofMinutes(10);
    static final Duration COOLDOWN = Duration.ofSeconds(30);

    private Fixtures() {}

    /** With timeouts that a busy test machine does not trip. */
    static RedisBackendBuilder redis(String url) {
        return RedisBackend.builder(url).timeout(Duration.ofSeconds(5)).probeTimeout(Duration.ofSeconds(30));
    }

    static CacheKey newKey() {
        return new CacheKey("test", "https://pages.test/" + UUID.randomUUID(), "");
    }

    static Entry entry(String text, Instant cachedAt, String purgeToken) {
        return new Entry(Document.markdown(text), cachedAt, KEEP, purgeToken);
    }

    static void store(Backend backend, CacheKey key, String text) {
        store(backend, key, text, Instant.now());
    }

    static void store(Backend backend, CacheKey key, String text, Instant cachedAt) {
        backend.put(key, entry(text, cachedAt, backend.purgeToken(key).join()), KEEP)
                .join();
    }

    /** The text that was read, or the empty string for a miss. */
    static String text(CompletableFuture<Optional<Entry>> read) {
        return read.join().map(entry -> entry.document().text().toString()).orElse("");
    }

    /** Text that compresses to about {@code bytes}. */
    static String noise(int bytes) {
        byte[] noise = new byte[bytes];
        new Random(1).nextBytes(noise);
        return Base64.getEncoder().encodeToString(noise);
    }
}
