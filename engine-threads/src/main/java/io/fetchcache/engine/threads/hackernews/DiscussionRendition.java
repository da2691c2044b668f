package io.fetchcache.engine.threads.hackernews;

import static io.fetchcache.engine.threads.internal.render.Markdown.counted;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.EngineOptions;
import io.fetchcache.engine.threads.hackernews.HackerNewsUrl.Discussion;
import io.fetchcache.engine.threads.internal.render.CommentRows;
import io.fetchcache.engine.threads.internal.render.Markdown;
import io.fetchcache.engine.threads.internal.render.Rendition;
import io.fetchcache.engine.threads.internal.render.Shortfall;
import io.fetchcache.engine.threads.internal.tree.Comment;
import io.fetchcache.engine.threads.internal.tree.Selection;
import java.util.Optional;
import tools.jackson.databind.node.LongNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A Hacker News item and its comments.
 *
 * @param text the item's own text as Markdown, with a poll's options
 * @param ranked whether the top-level comments are in the site's order
 */
record DiscussionRendition(
        Item root, String text, Selection shown, boolean ranked, Optional<Shortfall> shortfall, EngineOptions options)
        implements Rendition {

    @Override
    public Markdown markdown() {
        boolean isComment = root.parent() > 0;
        String byline = root.author() + ", " + Markdown.time(root.created())
                + (isComment ? "" : ", " + counted(root.points(), "point") + ", " + counted(total(), "comment"));
        Markdown.Context context = new Markdown.Context(
                Long.toString(root.id()),
                root.author(),
                ranked ? "top level in rank order" : "not in rank order",
                Discussion.PREFIX,
                shortfall.map(Shortfall::advice).orElse("Raise max_comments or max_top_level to read them."));
        return new Markdown(title())
                .fact("Posted by", byline)
                .fact("Link", root.url())
                .fact("In reply to", isComment ? Discussion.PREFIX + root.parent() : "")
                .fact("Text", root.isGone() ? Comment.DELETED : text)
                .comments("Comments", shown, context);
    }

    @Override
    public void fill(ObjectNode document) {
        ObjectNode story = document.putObject("story")
                .put("id", root.id())
                .put("title", root.title())
                .put("author", root.author());
        if (!root.url().isEmpty()) {
            story.put("url", root.url());
        }
        story.put("points", root.points())
                .put("created", root.created())
                .put("total_comments", total())
                .put("truncated", shown.isTruncated());
        if (!text.isEmpty()) {
            story.put("text", text);
        }
        CommentRows.put(document, shown, options, /* scored= */ false, id -> LongNode.valueOf(Long.parseLong(id)));
    }

    @Override
    public Document describe(Document document) {
        Document counted = document.with("id", Long.toString(root.id()))
                .with("comments", Integer.toString(shown.rows().size()));
        return shown.isTruncated() ? counted.with("truncated_from", Integer.toString(known())) : counted;
    }

    @Override
    public String title() {
        if (root.title().isEmpty()) {
            return root.isGone() ? Comment.DELETED : "Comment by " + root.author();
        }
        return root.title();
    }

    /** The site's count is the larger one while Algolia's copy lags behind. */
    private long total() {
        return Math.max(root.commentCount(), known());
    }

    private int known() {
        return shown.available() + shown.unread();
    }
}
