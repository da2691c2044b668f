package io.fetchcache.domain;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The named places in a document's text: an HTML element's id, a PDF's {@code page=7}, a comment's id. Each name maps
 * to an offset in code points. Immutable.
 */
public final class Anchors {
    public static final Anchors NONE = new Anchors(new String[0], new int[0]);

    private static final int OVERHEAD_BYTES_PER_ANCHOR = 48;

    // Two arrays and not a map, because a manual has thousands of anchors and they stay in the cache with it.
    private final String[] names;
    private final int[] offsets;

    private Anchors(String[] names, int[] offsets) {
        this.names = names;
        this.offsets = offsets;
    }

    /** Anchors from names and their offsets in code points. They keep the map's order. */
    public static Anchors of(Map<String, Integer> offsets) {
        return new Anchors(
                offsets.keySet().toArray(String[]::new),
                offsets.values().stream().mapToInt(Integer::intValue).toArray());
    }

    /** Anchors from names and their indexes in {@code text}, counted in chars as a {@link StringBuilder} does. */
    public static Anchors ofCharIndexes(String text, Map<String, Integer> indexes) {
        Map<String, Integer> offsets = new LinkedHashMap<>();
        int index = 0;
        int offset = 0;
        for (Map.Entry<String, Integer> anchor :
                indexes.entrySet().stream().sorted(Map.Entry.comparingByValue()).toList()) {
            int next = Math.min(anchor.getValue(), text.length());
            offset += text.codePointCount(index, next);
            index = next;
            offsets.put(anchor.getKey(), offset);
        }
        return of(offsets);
    }

    /** Where {@code name} is, in code points. */
    public OptionalInt offsetOf(String name) {
        int at = Arrays.asList(names).indexOf(name);
        return at < 0 ? OptionalInt.empty() : OptionalInt.of(offsets[at]);
    }

    /** These anchors after {@code codePoints} have been put ahead of their text. */
    public Anchors shifted(int codePoints) {
        return new Anchors(
                names, Arrays.stream(offsets).map(offset -> offset + codePoints).toArray());
    }

    public void forEach(ObjIntConsumer<String> action) {
        for (int i = 0; i < names.length; i++) {
            action.accept(names[i], offsets[i]);
        }
    }

    public IntStream offsets() {
        return Arrays.stream(offsets);
    }

    public int size() {
        return names.length;
    }

    /** The heap bytes that these anchors take. */
    public long footprint() {
        return Arrays.stream(names)
                .mapToLong(name -> OVERHEAD_BYTES_PER_ANCHOR + name.length())
                .sum();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Anchors that
                && Arrays.equals(names, that.names)
                && Arrays.equals(offsets, that.offsets);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(offsets);
    }
}
