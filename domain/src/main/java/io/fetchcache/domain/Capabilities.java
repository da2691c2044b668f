package io.fetchcache.domain;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What an {@link Engine} or a {@link Dispatcher} offers to callers. Transports build their schemas, descriptions and
 * argument readers from it, so they need no edit when an engine is added.
 *
 * @param sources what it reads, each as a phrase for a tool's description, such as "Reddit threads"
 * @param options the arguments that it takes besides {@link Option#COMMON}
 */
public record Capabilities(List<String> sources, List<Option<?>> options) {
    public static final Capabilities NONE = new Capabilities(List.of(), List.of());

    /**
     * Several engines may share one {@link Option}, which is then listed once.
     *
     * @throws IllegalArgumentException if two different options have one name
     */
    public Capabilities {
        Map<String, Option<?>> byName = new LinkedHashMap<>();
        for (Option<?> option : options) {
            Option<?> earlier = byName.put(option.name(), option);
            if (earlier != null && !earlier.equals(option)) {
                throw new IllegalArgumentException("two options are named " + option.name());
            }
        }
        sources = List.copyOf(sources);
        options = List.copyOf(byName.values());
    }

    /** These capabilities together with {@code other}. */
    public Capabilities and(Capabilities other) {
        return new Capabilities(concat(sources, other.sources), concat(options, other.options));
    }

    /** A sentence for a model on what can be read. */
    public String describe() {
        String special = sources.isEmpty() ? "" : " Also reads " + String.join(", ", sources) + ".";
        return "Read a URL as Markdown: a web page's main content, or a document such as a PDF." + special;
    }

    private static <T> List<T> concat(List<T> first, List<T> second) {
        List<T> both = new ArrayList<>(first);
        both.addAll(second);
        return both;
    }
}
