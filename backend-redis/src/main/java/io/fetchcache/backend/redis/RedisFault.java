package io.fetchcache.backend.redis;

import java.util.Locale;

/**
 * One failure of Redis, as {@code omnifeed_cache_backend_errors_total} counts it.
 *
 * @param detail what Redis or the network said. It holds no secret
 */
public record RedisFault(Op op, Kind kind, String detail) {

    /** What was being done. Connecting is part of the probe. */
    public enum Op {
        GET,
        SET,
        PROBE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public enum Kind {
        /** Our login, keys or commands are refused. The cache gives Redis up. */
        NOPERM,
        /** It may pass. Redis is tried again after the cooldown. */
        TRANSIENT,
        /** The start-up probe found a server that cannot hold a cache. The cache gives Redis up. */
        OTHER;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
