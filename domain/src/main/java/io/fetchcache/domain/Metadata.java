package io.fetchcache.domain;

import java.util.AbstractMap;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A document's metadata: an immutable map of strings in the order they were added.
 *
 * <p>Every hit derives a copy with its caller's fields, so the pairs sit in one flat array that is cheap to copy.
 */
public final class Metadata extends AbstractMap<String, String> {
    /** The URL as this caller gave it. */
    public static final String SOURCE = "source";
    /** The name of the engine that claimed the URL. */
    public static final String ENGINE = "engine";
    /** The origin's HTTP status. */
    public static final String STATUS_CODE = "status_code";
    /** {@code markdown}, {@code json} or {@code toon}. */
    public static final String CONTENT_TYPE = "content_type";
    /** The page's or thread's title. */
    public static final String TITLE = "title";
    /** A hash of the whole text. */
    public static final String VERSION = "version";
    /** {@code hit}, {@code miss}, {@code bypass}, {@code stale} or {@code revalidated}. */
    public static final String CACHE = "cache";

    /** {@code true} on a hit that waited for another caller's fetch. */
    public static final String SHARED = "shared";
    /** The last fetch or revalidation, in RFC 3339 and UTC. Present only if the document is in the cache. */
    public static final String CACHED_AT = "cached_at";
    /** A sentence for the reader that says the document is stale, partial or a fallback. */
    public static final String NOTICE = "notice";
    /** {@code true} when part of the document could not be read. */
    public static final String PARTIAL = "partial";
    /** The engine that failed, when another rendered the document in its place. */
    public static final String FALLBACK_FROM = "fallback_from";
    /** In a window, whether text follows it. */
    public static final String TRUNCATED = "truncated";
    /** In a window, the length of the whole text. */
    public static final String TOTAL_CHARS = "total_chars";
    /** In a window that text follows, where the next one starts. */
    public static final String NEXT_START_CHAR = "next_start_char";
    /** What an excerpt holds: {@code section}, {@code passages}, {@code outline} or {@code no_match}. */
    public static final String EXCERPT = "excerpt";

    public static final Metadata EMPTY = new Metadata(new String[0]);

    private final String[] pairs;

    private Metadata(String[] pairs) {
        this.pairs = pairs;
    }

    /** A copy of {@code fields}, in their order. */
    public static Metadata copyOf(Map<String, String> fields) {
        Metadata copy = EMPTY;
        for (Map.Entry<String, String> field : fields.entrySet()) {
            copy = copy.with(field.getKey(), field.getValue());
        }
        return copy;
    }

    /** A copy in which {@code name} has {@code value}. */
    public Metadata with(String name, String value) {
        int found = indexOf(name);
        int at = found < 0 ? pairs.length : found;
        String[] copy = Arrays.copyOf(pairs, Math.max(pairs.length, at + 2));
        copy[at] = name;
        copy[at + 1] = Objects.requireNonNull(value, name);
        return new Metadata(copy);
    }

    /** A copy without {@code name}. */
    public Metadata without(String name) {
        int at = indexOf(name);
        if (at < 0) {
            return this;
        }
        String[] copy = Arrays.copyOf(pairs, pairs.length - 2);
        System.arraycopy(pairs, at + 2, copy, at, copy.length - at);
        return new Metadata(copy);
    }

    @Override
    public @Nullable String get(@Nullable Object name) {
        int at = name == null ? -1 : indexOf(name);
        return at < 0 ? null : pairs[at + 1];
    }

    @Override
    public boolean containsKey(@Nullable Object name) {
        return get(name) != null;
    }

    @Override
    public int size() {
        return pairs.length / 2;
    }

    @Override
    public void forEach(BiConsumer<? super String, ? super String> action) {
        for (int i = 0; i < pairs.length; i += 2) {
            action.accept(pairs[i], pairs[i + 1]);
        }
    }

    @Override
    public Set<Map.Entry<String, String>> entrySet() {
        Set<Map.Entry<String, String>> entries = new LinkedHashSet<>();
        forEach((name, value) -> entries.add(Map.entry(name, value)));
        return Collections.unmodifiableSet(entries);
    }

    private int indexOf(Object name) {
        for (int i = 0; i < pairs.length; i += 2) {
            if (name.equals(pairs[i])) {
                return i;
            }
        }
        return -1;
    }
}
