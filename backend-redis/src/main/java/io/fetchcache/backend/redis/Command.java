package io.fetchcache.backend.redis;

import io.fetchcache.support.Checks;
import io.lettuce.core.SetArgs;
import io.lettuce.core.api.async.RedisStringAsyncCommands;
import java.time.Duration;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;

/**
 * All that we ever ask of Redis: GET, and SET with an expiry.
 *
 * @param bytes the most that it may carry either way, which earns it more time
 */
record Command<T>(
        RedisFault.Op op, long bytes, Function<RedisStringAsyncCommands<String, byte[]>, CompletionStage<T>> issue) {
    private static final byte[] NOTHING = new byte[0];

    /** Gives the value, which is empty if there is none. */
    static Command<byte[]> get(String key, long maxBytes) {
        return new Command<>(
                RedisFault.Op.GET,
                maxBytes,
                redis -> redis.get(key).thenApply(value -> value == null ? NOTHING : value));
    }

    static Command<Void> set(String key, byte[] value, Duration lifetime) {
        return new Command<>(
                RedisFault.Op.SET,
                value.length,
                redis -> redis.set(key, value, expiry(lifetime)).thenAccept(ok -> {}));
    }

    /** Gives whether the value was written. */
    static Command<Boolean> setIfAbsent(String key, byte[] value, Duration lifetime) {
        return new Command<>(
                RedisFault.Op.SET,
                value.length,
                redis -> redis.set(key, value, expiry(lifetime).nx()).thenApply(ok -> ok != null));
    }

    /** Redis rejects an expiry of zero, and one that overflows its clock. */
    private static SetArgs expiry(Duration lifetime) {
        return SetArgs.Builder.px(Math.max(1, Checks.clamped(lifetime).toMillis()));
    }
}
