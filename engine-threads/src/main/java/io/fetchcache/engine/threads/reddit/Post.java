package io.fetchcache.engine.threads.reddit;

import static io.fetchcache.engine.threads.internal.render.Markdown.counted;

import io.fetchcache.engine.threads.internal.Json;
import io.fetchcache.engine.threads.internal.render.Markdown;
import io.fetchcache.engine.threads.internal.tree.Comment;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A post, read from the {@code data} of a {@code t3} thing. */
record Post(JsonNode data) {

    /** The author of a post or comment. */
    static String authorOf(JsonNode data) {
        String author = Json.line(data, "author");
        return author.isEmpty() ? Comment.DELETED : author;
    }

    String id() {
        return Json.line(data, "id");
    }

    String title() {
        return Json.line(data, "title");
    }

    String author() {
        return authorOf(data);
    }

    /** Reddit's own count, which includes removed comments and lags behind. */
    long commentCount() {
        return Json.number(data, "num_comments");
    }

    /** What the post links to; empty for a text post. */
    String link() {
        return Json.flag(data, "is_self") ? "" : url();
    }

    String byline() {
        return author() + " in r/" + Json.line(data, "subreddit") + ", "
                + Markdown.time(Json.number(data, "created_utc")) + ", "
                + counted(Json.number(data, "score"), "point") + ", " + counted(commentCount(), "comment");
    }

    /** The post's text, followed by its gallery, its poll and the post that it crossposts. */
    String text() {
        Post original = new Post(data.path("crosspost_parent_list").path(0));
        String crosspost = original.id().isEmpty()
                ? ""
                : paragraphs("Crosspost of \"" + original.title() + "\" by " + original.byline(), original.ownText());
        return paragraphs(ownText(), crosspost);
    }

    void fill(ObjectNode post) {
        JsonNode ratio = data.path("upvote_ratio");
        post.put("id", id())
                .put("title", title())
                .put("author", author())
                .put("subreddit", Json.line(data, "subreddit"))
                .put("score", Json.number(data, "score"))
                .put("upvote_ratio", ratio.doubleValue(0))
                .put("num_comments", commentCount())
                .put("created", Json.number(data, "created_utc"))
                .put("url", url());
        String text = text();
        if (!text.isEmpty()) {
            post.put("selftext", text);
        }
        post.put("permalink", Json.line(data, "permalink"));
    }

    private String url() {
        String url = Json.line(data, "url");
        return url.startsWith("/") ? RedditUrl.SITE + url : url;
    }

    private String ownText() {
        String text = Json.text(data, "selftext");
        boolean removed = text.isBlank() && data.path("removed_by_category").isString();
        return paragraphs(removed ? "[removed]" : text, gallery(), poll());
    }

    private String gallery() {
        StringJoiner images = new StringJoiner("\n", "Gallery:\n", "").setEmptyValue("");
        for (JsonNode item : data.path("gallery_data").path("items")) {
            JsonNode source = data.path("media_metadata")
                    .path(Json.text(item, "media_id"))
                    .path("s");
            String image = Json.line(source, source.has("u") ? "u" : "gif");
            String outbound = Json.line(item, "outbound_url");
            images.add(joined(
                    " ",
                    "-",
                    image.isEmpty() ? "(image unavailable)" : image,
                    Json.line(item, "caption"),
                    outbound.isEmpty() ? "" : "(links to " + outbound + ")"));
        }
        return images.toString();
    }

    private String poll() {
        StringJoiner options = new StringJoiner("\n", "Poll:\n", "").setEmptyValue("");
        for (JsonNode option : data.path("poll_data").path("options")) {
            // Reddit withholds the votes while a poll is open.
            boolean counted = option.path("vote_count").isNumber();
            String votes = counted ? " (" + counted(Json.number(option, "vote_count"), "vote") + ")" : "";
            options.add("- " + Json.line(option, "text") + votes);
        }
        return options.toString();
    }

    private static String paragraphs(String... parts) {
        return joined("\n\n", parts);
    }

    private static String joined(String separator, String... parts) {
        return Stream.of(parts).filter(part -> !part.isBlank()).collect(Collectors.joining(separator));
    }
}
