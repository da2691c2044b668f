package io.fetchcache.engine.threads.internal.render;

import io.fetchcache.domain.EngineOptions;
import io.fetchcache.engine.threads.ThreadOptions;
import io.fetchcache.engine.threads.internal.tree.Comment;
import io.fetchcache.engine.threads.internal.tree.Selection;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The {@code comments} of JSON and TOON: a flat table in reading order, in which {@code parent_id} gives the tree. */
public final class CommentRows {
    private CommentRows() {}

    /** Adds the table to {@code root}, with each id written as {@code idValue} makes it, and with a score if the site has them. */
    public static void put(
            ObjectNode root,
            Selection selection,
            EngineOptions options,
            boolean scored,
            Function<String, JsonNode> idValue) {
        boolean keepDepth = options.isOn(ThreadOptions.KEEP_DEPTH);
        boolean keepCreated = options.isOn(ThreadOptions.KEEP_CREATED);
        ArrayNode rows = root.putArray("comments");
        for (Selection.Row shown : selection.rows()) {
            Comment comment = shown.comment();
            ObjectNode row = rows.addObject();
            row.set("id", idValue.apply(comment.id()));
            row.set("parent_id", idValue.apply(comment.parentId()));
            row.put("author", comment.author());
            if (scored) {
                // Null and not absent, so that every row has the same fields and TOON can write a table.
                row.put(
                        "score",
                        comment.score().isPresent()
                                ? Long.valueOf(comment.score().getAsLong())
                                : null);
            }
            row.put("body", comment.shownBody());
            if (keepDepth) {
                row.put("depth", shown.depth());
            }
            if (keepCreated) {
                row.put("created", comment.created());
            }
        }
    }
}
