package io.fetchcache.engine.threads.github;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.engine.threads.internal.ApiRequests;
import io.fetchcache.engine.threads.internal.Json;
import io.fetchcache.engine.threads.internal.render.Markdown;
import io.fetchcache.engine.threads.internal.render.Rendition;
import io.fetchcache.engine.threads.internal.render.Shortfall;
import io.fetchcache.engine.threads.internal.tree.Caps;
import io.fetchcache.engine.threads.internal.tree.Comment;
import io.fetchcache.engine.threads.internal.tree.CommentTree;
import io.fetchcache.engine.threads.internal.tree.Gap;
import io.fetchcache.engine.threads.internal.tree.Selection;
import io.fetchcache.support.Futures;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Reads a discussion, which only the GraphQL API gives, and only with a token. */
final class DiscussionReader {
    private static final int MAX_CALLS = 50;

    private static final String POST = "id databaseId body createdAt upvoteCount author { login }";
    private static final String PAGE = "totalCount pageInfo { hasNextPage endCursor }";
    private static final String COMMENTS = """
            query($owner: String!, $name: String!, $number: Int!, $after: String) {
              repository(owner: $owner, name: $name) { discussion(number: $number) {
                title closed category { name } answer { id } POST
                comments(first: 100, after: $after) { PAGE nodes { POST replies(first: 50) { PAGE nodes { POST } } } }
              } }
            }""".replace("POST", POST).replace("PAGE", PAGE);
    private static final String REPLIES = """
            query($id: ID!, $after: String) {
              node(id: $id) { ... on DiscussionComment { replies(first: 100, after: $after) { PAGE nodes { POST } } } }
            }""".replace("POST", POST).replace("PAGE", PAGE);

    /** A page that is still to be read: of the comments if {@code parentId} is empty, and else of that one's replies. */
    private record Unread(String parentId, String nodeId, String cursor, int count) {}

    private final GitHubSession github;
    private final GitHubUrl url;
    private final Caps caps;
    private final CommentTree tree = new CommentTree();
    private final Deque<Unread> unread = new ArrayDeque<>();
    private final Map<String, Object> subject = new HashMap<>();
    private JsonNode discussion = MissingNode.getInstance();
    private int calls;

    DiscussionReader(GitHubSession github, GitHubUrl url, Caps caps) {
        this.github = github;
        this.url = url;
        this.caps = caps;
    }

    CompletableFuture<Rendition> read() {
        return Futures.then(Futures.then(github.repository(url), this::firstPage), data -> {
            discussion = data.path("repository").path("discussion");
            if (!discussion.isObject()) {
                throw GitHubSession.notFound();
            }
            add(discussion.path("comments"), new Unread("", "", "", totalIn(discussion.path("comments"))));
            return Futures.map(ApiRequests.repeat(this::nextPage), failure -> {
                Selection shown = tree.select(
                        caps,
                        unread.stream()
                                .map(page -> new Gap(page.parentId(), page.count()))
                                .toList());
                return new DiscussionRendition(
                        discussion, shown, failure.map(cause -> new Shortfall(cause, shown.unread())));
            });
        });
    }

    /** Asks under the name that the access check saw, which after a rename is not the URL's. */
    private CompletableFuture<JsonNode> firstPage(JsonNode repository) {
        String[] name = Json.text(repository, "full_name").split("/", 2);
        subject.putAll(Map.of("owner", name[0], "name", name[name.length - 1], "number", Integer.parseInt(url.id())));
        return github.graphQl(COMMENTS, subject);
    }

    private CompletableFuture<Boolean> nextPage() {
        Unread next = unread.peek();
        if (next == null || ++calls > MAX_CALLS) {
            return completedFuture(false);
        }
        boolean topLevel = next.parentId().isEmpty();
        Map<String, Object> variables = new HashMap<>(topLevel ? subject : Map.of("id", next.nodeId()));
        variables.put("after", next.cursor());
        return Futures.map(github.graphQl(topLevel ? COMMENTS : REPLIES, variables), data -> {
            add(data.at(topLevel ? "/repository/discussion/comments" : "/node/replies"), unread.remove());
            return true;
        });
    }

    private void add(JsonNode page, Unread from) {
        for (JsonNode node : page.path("nodes")) {
            Comment comment = comment(node, from.parentId());
            tree.add(comment);
            if (from.parentId().isEmpty()) {
                add(
                        node.path("replies"),
                        new Unread(comment.id(), Json.text(node, "id"), "", totalIn(node.path("replies"))));
            }
        }
        if (Json.flag(page.path("pageInfo"), "hasNextPage")) {
            int left = Math.max(0, from.count() - page.path("nodes").size());
            unread.add(new Unread(from.parentId(), from.nodeId(), Json.text(page.path("pageInfo"), "endCursor"), left));
        }
    }

    private Comment comment(JsonNode node, String parentId) {
        // The schema allows a comment to have no number.
        String id = node.path("databaseId").isNumber() ? node.path("databaseId").asString() : "n" + tree.size();
        long created = Json.time(node, "createdAt");
        OptionalLong upvotes =
                parentId.isEmpty() ? OptionalLong.of(Json.number(node, "upvoteCount")) : OptionalLong.empty();
        Comment comment = new Comment(
                        id, parentId, GitHubJson.login(node, "author"), upvotes, created, Json.text(node, "body"))
                .labelled(Markdown.time(created))
                .anchoredAt("discussioncomment-" + id);
        boolean isAnswer = node.has("id")
                && node.path("id").equals(discussion.path("answer").path("id"));
        return isAnswer ? comment.labelled(DiscussionRendition.ANSWER) : comment;
    }

    private static int totalIn(JsonNode page) {
        return (int) Json.number(page, "totalCount");
    }
}
