package io.fetchcache.engine.threads.hackernews;

import io.fetchcache.engine.threads.internal.Json;
import io.fetchcache.engine.threads.internal.Lines;
import io.fetchcache.engine.threads.internal.tree.Comment;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import org.jsoup.parser.Parser;
import tools.jackson.databind.JsonNode;

/**
 * A story, comment, job, poll or poll option, from either API. What an API leaves out is empty or 0.
 *
 * @param html its text; empty if it was deleted
 * @param parent the item that a comment answers
 * @param commentCount the site's count of all comments under a story
 * @param kids its replies in rank order, which only Firebase gives
 * @param parts a poll's options, as ids
 */
record Item(
        long id,
        String title,
        String author,
        String url,
        String html,
        long points,
        long created,
        long parent,
        long commentCount,
        List<String> kids,
        List<String> parts) {

    private static final Set<String> FIELDS = Set.of(("id title url text author points created_at_i parent_id children"
                    + " options hits nbHits story_id comment_text objectID num_comments by score time parent descendants kids parts deleted dead")
            .split(" ", -1));
    private static final Set<String> GONE = Set.of("[flagged]", "[dead]", "[deleted]");

    /** A reply from either API, with the fields that this package reads. A missing node if it is not JSON. */
    static JsonNode parse(byte[] body) {
        return Json.read(body, FIELDS, Set.of());
    }

    /** Reads a node of Algolia's tree, or a search hit. */
    static Item fromAlgolia(JsonNode node) {
        return new Item(
                node.has("objectID") ? node.path("objectID").asLong(0) : Json.number(node, "id"),
                title(node),
                author(node, "author"),
                Json.line(node, "url"),
                html(node),
                Json.number(node, "points"),
                Json.number(node, "created_at_i"),
                Json.number(node, "parent_id"),
                Json.number(node, "num_comments"),
                List.of(),
                ids(node.path("options")));
    }

    static Item fromFirebase(JsonNode node) {
        boolean hidden = Json.flag(node, "deleted") || (Json.flag(node, "dead") && node.has("parent"));
        return new Item(
                Json.number(node, "id"),
                title(node),
                author(node, "by"),
                Json.line(node, "url"),
                hidden ? "" : html(node),
                Json.number(node, "score"),
                Json.number(node, "time"),
                Json.number(node, "parent"),
                Json.number(node, "descendants"),
                ids(node.path("kids")),
                ids(node.path("parts")));
    }

    static List<String> ids(JsonNode array) {
        return array.valueStream()
                .filter(JsonNode::isIntegralNumber)
                .map(JsonNode::asString)
                .toList();
    }

    /** Whether neither a title nor a text is left. */
    boolean isGone() {
        return title.isEmpty() && html.isBlank();
    }

    String address() {
        return new HackerNewsUrl.Discussion(id).canonical();
    }

    /** Its text as Markdown. */
    String text() {
        return CommentHtml.toMarkdown(html);
    }

    Comment asReplyTo(String parentId) {
        return new Comment(Long.toString(id), parentId, author, OptionalLong.empty(), created, text());
    }

    private static String title(JsonNode node) {
        // Read as an attribute's value, where "&copy" without its semicolon stays as it was typed.
        return Lines.joined(Parser.unescapeEntities(Json.text(node, "title"), true));
    }

    private static String author(JsonNode node, String field) {
        String author = Json.line(node, field);
        return author.isEmpty() ? Comment.DELETED : author;
    }

    private static String html(JsonNode node) {
        String html = Json.text(node, node.has("comment_text") ? "comment_text" : "text");
        return GONE.contains(html) ? "" : html;
    }
}
