package io.fetchcache.engine.threads.internal.tree;

import java.util.List;

/**
 * Replies that exist and were not read.
 *
 * @param parentId the comment or post that they answer
 * @param count about how many they are, with their own replies; 0 if the site does not say
 * @param ids those that can be asked for by id; none if the thread goes on at the parent's own address
 */
public record Gap(String parentId, int count, List<String> ids) {

    /** Replies that cannot be asked for by id. */
    public Gap(String parentId, int count) {
        this(parentId, count, List.of());
    }

    /** Whether this is a "continue this thread" link. */
    public boolean isContinuation() {
        return ids.isEmpty();
    }
}
