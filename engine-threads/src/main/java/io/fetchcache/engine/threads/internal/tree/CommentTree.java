package io.fetchcache.engine.threads.internal.tree;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The comments of one thread, gathered from any number of replies and in any order. Not thread-safe.
 *
 * <p>Siblings keep the order in which they were added. A comment whose parent is not here is at the top level.
 */
public final class CommentTree {
    private Map<String, Comment> comments = new LinkedHashMap<>();

    /** Adds a comment, unless one with its id is here already. */
    public void add(Comment comment) {
        comments.putIfAbsent(comment.id(), comment);
    }

    public Optional<Comment> find(String id) {
        return Optional.ofNullable(comments.get(id));
    }

    public int size() {
        return comments.size();
    }

    public boolean contains(String id) {
        return comments.containsKey(id);
    }

    /** Moves these comments ahead of their siblings, in this order. Unknown ids are ignored. */
    public void rank(List<String> ids) {
        Collection<Comment> unranked = comments.values();
        List<Comment> ranked = new ArrayList<>();
        ids.forEach(id -> find(id).ifPresent(ranked::add));
        comments = new LinkedHashMap<>();
        ranked.forEach(this::add);
        unranked.forEach(this::add);
    }

    /**
     * What to show, in time linear in the comments and at any depth. A deleted comment is shown only to hold its
     * replies.
     */
    public Selection select(Caps caps, Collection<Gap> gaps) {
        return new Selector(comments.values(), gaps, caps).select();
    }
}
