package io.fetchcache.engine.threads.internal.tree;

import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.Option;
import io.fetchcache.engine.threads.ThreadOptions;

/**
 * How much of a thread to show. The caps apply in the order given here, and none of them parts a comment from its
 * ancestors.
 *
 * @param topLevel the first so many top-level comments, with their replies
 * @param perSubtree so many under each top-level comment, itself included, shallowest first
 * @param total so many in all, shallowest first
 */
public record Caps(int topLevel, int perSubtree, int total) {
    public static final Caps NONE = of(EngineOptions.NONE);

    /** The caps that {@code options} set, where 0 means no cap. */
    public static Caps of(EngineOptions options) {
        return new Caps(
                cap(options, ThreadOptions.MAX_TOP_LEVEL),
                cap(options, ThreadOptions.MAX_PER_SUBTREE),
                cap(options, ThreadOptions.MAX_COMMENTS));
    }

    private static int cap(EngineOptions options, Option<Integer> option) {
        return options.get(option).filter(max -> max > 0).orElse(Integer.MAX_VALUE);
    }
}
