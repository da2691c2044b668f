package io.fetchcache.engine.threads.reddit;

import io.fetchcache.domain.Document;
import io.fetchcache.engine.threads.internal.Json;
import io.fetchcache.engine.threads.internal.render.Markdown;
import io.fetchcache.engine.threads.internal.render.Rendition;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A page of a subreddit's posts.
 *
 * @param next the post that the next page follows; empty on the last page
 */
record ListingRendition(RedditUrl.Listing url, List<Post> posts, String next) implements Rendition {

    static ListingRendition of(RedditUrl.Listing url, JsonNode listing) {
        List<Post> posts = Things.inListing(listing)
                .valueStream()
                .filter(thing -> Json.text(thing, "kind").equals("t3"))
                .map(thing -> new Post(thing.path("data")))
                .toList();
        return new ListingRendition(url, posts, Json.line(listing.path("data"), "after"));
    }

    @Override
    public Markdown markdown() {
        Markdown markdown = new Markdown(title());
        int rank = 0;
        for (Post post : posts) {
            String thread = new RedditUrl.Comments(post.id(), "", 0, "").canonical();
            markdown.listed(++rank, post.title(), post.link(), post.byline(), thread);
        }
        if (posts.isEmpty()) {
            markdown.paragraph("No posts.");
        }
        return next.isEmpty()
                ? markdown
                : markdown.paragraph("Next page: " + url.pageAfter(next).canonical());
    }

    @Override
    public void fill(ObjectNode root) {
        root.put("subreddit", url.subreddit()).put("sort", url.sort());
        if (!url.period().isEmpty()) {
            root.put("t", url.period());
        }
        ArrayNode rows = root.putArray("posts");
        posts.forEach(post -> post.fill(rows.addObject()));
    }

    @Override
    public Document describe(Document document) {
        return document.with("posts", Integer.toString(posts.size()));
    }

    @Override
    public String title() {
        return "r/" + url.subreddit() + ": " + url.sort() + (url.period().isEmpty() ? "" : " (" + url.period() + ")");
    }
}
