package io.fetchcache.engine.threads.reddit;

import io.fetchcache.domain.Option;
import io.fetchcache.domain.OptionType;
import java.util.List;

/** The arguments that only Reddit takes. */
public final class RedditOptions {
    public static final Option<Integer> EXPAND = Option.rendering(
                    "expand",
                    OptionType.wholeNumber(0, 40),
                    "Reddit only: extra requests to spend on collapsed comments, up to 100 comments each. Default 3.")
            .unlisted();
    public static final Option<Integer> LIMIT = Option.rendering(
                    "limit",
                    OptionType.atLeast(1),
                    "Reddit only: comments to ask for in the first request. Default 500.")
            .unlisted();
    public static final Option<Integer> DEPTH = Option.rendering(
                    "depth",
                    OptionType.atLeast(1),
                    "Reddit only: reply depth to ask for in the first request. Default 20.")
            .unlisted();
    public static final Option<String> SORT = Option.rendering(
                    "sort",
                    OptionType.oneOf(
                            String.class,
                            List.of("confidence", "top", "new", "controversial", "old", "random", "qa", "live")),
                    "Reddit only: comment order. Default top.")
            .unlisted();

    private RedditOptions() {}
}
