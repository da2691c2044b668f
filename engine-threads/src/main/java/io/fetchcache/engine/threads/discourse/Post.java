package io.fetchcache.engine.threads.discourse;

import io.fetchcache.engine.threads.internal.Json;
import io.fetchcache.engine.threads.internal.render.Markdown;
import io.fetchcache.engine.threads.internal.tree.Comment;
import java.util.OptionalLong;
import tools.jackson.databind.JsonNode;

/**
 * One post of a topic.
 *
 * @param number its place in the topic, which links and replies refer to. Deleted posts leave gaps
 * @param replyTo the number of the post that it answers, or 0
 * @param body Markdown
 */
record Post(long id, long number, String author, long created, long replyTo, boolean isSolution, String body) {

    static Post of(JsonNode json, String forum) {
        String author = Json.line(json, "username");
        String text = PostHtml.toMarkdown(json, forum);
        // An event, such as the closing of the topic, is a post with a code and often no text.
        String event = Json.line(json, "action_code");
        String body = event.isEmpty() ? text : ("(event: " + event + ")\n\n" + text).strip();
        return new Post(
                Json.number(json, "id"),
                Json.number(json, "post_number"),
                author.isEmpty() ? Comment.DELETED : author,
                Json.time(json, "created_at"),
                Json.number(json, "reply_to_post_number"),
                Json.flag(json, "accepted_answer"),
                body.isBlank() ? "(no text)" : body);
    }

    /** Posts stay in the forum's order, so a reply names its parent and is not nested under it. */
    Comment asComment(long topicId) {
        Comment comment = new Comment(Long.toString(number), "", author, OptionalLong.empty(), created, body)
                .labelled("#" + number + (replyTo == 0 ? "" : ", reply to #" + replyTo))
                .labelled(Markdown.time(created))
                .anchoredAt("post_" + number)
                .anchoredAt("/" + topicId + "/" + number);
        return isSolution ? comment.labelled("solution") : comment;
    }
}
