package io.fetchcache.engine.threads.github;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.engine.threads.github.PagedLists.Items;
import io.fetchcache.engine.threads.internal.Json;
import io.fetchcache.engine.threads.internal.render.Markdown;
import io.fetchcache.engine.threads.internal.render.Shortfall;
import io.fetchcache.engine.threads.internal.tree.Caps;
import io.fetchcache.engine.threads.internal.tree.Comment;
import io.fetchcache.engine.threads.internal.tree.CommentTree;
import io.fetchcache.engine.threads.internal.tree.Gap;
import io.fetchcache.engine.threads.internal.tree.Selection;
import io.fetchcache.support.Futures;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The comments on an issue, commit or gist, which do not nest.
 *
 * @param poster the author of what they comment on
 * @param shortfall why some could not be read, if a call failed
 */
record CommentList(Selection shown, String poster, Optional<Shortfall> shortfall) {

    /**
     * Reads the comments at {@code path}, unless there are none.
     *
     * @param count how many GitHub says that there are
     * @param anchorPrefix what GitHub's links put before a comment's id
     */
    static CompletableFuture<CommentList> read(
            PagedLists lists, String path, long count, String anchorPrefix, String poster, Caps caps) {
        CompletableFuture<Items> read =
                count == 0 ? completedFuture(Items.NONE) : lists.read(path, Math.min(caps.topLevel(), caps.total()));
        return Futures.map(read, items -> {
            CommentTree tree = new CommentTree();
            items.all().forEach(comment -> tree.add(GitHubJson.comment(comment, "", anchorPrefix)));
            Selection shown = tree.select(caps, unread(items, count));
            return new CommentList(
                    shown,
                    poster,
                    lists.failure().filter(cause -> !items.whole()).map(cause -> new Shortfall(cause, shown.unread())));
        });
    }

    /** The gap that is left when a list of {@code count} items was not read to its end. */
    static List<Gap> unread(Items items, long count) {
        return items.whole()
                ? List.of()
                : List.of(new Gap("", (int) Math.max(0, count - items.all().size())));
    }

    static Markdown.Context context(String poster, String order, Optional<Shortfall> shortfall) {
        return new Markdown.Context(
                "", poster, order, "", shortfall.map(Shortfall::advice).orElse("Raise the caps to read up to 5,000."));
    }

    Markdown addTo(Markdown markdown) {
        return markdown.comments("Comments", shown, context(poster, "oldest first", shortfall));
    }

    void fill(ObjectNode root) {
        ArrayNode rows = root.putArray("comments");
        shown.comments().forEach(comment -> fill(rows.addObject(), comment));
    }

    static void fill(ObjectNode row, Comment comment) {
        row.put("login", comment.author())
                .put("created", Json.isoTime(comment.created()))
                .put("body", comment.shownBody());
    }
}
