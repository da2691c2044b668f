package io.fetchcache.engine.threads.github;

import io.fetchcache.domain.FetchException;
import io.fetchcache.engine.threads.internal.Json;
import io.fetchcache.engine.threads.internal.Lines;
import io.fetchcache.engine.threads.internal.render.Markdown;
import io.fetchcache.engine.threads.internal.render.Rendition;
import io.fetchcache.engine.threads.internal.render.Shortfall;
import io.fetchcache.engine.threads.internal.tree.Caps;
import io.fetchcache.engine.threads.internal.tree.Selection;
import io.fetchcache.support.Futures;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A commit: its message, comments and diff.
 *
 * @param failure why it was not read to its end, if a call failed
 */
record CommitRendition(JsonNode reply, CommentList comments, Diff diff, Optional<FetchException> failure)
        implements Rendition {

    static CompletableFuture<Rendition> read(GitHubSession github, GitHubUrl url, Caps caps) {
        String path = url.api("/commits/" + url.id());
        PagedLists lists = new PagedLists(github);
        return Futures.then(github.page(github.firstPage(path)), first -> {
            JsonNode reply = first.json();
            long count = Json.number(reply.path("commit"), "comment_count");
            String author = GitHubJson.login(reply, "author");
            return Futures.then(
                    lists.readOn(first, "files"),
                    files -> Futures.map(
                            CommentList.read(lists, path + "/comments", count, "commitcomment-", author, caps),
                            comments -> new CommitRendition(reply, comments, new Diff(files), lists.failure())));
        });
    }

    @Override
    public String title() {
        return Lines.joined(message().lines().findFirst().orElse("Commit"));
    }

    @Override
    public Optional<Shortfall> shortfall() {
        return failure.map(cause -> new Shortfall(cause, 0, "comments or changed files"));
    }

    @Override
    public Markdown markdown() {
        Markdown markdown = new Markdown(title())
                .fact("Commit", Json.line(reply, "sha"))
                .fact("Author", Json.line(author(), "name") + ", " + Markdown.time(Json.time(author(), "date")))
                .fact("Parents", String.join(", ", parents()))
                .fact("Changes", Diff.size(reply.path("stats")))
                .fact("Message", message().lines().skip(1).collect(Collectors.joining("\n")));
        return diff.addTo(comments.shown().isEmpty() ? markdown : comments.addTo(markdown));
    }

    @Override
    public void fill(ObjectNode root) {
        ObjectNode commit = root.putObject("commit")
                .put("sha", Json.line(reply, "sha"))
                .put("author", Json.line(author(), "name"))
                .put("created", Json.line(author(), "date"))
                .put("additions", Json.number(reply.path("stats"), "additions"))
                .put("deletions", Json.number(reply.path("stats"), "deletions"))
                .put("message", message());
        parents().forEach(commit.putArray("parents")::add);
        comments.fill(root);
        diff.fill(root);
    }

    @Override
    public List<Selection> selections() {
        return List.of(comments.shown());
    }

    private JsonNode author() {
        return reply.path("commit").path("author");
    }

    private String message() {
        return Json.text(reply.path("commit"), "message");
    }

    private List<String> parents() {
        return reply.path("parents")
                .valueStream()
                .map(parent -> Json.line(parent, "sha"))
                .toList();
    }
}
