package io.fetchcache.domain;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The options of one fetch: any of the {@link Option}s, and an embedder's own named strings. Immutable.
 *
 * <pre>{@code
 * EngineOptions.NONE.with(Option.RAW, true).withExtra("tenant", "blue")
 * }</pre>
 */
public final class EngineOptions {
    public static final EngineOptions NONE = new EngineOptions(Map.of(), Map.of());

    private final Map<Option<?>, Object> values;
    private final Map<String, String> extras;
    private final String keyText;

    private EngineOptions(Map<Option<?>, Object> values, Map<String, String> extras) {
        this.values = Map.copyOf(values);
        this.extras = Map.copyOf(extras);
        this.keyText = keyText(values, extras);
    }

    /**
     * A copy with {@code option} set.
     *
     * @throws FetchException if the option does not take that value
     */
    public <T> EngineOptions with(Option<T> option, T value) {
        Map<Option<?>, Object> copy = new HashMap<>(values);
        copy.put(option, option.read(value));
        return new EngineOptions(copy, extras);
    }

    /** A copy in which {@code option} is not set. */
    public EngineOptions without(Option<?> option) {
        if (!values.containsKey(option)) {
            return this;
        }
        Map<Option<?>, Object> copy = new HashMap<>(values);
        copy.remove(option);
        return new EngineOptions(copy, extras);
    }

    /** A copy with an option of your own, for your own dispatcher or engine. It is part of the cache key. */
    public EngineOptions withExtra(String name, String value) {
        Map<String, String> copy = new HashMap<>(extras);
        copy.put(name, value);
        return new EngineOptions(values, copy);
    }

    /** A copy that takes from {@code defaults} whatever is not set here. */
    public EngineOptions withDefaults(EngineOptions defaults) {
        if (values.isEmpty() && extras.isEmpty()) {
            return defaults;
        }
        Map<Option<?>, Object> mergedValues = new HashMap<>(defaults.values);
        mergedValues.putAll(values);
        Map<String, String> mergedExtras = new HashMap<>(defaults.extras);
        mergedExtras.putAll(extras);
        return new EngineOptions(mergedValues, mergedExtras);
    }

    /** A copy without the extras and the keyed options that are not in {@code used}. Serving options stay. */
    public EngineOptions retaining(Set<Option<?>> used) {
        if (keyText.isEmpty()) {
            return this;
        }
        Map<Option<?>, Object> copy = new HashMap<>(values);
        copy.keySet().removeIf(option -> option.keyed() && !used.contains(option));
        return new EngineOptions(copy, Map.of());
    }

    /** Only the options that {@code defaults} has a value for, with that value where none is given. Serving options stay. */
    public EngineOptions resolvedAgainst(EngineOptions defaults) {
        return retaining(defaults.values.keySet()).withDefaults(defaults);
    }

    public <T> Optional<T> get(Option<T> option) {
        return Optional.ofNullable(values.get(option)).map(option.type().javaType()::cast);
    }

    /** Whether {@code flag} is set to true. */
    public boolean isOn(Option<Boolean> flag) {
        return values.get(flag) instanceof Boolean on && on;
    }

    public Map<String, String> extras() {
        return extras;
    }

    /** The keyed options and the extras, as text that differs whenever they do. */
    String keyText() {
        return keyText;
    }

    // Only what is set appears, so declaring a new option leaves the keys of stored entries as they were.
    private static String keyText(Map<Option<?>, Object> values, Map<String, String> extras) {
        Map<String, String> sorted = new TreeMap<>();
        values.forEach((option, value) -> {
            if (option.keyed()) {
                sorted.put(option.name(), value.toString());
            }
        });
        extras.forEach((name, value) -> sorted.put("+" + name, value));
        StringBuilder text = new StringBuilder();
        sorted.forEach((name, value) -> text.append(CacheKey.delimited(name)).append(CacheKey.delimited(value)));
        return text.toString();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof EngineOptions that && values.equals(that.values) && extras.equals(that.extras);
    }

    @Override
    public int hashCode() {
        return keyText.hashCode();
    }

    @Override
    public String toString() {
        return extras.isEmpty() ? values.toString() : values + " " + extras;
    }
}
