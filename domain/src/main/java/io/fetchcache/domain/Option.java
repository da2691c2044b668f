package io.fetchcache.domain;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A named argument of a fetch. This table is the one place that declares them: the cache key, the argument reader,
 * the MCP schema and the command line all follow it.
 *
 * @param <T> the type of its value
 */
public final class Option<T> {
    public static final Option<Format> FORMAT = rendering(
            "format",
            OptionType.oneOf(Format.class, List.of(Format.values())),
            "Threads only: how to write the result. Naming it turns off the fallback to a plain page render.");
    public static final Option<Integer> EXPAND = rendering(
            "expand",
            OptionType.wholeNumber(0, 40),
            "Reddit only: extra requests to spend on collapsed comments, up to 100 comments each. Default 3.");
    public static final Option<Integer> LIMIT = rendering(
            "limit", OptionType.atLeast(1), "Reddit only: comments to ask for in the first request. Default 500.");
    public static final Option<Integer> DEPTH = rendering(
            "depth", OptionType.atLeast(1), "Reddit only: reply depth to ask for in the first request. Default 20.");
    public static final Option<String> SORT = rendering(
            "sort",
            OptionType.oneOf(
                    String.class, List.of("confidence", "top", "new", "controversial", "old", "random", "qa", "live")),
            "Reddit only: comment order. Default top.");
    public static final Option<Integer> MAX_TOP_LEVEL = rendering(
            "max_top_level",
            OptionType.atLeast(0),
            "Threads only: keep the first N top-level comments with their replies. 0 keeps all.");
    public static final Option<Integer> MAX_PER_SUBTREE = rendering(
            "max_per_subtree",
            OptionType.atLeast(0),
            "Threads only: keep at most N comments under each top-level comment, itself included. 0 keeps all.");
    public static final Option<Integer> MAX_COMMENTS = rendering(
            "max_comments",
            OptionType.atLeast(0),
            "Threads only: keep at most N comments, shallowest first. 0 means all on Reddit, 500 on Hacker News.");
    public static final Option<Boolean> SCAN_FULL_PAGE = rendering(
            "scan_full_page",
            OptionType.flag(),
            "Scroll the page in a browser first, for content that loads late. Needs a configured renderer.");
    public static final Option<Boolean> RAW =
            rendering("raw", OptionType.flag(), "Convert the whole page instead of only its main content.");
    public static final Option<Boolean> KEEP_DEPTH =
            rendering("keep_depth", OptionType.flag(), "Add each comment's depth to json and toon.");
    public static final Option<Boolean> KEEP_CREATED =
            rendering("keep_created", OptionType.flag(), "Keep each comment's time in json and toon.");

    public static final Option<Boolean> NO_CACHE =
            serving("no_cache", OptionType.flag(), "Fetch anew even if a copy is cached, and cache the result.");
    public static final Option<Integer> MAX_AGE =
            serving("max_age", OptionType.atLeast(0), "The oldest cached copy to accept, in seconds.");
    public static final Option<String> VERSION = serving(
            "version",
            OptionType.text(),
            "When paging, the version that the previous part named, so that all parts come from the same text.");
    public static final Option<Boolean> NO_FALLBACK =
            serving("no_fallback", OptionType.flag(), "Fail rather than render the page when its own engine fails.");

    /** The options that every transport offers to its callers. */
    public static final List<Option<?>> OFFERED = List.of(
            FORMAT,
            EXPAND,
            LIMIT,
            DEPTH,
            SORT,
            MAX_TOP_LEVEL,
            MAX_PER_SUBTREE,
            MAX_COMMENTS,
            SCAN_FULL_PAGE,
            RAW,
            NO_CACHE,
            MAX_AGE,
            VERSION);

    private final String name;
    private final OptionType<T> type;
    private final String description;
    private final boolean keyed;

    private Option(String name, OptionType<T> type, String description, boolean keyed) {
        this.name = name;
        this.type = type;
        this.description = description;
        this.keyed = keyed;
    }

    /** An option that says what to render, and so is part of the cache key. */
    public static <T> Option<T> rendering(String name, OptionType<T> type, String description) {
        return new Option<>(name, type, description, true);
    }

    /** An option that says how to serve a document, and so is left out of the cache key. */
    public static <T> Option<T> serving(String name, OptionType<T> type, String description) {
        return new Option<>(name, type, description, false);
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

    /** Its JSON Schema, in only those keywords that every model's API accepts. */
    public Map<String, Object> jsonSchema() {
        Map<String, Object> schema = new LinkedHashMap<>();
        schema.put("type", type.jsonType());
        schema.put("description", description);
        if (!type.choices().isEmpty()) {
            schema.put("enum", type.choices());
        }
        return schema;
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
