package io.fetchcache.engine.threads.reddit;

import static java.util.concurrent.CompletableFuture.failedFuture;

import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Option;
import io.fetchcache.domain.Reason;
import io.fetchcache.engine.core.UpstreamSession;
import io.fetchcache.engine.threads.internal.render.Rendition;
import io.fetchcache.engine.threads.internal.render.Shortfall;
import io.fetchcache.engine.threads.internal.tree.Caps;
import io.fetchcache.engine.threads.internal.tree.Selection;
import io.fetchcache.support.Futures;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;

/** The requests of one fetch from Reddit. */
record RedditCrawl(RedditApi api, RedditMetrics metrics, EngineOptions options, UpstreamSession session) {
    private static final int MAX_SHARE_HOPS = 10;

    CompletableFuture<Rendition> read(RedditUrl url) {
        return read(url, 0);
    }

    private CompletableFuture<Rendition> read(RedditUrl url, int hops) {
        if (url instanceof RedditUrl.Comments comments) {
            return thread(comments);
        }
        if (url instanceof RedditUrl.Listing listing) {
            return listing(listing);
        }
        return hops == MAX_SHARE_HOPS
                ? failedFuture(new FetchException(
                        Reason.NOT_FOUND, "The share link only leads to other share links. Use the thread's own URL."))
                : Futures.then(api.resolve(session, url), target -> read(target, hops + 1));
    }

    private CompletableFuture<Rendition> listing(RedditUrl.Listing url) {
        String query = "limit=" + url.limit()
                + (url.period().isEmpty() ? "" : "&t=" + url.period())
                + (url.after().isEmpty() ? "" : "&after=" + url.after());
        return Futures.map(api.get(session, url.path(), query), reply -> {
            expect(Things.inListing(reply).isArray(), "a listing");
            return ListingRendition.of(url, reply);
        });
    }

    private CompletableFuture<Rendition> thread(RedditUrl.Comments url) {
        String query = sort() + "&limit=" + option(RedditOptions.LIMIT) + "&depth=" + option(RedditOptions.DEPTH)
                + (url.context() == 0 ? "" : "&context=" + url.context());
        return Futures.then(api.get(session, url.path(), query), reply -> {
            Things first = commentsIn(reply);
            // For a comment that has vanished, Reddit answers 200 with no comments or with the whole thread.
            if (!url.commentId().isEmpty() && !first.has(url.commentId())) {
                throw new FetchException(
                        Reason.NOT_FOUND,
                        "Comment " + url.commentId() + " is no longer in its thread. Fetch the whole thread at "
                                + url.branch("").canonical());
            }
            Post post = new Post(Things.inListing(reply.path(0)).path(0).path("data"));
            expect(!post.id().isEmpty(), "a post");
            return expand(url, post, first);
        });
    }

    private CompletableFuture<Rendition> expand(RedditUrl.Comments url, Post post, Things first) {
        Expansion expansion = new Expansion(first, source(url), Caps.of(options), option(RedditOptions.EXPAND));
        return Futures.map(expansion.run(), failure -> {
            metrics.expanded(expansion.rounds());
            Selection shown = expansion.selection();
            return new ThreadRendition(
                    url, post, shown, failure.map(cause -> new Shortfall(cause, shown.unread())), options);
        });
    }

    private Expansion.Source source(RedditUrl.Comments url) {
        return new Expansion.Source() {
            @Override
            public CompletableFuture<Things> children(List<String> ids) {
                String query =
                        sort() + "&api_type=json&link_id=t3_" + url.postId() + "&children=" + String.join(",", ids);
                return Futures.map(api.moreChildren(session, query), reply -> {
                    JsonNode things = reply.path("json").path("data").path("things");
                    JsonNode errors = reply.path("json").path("errors");
                    expect(errors.isEmpty() && (things.isArray() || errors.isArray()), "more comments");
                    return Things.of(things);
                });
            }

            @Override
            public CompletableFuture<Things> branch(String commentId) {
                return Futures.map(api.get(session, url.branch(commentId).path(), sort()), RedditCrawl::commentsIn);
            }
        };
    }

    private static Things commentsIn(JsonNode threadReply) {
        JsonNode things = Things.inListing(threadReply.path(1));
        expect(things.isArray(), "a thread");
        return Things.of(things);
    }

    private static void expect(boolean shapeIsRight, String asked) {
        if (!shapeIsRight) {
            throw new FetchException(
                    Reason.BAD_RESPONSE, "Reddit was asked for " + asked + " and sent other JSON. Try again later.");
        }
    }

    private String sort() {
        return "sort=" + option(RedditOptions.SORT);
    }

    private <T> T option(Option<T> option) {
        return options.get(option).orElseThrow();
    }
}
