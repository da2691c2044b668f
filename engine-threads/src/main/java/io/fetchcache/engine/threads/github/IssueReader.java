package io.fetchcache.engine.threads.github;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.engine.threads.github.PagedLists.Items;
import io.fetchcache.engine.threads.internal.render.Rendition;
import io.fetchcache.engine.threads.internal.tree.Caps;
import io.fetchcache.support.Futures;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;

/** Reads an issue or a pull request. They share their numbers, and the URL of either kind may lead to the other. */
record IssueReader(GitHubSession github, GitHubUrl url, Caps caps) {

    /** @param likelyPull whether the caller's URL was that of a pull request, which saves a call if it is one */
    CompletableFuture<Rendition> read(boolean likelyPull) {
        if (!likelyPull) {
            return issue();
        }
        return Futures.then(
                github.find(url.api("/pulls/" + url.id())),
                pull -> pull.map(this::pull).orElseGet(this::issue));
    }

    private CompletableFuture<Rendition> issue() {
        return Futures.then(github.get(url.api("/issues/" + url.id())), issue -> {
            if (issue.has("pull_request")) {
                return Futures.then(github.get(url.api("/pulls/" + url.id())), this::pull);
            }
            return Futures.map(
                    comments(new PagedLists(github), issue), comments -> new IssueRendition(issue, comments));
        });
    }

    private CompletableFuture<Rendition> pull(JsonNode pull) {
        PagedLists lists = new PagedLists(github);
        return Futures.then(
                comments(lists, pull),
                comments -> Futures.then(
                        reviews(lists, pull),
                        reviews -> Futures.map(
                                lists.read(url.api("/pulls/" + url.id() + "/files")),
                                files -> new PullRendition(
                                        new IssueRendition(pull, comments),
                                        reviews,
                                        new Diff(files),
                                        lists.failure()))));
    }

    private CompletableFuture<Reviews> reviews(PagedLists lists, JsonNode pull) {
        String path = url.api("/pulls/" + url.id());
        long inlineCount = pull.path("review_comments").asLong(-1);
        return Futures.then(
                lists.read(path + "/reviews"),
                reviews -> Futures.map(
                        inlineCount == 0 ? completedFuture(Items.NONE) : lists.read(path + "/comments"),
                        inline -> new Reviews(reviews, inline, inlineCount, caps)));
    }

    private CompletableFuture<CommentList> comments(PagedLists lists, JsonNode issue) {
        return CommentList.read(
                lists,
                url.api("/issues/" + url.id() + "/comments"),
                issue.path("comments").asLong(-1),
                "issuecomment-",
                GitHubJson.login(issue, "user"),
                caps);
    }
}
