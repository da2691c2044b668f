package io.fetchcache.engine.threads.discourse;

import static io.fetchcache.engine.threads.internal.render.Markdown.counted;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchException;
import io.fetchcache.engine.threads.internal.Json;
import io.fetchcache.engine.threads.internal.Lines;
import io.fetchcache.engine.threads.internal.render.Markdown;
import io.fetchcache.engine.threads.internal.render.Rendition;
import io.fetchcache.engine.threads.internal.render.Shortfall;
import io.fetchcache.engine.threads.internal.tree.Caps;
import io.fetchcache.engine.threads.internal.tree.Comment;
import io.fetchcache.engine.threads.internal.tree.CommentTree;
import io.fetchcache.engine.threads.internal.tree.Gap;
import io.fetchcache.engine.threads.internal.tree.Selection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A topic and its posts.
 *
 * @param posts those that are shown, in the same order as in {@code shown}
 */
record TopicRendition(TopicUrl url, JsonNode topic, List<Post> posts, Selection shown, Optional<Shortfall> shortfall)
        implements Rendition {

    /** @param unread how many more posts the topic has */
    static TopicRendition of(
            TopicUrl url, JsonNode topic, List<Post> posts, int unread, Caps caps, Optional<FetchException> failure) {
        CommentTree tree = new CommentTree();
        posts.forEach(post -> tree.add(post.asComment(url.id())));
        Selection shown = tree.select(caps, unread == 0 ? List.of() : List.of(new Gap("", unread)));
        return new TopicRendition(
                url,
                topic,
                posts.subList(0, shown.rows().size()),
                shown,
                failure.map(cause -> new Shortfall(cause, unread, "posts")));
    }

    @Override
    public String title() {
        return Json.line(topic, "title");
    }

    @Override
    public Markdown markdown() {
        // Newer forums send each tag as an object.
        String tags = topic.path("tags")
                .valueStream()
                .map(tag -> tag.isString() ? Lines.joined(tag.stringValue()) : Json.line(tag, "name"))
                .collect(Collectors.joining(", "));
        String advice = shortfall
                .map(Shortfall::advice)
                .orElse("Raise any cap that you set, or read on at " + url.canonical() + "/NUMBER with raw=true.");
        return new Markdown(title())
                .fact(
                        "Started by",
                        poster() + " on " + url.host() + ", " + Markdown.time(Json.time(topic, "created_at")) + ", "
                                + counted(Json.number(topic, "posts_count"), "post"))
                .fact("Tags", tags)
                .fact("Status", Json.flag(topic, "closed") || Json.flag(topic, "archived") ? "closed" : "")
                .comments("Posts", shown, new Markdown.Context("", poster(), "oldest first", "", advice));
    }

    @Override
    public void fill(ObjectNode root) {
        root.putObject("topic")
                .put("title", title())
                .put("posts_count", Json.number(topic, "posts_count"))
                .put("created", Json.isoTime(Json.time(topic, "created_at")))
                .put("host", url.host());
        ArrayNode rows = root.putArray("posts");
        posts.forEach(post -> rows.addObject()
                .put("number", post.number())
                .put("login", post.author())
                .put("created", Json.isoTime(post.created()))
                .put("reply_to", post.replyTo())
                .put("body", post.body()));
    }

    @Override
    public List<Selection> selections() {
        return List.of(shown);
    }

    @Override
    public Document describe(Document document) {
        return Rendition.credit(document, poster(), Json.time(topic, "created_at"))
                .with("posts", Integer.toString(posts.size()));
    }

    private String poster() {
        return posts.isEmpty() ? Comment.DELETED : posts.get(0).author();
    }
}
