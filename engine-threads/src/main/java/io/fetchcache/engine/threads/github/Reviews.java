package io.fetchcache.engine.threads.github;

import io.fetchcache.engine.threads.github.PagedLists.Items;
import io.fetchcache.engine.threads.internal.Json;
import io.fetchcache.engine.threads.internal.render.Markdown;
import io.fetchcache.engine.threads.internal.render.Shortfall;
import io.fetchcache.engine.threads.internal.tree.Caps;
import io.fetchcache.engine.threads.internal.tree.Comment;
import io.fetchcache.engine.threads.internal.tree.CommentTree;
import io.fetchcache.engine.threads.internal.tree.Gap;
import io.fetchcache.engine.threads.internal.tree.Selection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A pull request's reviews, and its inline comments as threads in the order of their files and lines.
 *
 * <p>A pending review is one that the token's owner has not yet published, so it and its comments are left out.
 */
final class Reviews {
    /** How many lines of the diff are shown above the lines that a thread is about. */
    private static final int CONTEXT_LINES = 3;

    private final List<JsonNode> reviews;
    private final boolean whole;
    private final Map<String, JsonNode> inlineById = new HashMap<>();
    private final Selection inline;

    /** @param inlineCount how many inline comments GitHub says that there are */
    Reviews(Items reviews, Items inlineComments, long inlineCount, Caps caps) {
        Set<Long> pending = reviews.all().stream()
                .filter(review -> Json.text(review, "state").equals("PENDING"))
                .map(review -> Json.number(review, "id"))
                .collect(Collectors.toSet());
        this.reviews = reviews.all().stream()
                .filter(review -> !pending.contains(Json.number(review, "id")))
                .toList();
        this.whole = reviews.whole();
        List<JsonNode> published = inlineComments.all().stream()
                .filter(comment -> !pending.contains(Json.number(comment, "pull_request_review_id")))
                .toList();
        published.forEach(comment -> inlineById.put(id(comment, "id"), comment));
        CommentTree tree = new CommentTree();
        for (JsonNode comment : published) {
            String parent = id(comment, "in_reply_to_id");
            tree.add(GitHubJson.comment(comment, inlineById.containsKey(parent) ? parent : "", "discussion_r")
                    .anchoredAt("r" + id(comment, "id")));
        }
        tree.rank(published.stream()
                .filter(comment -> !inlineById.containsKey(id(comment, "in_reply_to_id")))
                .sorted(Comparator.comparing((JsonNode comment) -> Json.text(comment, "path"))
                        .thenComparingLong(Reviews::line))
                .map(comment -> id(comment, "id"))
                .toList());
        inline = tree.select(caps, CommentList.unread(inlineComments, inlineCount));
    }

    Selection inline() {
        return inline;
    }

    void addTo(Markdown markdown, String poster, Optional<Shortfall> shortfall) {
        CommentTree verdicts = new CommentTree();
        // GitHub wraps every inline comment in a review, which says nothing itself.
        reviews.stream()
                .filter(review -> !Json.text(review, "body").isBlank()
                        || !Json.text(review, "state").equals("COMMENTED"))
                .forEach(review -> verdicts.add(verdict(review)));
        Selection shown = verdicts.select(Caps.NONE, whole ? List.of() : List.of(new Gap("", 0)));
        if (!shown.isEmpty()) {
            markdown.comments("Reviews", shown, CommentList.context(poster, "oldest first", shortfall));
        }
        if (inline.isEmpty()) {
            return;
        }
        Markdown.Context context = CommentList.context(poster, "by file and line", shortfall);
        markdown.heading(2, "Inline comments").summary(inline, context);
        for (Selection.Row row : inline.rows()) {
            if (row.depth() == 0) {
                // A link to a thread's first comment leads to the lines that it is about, too.
                row.comment().anchors().forEach(markdown::anchor);
                addPlace(markdown, source(row.comment()));
            }
            markdown.comment(row, context);
        }
    }

    void fill(ObjectNode root) {
        ArrayNode verdicts = root.putArray("reviews");
        reviews.forEach(review -> verdicts.addObject()
                .put("login", GitHubJson.login(review, "user"))
                .put("state", Json.line(review, "state"))
                .put("submitted", Json.line(review, "submitted_at"))
                .put("body", Json.text(review, "body")));
        ArrayNode rows = root.putArray("inline_comments");
        for (Comment comment : inline.comments()) {
            JsonNode source = source(comment);
            CommentList.fill(
                    rows.addObject()
                            .put("id", Json.number(source, "id"))
                            .put("path", Json.line(source, "path"))
                            .put("line", line(source))
                            .put("reply_to", Json.number(source, "in_reply_to_id")),
                    comment);
        }
    }

    private JsonNode source(Comment comment) {
        return Objects.requireNonNull(inlineById.get(comment.id()));
    }

    private static Comment verdict(JsonNode review) {
        String state = Json.line(review, "state").toLowerCase(Locale.ROOT).replace('_', ' ');
        String body = Json.text(review, "body");
        long submitted = Json.time(review, "submitted_at");
        return new Comment(
                        id(review, "id"),
                        "",
                        GitHubJson.login(review, "user"),
                        OptionalLong.empty(),
                        submitted,
                        body.isBlank() ? "(no text)" : body)
                .labelled(state)
                .labelled(Markdown.time(submitted))
                .anchoredAt("pullrequestreview-" + id(review, "id"));
    }

    /** A comment's hunk ends at its line. Once a later commit has changed that line, only the original is given. */
    private static void addPlace(Markdown markdown, JsonNode comment) {
        boolean outdated = !comment.path("line").isNumber();
        long last = line(comment);
        long start = Json.number(comment, outdated ? "original_start_line" : "start_line");
        long first = start > 0 && start < last ? start : last;
        String lines = first == last ? ", line " + last : ", lines " + first + " to " + last;
        markdown.heading(3, Json.line(comment, "path") + (last == 0 ? "" : lines + (outdated ? " (outdated)" : "")));
        List<String> hunk = Json.text(comment, "diff_hunk").lines().toList();
        if (!hunk.isEmpty()) {
            int from = (int) Math.max(0, hunk.size() - (last - first + 1) - CONTEXT_LINES);
            markdown.code("diff", String.join("\n", hunk.subList(from, hunk.size())));
        }
    }

    private static long line(JsonNode comment) {
        return Json.number(comment, comment.path("line").isNumber() ? "line" : "original_line");
    }

    private static String id(JsonNode object, String field) {
        return Long.toString(Json.number(object, field));
    }
}
