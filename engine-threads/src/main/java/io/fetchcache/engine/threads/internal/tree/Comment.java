package io.fetchcache.engine.threads.internal.tree;

import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * One comment.
 *
 * @param id the site's id for it
 * @param parentId that of the comment or post that it answers
 * @param author a name on one line, or {@link #DELETED}
 * @param score absent if the site does not publish it
 * @param created in Unix seconds
 * @param body Markdown; blank if the comment was deleted
 * @param labels what Markdown shows after the author, such as a time; one line each
 * @param anchors the names by which links refer to it
 */
public record Comment(
        String id,
        String parentId,
        String author,
        OptionalLong score,
        long created,
        String body,
        List<String> labels,
        List<String> anchors) {
    /** Stands for an author or a text that is gone. */
    public static final String DELETED = "[deleted]";

    /** A comment with no labels, whose only anchor is its id. */
    public Comment(String id, String parentId, String author, OptionalLong score, long created, String body) {
        this(id, parentId, author, score, created, body, List.of(), List.of(id));
    }

    public Comment labelled(String label) {
        return new Comment(id, parentId, author, score, created, body, plus(labels, label), anchors);
    }

    public Comment anchoredAt(String name) {
        return new Comment(id, parentId, author, score, created, body, labels, plus(anchors, name));
    }

    private static List<String> plus(List<String> list, String item) {
        return Stream.concat(list.stream(), Stream.of(item)).toList();
    }

    public boolean isDeleted() {
        return body.isBlank();
    }

    /** The body, or a word in place of a deleted one. */
    public String shownBody() {
        return isDeleted() ? DELETED : body;
    }
}
