package io.fetchcache.engine.threads.internal.tree;

import java.util.OptionalLong;

/**
 * One comment.
 *
 * @param id the site's id for it
 * @param parentId that of the comment or post that it answers
 * @param author a name on one line, or {@link #DELETED}
 * @param score absent on a site that does not publish it
 * @param created in Unix seconds
 * @param body Markdown; blank if the comment was deleted
 */
public record Comment(String id, String parentId, String author, OptionalLong score, long created, String body) {
    /** Stands for an author or a text that is gone. */
    public static final String DELETED = "[deleted]";

    public boolean isDeleted() {
        return body.isBlank();
    }

    /** The body, or a word in place of a deleted one. */
    public String shownBody() {
        return isDeleted() ? DELETED : body;
    }
}
