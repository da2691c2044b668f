package io.fetchcache.excerpt;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.fetchcache.domain.Text;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the layouts and search indexes of recently read texts, within a limit in bytes. They are found by the identity
 * of the text and do not keep it alive, so none can outlive its document or be used for another version. Thread-safe.
 */
final class Indexes {
    private final Cache<Text, Layout> layouts;
    private final Cache<Text, SearchIndex> searchIndexes;

    Indexes(long maxBytes) {
        layouts = cache(maxBytes / 3, Layout::footprint);
        searchIndexes = cache(maxBytes - maxBytes / 3, SearchIndex::footprint);
    }

    private static <T> Cache<Text, T> cache(long maxBytes, ToLongFunction<T> footprint) {
        return Caffeine.newBuilder()
                .weakKeys()
                .executor(Runnable::run)
                .maximumWeight(maxBytes)
                .<Text, T>weigher((text, value) -> (int) Math.min(Integer.MAX_VALUE, footprint.applyAsLong(value)))
                .build();
    }

    @Nullable
    Layout layoutIfBuilt(Text text) {
        return layouts.getIfPresent(text);
    }

    boolean hasSearchIndex(Text text) {
        return searchIndexes.getIfPresent(text) != null;
    }

    /** Blocks while the layout is built. Callers who ask at the same time share one. */
    Layout layout(Text text) {
        return layouts.get(text, Layout::new);
    }

    SearchIndex searchIndex(Text text, Layout layout) {
        return searchIndexes.get(text, same -> new SearchIndex(text, layout));
    }
}
