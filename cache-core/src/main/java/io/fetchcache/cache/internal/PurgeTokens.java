package io.fetchcache.cache.internal;

import io.fetchcache.cache.Backend;
import io.fetchcache.domain.CacheKey;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReferenceArray;

/**
 * The purge tokens of one process, in fixed space. Thread-safe.
 *
 * <p>URLs share slots, and a slot never goes back to an earlier token, so no purge is ever forgotten. The price is
 * that a purge now and then changes an unrelated URL's token as well. Use the tokens to turn away fetches that were in
 * flight, not to hide what is already stored.
 */
public final class PurgeTokens {
    private static final int SLOTS = 8192;
    private static final String INITIAL = "initial:";

    private final AtomicReferenceArray<String> tokens = new AtomicReferenceArray<>(SLOTS);

    /** A token for a URL that has none and has not been purged. */
    public static String initial() {
        return INITIAL + UUID.randomUUID();
    }

    /** The purge that {@code token} stands for. An {@linkplain #initial initial} token stands for none. */
    public static String lastPurge(String token) {
        return token.startsWith(INITIAL) ? Backend.NEVER_PURGED : token;
    }

    /** The tokens that an entry may carry. One from before its URL had a token counts until the URL is purged. */
    public static List<String> accepted(String currentToken) {
        return List.of(currentToken, lastPurge(currentToken));
    }

    /** The current token of this key's URL. */
    public String of(CacheKey key) {
        return Objects.requireNonNullElse(tokens.get(slot(key)), Backend.NEVER_PURGED);
    }

    /** Gives this key's URL a token that it never had. */
    public void replace(CacheKey key) {
        tokens.set(slot(key), UUID.randomUUID().toString());
    }

    private static int slot(CacheKey key) {
        return Math.floorMod(key.url().hashCode(), SLOTS);
    }
}
