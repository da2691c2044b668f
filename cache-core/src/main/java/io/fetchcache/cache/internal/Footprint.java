package io.fetchcache.cache.internal;

import io.fetchcache.domain.CacheKey;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.Validators;
import org.jspecify.annotations.Nullable;

/** Estimates, on the high side, the heap bytes that keeping something keeps alive. */
public final class Footprint {
    private static final int OBJECT_BYTES = 48;

    private Footprint() {}

    /** The text, metadata, anchors and validators together. */
    public static long of(Document document) {
        long metadata = document.metadata().entrySet().stream()
                .mapToLong(field -> of(field.getKey()) + of(field.getValue()))
                .sum();
        long validators = document.hints().validators().map(Footprint::of).orElse(0L);
        return 3 * OBJECT_BYTES
                + document.text().footprint()
                + document.anchors().footprint()
                + metadata
                + validators;
    }

    public static long of(CacheKey key) {
        return OBJECT_BYTES + of(key.url()) + of(key.options());
    }

    public static long of(@Nullable String text) {
        return text == null ? 0 : OBJECT_BYTES + (long) Character.BYTES * text.length();
    }

    private static long of(Validators validators) {
        return OBJECT_BYTES + of(validators.url()) + of(validators.etag()) + of(validators.lastModified());
    }
}
