package io.fetchcache.domain;

import java.util.List;

/**
 * A named argument of a fetch. Those here apply to any engine. An engine declares its own with {@link #rendering}, and
 * lists them in its {@link Capabilities}: the cache key, the schemas and the command line then follow.
 *
 * @param <T> the type of its value
 */
public final class Option<T> {
    public static final Option<Format> FORMAT = rendering(
                    "format",
                    OptionType.oneOf(Format.class, List.of(Format.values())),
                    "Threads only: how to write the result. Naming it turns off the fallback to a plain page render.")
            .unlisted();
    public static final Option<Boolean> SCAN_FULL_PAGE = rendering(
            "scan_full_page",
            OptionType.flag(),
            "Scroll the page in a browser first, for content that loads late. Needs a configured renderer.");
    public static final Option<Boolean> RAW =
            rendering("raw", OptionType.flag(), "Convert the whole page instead of only its main content.");

    public static final Option<Boolean> NO_CACHE =
            serving("no_cache", OptionType.flag(), "Fetch anew even if a copy is cached, and cache the result.");
    public static final Option<Integer> MAX_AGE = serving(
                    "max_age", OptionType.atLeast(0), "The oldest cached copy to accept, in seconds.")
            .unlisted();
    public static final Option<String> VERSION = serving(
            "version",
            OptionType.text(),
            "When paging, the version that the previous part named, so that all parts come from the same text.");
    public static final Option<Boolean> NO_FALLBACK =
            serving("no_fallback", OptionType.flag(), "Fail rather than render the page when its own engine fails.");

    /** The options that every transport offers, whichever engines there are. */
    public static final List<Option<?>> COMMON = List.of(FORMAT, SCAN_FULL_PAGE, RAW, NO_CACHE, MAX_AGE, VERSION);

    private final String name;
    private final OptionType<T> type;
    private final String description;
    private final boolean keyed;
    private final boolean listed;

    private Option(String name, OptionType<T> type, String description, boolean keyed, boolean listed) {
        this.name = name;
        this.type = type;
        this.description = description;
        this.keyed = keyed;
        this.listed = listed;
    }

    /** An option that says what to render, and so is part of the cache key. */
    public static <T> Option<T> rendering(String name, OptionType<T> type, String description) {
        return new Option<>(name, type, description, true, true);
    }

    /** An option that says how to serve a document, and so is left out of the cache key. */
    public static <T> Option<T> serving(String name, OptionType<T> type, String description) {
        return new Option<>(name, type, description, false, true);
    }

    /** The same option, but left out of the tool schemas that models are shown. Every transport still accepts it. */
    public Option<T> unlisted() {
        return new Option<>(name, type, description, keyed, false);
    }

    /** Whether models are shown this option. */
    public boolean listed() {
        return listed;
    }

    public String name() {
        return name;
    }

    public OptionType<T> type() {
        return type;
    }

    /** One or two sentences for the model or person who chooses the value. */
    public String description() {
        return description;
    }

    /** Whether two requests that differ in this option need different documents. */
    public boolean keyed() {
        return keyed;
    }

    /**
     * Reads a value as callers really send it: {@code "500"}, {@code 500.0} and {@code "true"} mean what they say.
     *
     * @throws FetchException naming this option, if the value cannot be read
     */
    public T read(Object value) {
        String text = value.toString().strip();
        return type.read(text)
                .orElseThrow(() -> FetchException.invalidRequest("Argument '" + name + "' must be " + type.expectation()
                        + ", but got " + FetchException.quote(text) + "."));
    }

    @Override
    public String toString() {
        return name;
    }
}
