package io.fetchcache.engine.threads;

import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.Format;
import io.fetchcache.domain.Option;
import io.fetchcache.domain.OptionType;
import java.util.List;
import java.util.Set;

/** The arguments that the engines of this module share. */
public final class ThreadOptions {
    public static final Option<Integer> MAX_TOP_LEVEL = Option.rendering(
                    "max_top_level",
                    OptionType.atLeast(0),
                    "Threads only: keep the first N top-level comments with their replies. 0 keeps all.")
            .unlisted();
    public static final Option<Integer> MAX_PER_SUBTREE = Option.rendering(
                    "max_per_subtree",
                    OptionType.atLeast(0),
                    "Threads only: keep at most N comments under each top-level comment, itself included. 0 keeps all.")
            .unlisted();
    public static final Option<Integer> MAX_COMMENTS = Option.rendering(
            "max_comments",
            OptionType.atLeast(0),
            "Threads only: keep at most N comments, shallowest first. 0 means all, but 500 on Hacker News.");
    public static final Option<Boolean> KEEP_DEPTH = Option.rendering(
                    "keep_depth",
                    OptionType.flag(),
                    "Reddit and Hacker News: add each comment's depth to json and toon.")
            .unlisted();
    public static final Option<Boolean> KEEP_CREATED = Option.rendering(
                    "keep_created",
                    OptionType.flag(),
                    "Reddit and Hacker News: keep each comment's time in json and toon.")
            .unlisted();

    public static final List<Option<?>> ALL =
            List.of(MAX_TOP_LEVEL, MAX_PER_SUBTREE, MAX_COMMENTS, KEEP_DEPTH, KEEP_CREATED);

    /** The format and each of these options at its default. */
    public static final EngineOptions DEFAULTS = EngineOptions.NONE
            .with(Option.FORMAT, Format.MARKDOWN)
            .with(MAX_TOP_LEVEL, 0)
            .with(MAX_PER_SUBTREE, 0)
            .with(MAX_COMMENTS, 0)
            .with(KEEP_DEPTH, false)
            .with(KEEP_CREATED, true);

    private static final EngineOptions FORMAT_ONLY = DEFAULTS.retaining(Set.of(Option.FORMAT));
    private static final EngineOptions FORMAT_AND_CAPS =
            DEFAULTS.without(KEEP_DEPTH).without(KEEP_CREATED);

    private ThreadOptions() {}

    /** What is in effect of {@code given} for a document with no comments. */
    public static EngineOptions formatOnly(EngineOptions given) {
        return given.resolvedAgainst(FORMAT_ONLY);
    }

    /** What is in effect of {@code given} for a thread whose JSON has fixed fields. */
    public static EngineOptions formatAndCaps(EngineOptions given) {
        return given.resolvedAgainst(FORMAT_AND_CAPS);
    }
}
