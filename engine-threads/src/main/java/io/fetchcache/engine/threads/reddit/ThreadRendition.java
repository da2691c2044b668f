package io.fetchcache.engine.threads.reddit;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.EngineOptions;
import io.fetchcache.engine.threads.internal.render.CommentRows;
import io.fetchcache.engine.threads.internal.render.Markdown;
import io.fetchcache.engine.threads.internal.render.Rendition;
import io.fetchcache.engine.threads.internal.render.Shortfall;
import io.fetchcache.engine.threads.internal.tree.Caps;
import io.fetchcache.engine.threads.internal.tree.Selection;
import java.util.Optional;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** A Reddit thread, or the branch of one that {@code url} names. */
record ThreadRendition(
        RedditUrl.Comments url, Post post, Selection shown, Optional<Shortfall> shortfall, EngineOptions options)
        implements Rendition {

    @Override
    public Markdown markdown() {
        String thread = url.branch("").canonical();
        String order = "sorted by " + options.get(RedditOptions.SORT).orElseThrow() + ", with (score)";
        return new Markdown(post.title())
                .fact("Posted by", post.byline())
                .fact("Link", post.link())
                .fact("One branch of", url.commentId().isEmpty() ? "" : thread)
                .fact("Text", post.text())
                .comments(
                        "Comments",
                        shown,
                        new Markdown.Context(post.id(), post.author(), order, thread + "/_/", unreadAdvice()));
    }

    @Override
    public String title() {
        return post.title();
    }

    private String unreadAdvice() {
        String spent = "Raise expand (now " + options.get(RedditOptions.EXPAND).orElseThrow() + ", at most 40)";
        boolean capped = !Caps.of(options).equals(Caps.NONE);
        return shortfall.map(Shortfall::advice).orElse(spent + (capped ? " and the caps" : "") + " to read them.");
    }

    @Override
    public void fill(ObjectNode root) {
        ObjectNode opening = root.putObject("post");
        post.fill(opening);
        opening.put("total_comments", post.commentCount())
                .put("returned_comments", shown.rows().size())
                .put("hidden_more", shown.unread())
                .put("truncated", shown.isTruncated());
        CommentRows.put(root, shown, options, /* scored= */ true, StringNode::valueOf);
        if (!shown.gaps().isEmpty()) {
            ArrayNode gaps = root.putArray("gaps");
            shown.gaps().forEach(placed -> fill(gaps.addObject(), placed));
        }
    }

    private static void fill(ObjectNode row, Selection.PlacedGap placed) {
        row.put("type", placed.gap().isContinuation() ? "continue" : "more")
                .put("parent_id", placed.gap().parentId())
                .put("depth", placed.depth());
        if (placed.gap().count() > 0) {
            row.put("count", placed.gap().count());
        }
    }

    @Override
    public Document describe(Document document) {
        return document.with("comments", Integer.toString(shown.rows().size()))
                .with("gaps", Integer.toString(shown.gaps().size()))
                .with("total_comments", Long.toString(post.commentCount()));
    }
}
