package io.fetchcache.engine.threads.github;

import io.fetchcache.domain.Document;
import io.fetchcache.engine.threads.internal.Json;
import io.fetchcache.engine.threads.internal.render.Markdown;
import io.fetchcache.engine.threads.internal.render.Rendition;
import io.fetchcache.engine.threads.internal.render.Shortfall;
import io.fetchcache.engine.threads.internal.tree.Comment;
import io.fetchcache.engine.threads.internal.tree.Selection;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** A discussion, its comments and their replies. */
record DiscussionRendition(JsonNode discussion, Selection shown, Optional<Shortfall> shortfall) implements Rendition {
    /** The label of the comment that was marked as the answer. */
    static final String ANSWER = "answer";

    @Override
    public String title() {
        return Json.line(discussion, "title");
    }

    @Override
    public Markdown markdown() {
        return new Markdown(title())
                .fact("Started by", author() + ", " + Markdown.time(Json.time(discussion, "createdAt")))
                .fact("Category", Json.line(discussion.path("category"), "name"))
                .fact("Status", Json.flag(discussion, "closed") ? "closed" : "")
                .fact("Text", Json.text(discussion, "body"))
                .comments("Comments", shown, CommentList.context(author(), "oldest first, with (upvotes)", shortfall));
    }

    @Override
    public void fill(ObjectNode root) {
        root.putObject("discussion")
                .put("title", title())
                .put("author", author())
                .put("category", Json.line(discussion.path("category"), "name"))
                .put("created", Json.line(discussion, "createdAt"))
                .put("upvotes", Json.number(discussion, "upvoteCount"))
                .put("body", Json.text(discussion, "body"));
        ArrayNode rows = root.putArray("comments");
        for (Comment comment : shown.comments()) {
            CommentList.fill(
                    rows.addObject()
                            .put("id", comment.id())
                            .put("reply_to", comment.parentId())
                            .put("upvotes", comment.score().orElse(0))
                            .put("answer", comment.labels().contains(ANSWER)),
                    comment);
        }
    }

    @Override
    public List<Selection> selections() {
        return List.of(shown);
    }

    @Override
    public Document describe(Document document) {
        return Rendition.credit(document, author(), Json.time(discussion, "createdAt"))
                .with("comments", Integer.toString(shown.rows().size()));
    }

    private String author() {
        return GitHubJson.login(discussion, "author");
    }
}
