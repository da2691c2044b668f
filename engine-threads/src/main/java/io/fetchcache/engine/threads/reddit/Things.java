package io.fetchcache.engine.threads.reddit;

import io.fetchcache.engine.threads.internal.Json;
import io.fetchcache.engine.threads.internal.tree.Comment;
import io.fetchcache.engine.threads.internal.tree.Gap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** The comments and {@code more} nodes in one reply from Reddit, whether it nests them or lists them flat. */
record Things(List<Comment> comments, List<Gap> gaps) {
    private static final Set<String> FIELDS = Set.of(("kind data children after json errors things reason error"
                    + " access_token expires_in id parent_id author score score_hidden body created_utc replies count title"
                    + " subreddit upvote_ratio num_comments url permalink selftext is_self removed_by_category"
                    + " crosspost_parent_list gallery_data items media_id caption outbound_url media_metadata s u gif"
                    + " poll_data options text vote_count")
            .split(" ", -1));
    private static final Set<String> MAPS = Set.of("media_metadata");
    private static final Set<String> GONE = Set.of("[deleted]", "[removed]", "[ Removed by Reddit ]");

    /** Any reply from Reddit, with the fields that this package reads. A missing node if it is not JSON. */
    static JsonNode parse(byte[] body) {
        return Json.read(body, FIELDS, MAPS);
    }

    /** The things in a Listing. */
    static JsonNode inListing(JsonNode listing) {
        return listing.path("data").path("children");
    }

    /** Reads an array of things and all their replies. */
    static Things of(JsonNode array) {
        Things things = new Things(new ArrayList<>(), new ArrayList<>());
        Queue<JsonNode> arrays = new ArrayDeque<>(List.of(array));
        while (!arrays.isEmpty()) {
            for (JsonNode thing : arrays.remove()) {
                JsonNode data = thing.path("data");
                String kind = Json.text(thing, "kind");
                if (kind.equals("more")) {
                    things.gaps.add(gap(data));
                } else if (kind.equals("t1") && RedditUrl.isId(Json.text(data, "id"))) {
                    things.comments.add(comment(data));
                    arrays.add(inListing(data.path("replies")));
                }
            }
        }
        return things;
    }

    boolean has(String commentId) {
        return comments.stream().anyMatch(comment -> comment.id().equals(commentId));
    }

    private static Comment comment(JsonNode data) {
        String body = Json.text(data, "body");
        return new Comment(
                Json.text(data, "id"),
                parentId(data),
                Post.authorOf(data),
                // While Reddit hides a score, it sends 1 in its place.
                Json.flag(data, "score_hidden") ? OptionalLong.empty() : OptionalLong.of(Json.number(data, "score")),
                Json.number(data, "created_utc"),
                GONE.contains(body) ? "" : body);
    }

    private static Gap gap(JsonNode data) {
        List<String> ids = data.path("children")
                .valueStream()
                .filter(JsonNode::isString)
                .map(JsonNode::stringValue)
                .filter(RedditUrl::isId)
                .toList();
        return new Gap(parentId(data), Math.max(ids.size(), (int) Json.number(data, "count")), ids);
    }

    private static String parentId(JsonNode data) {
        String fullName = Json.line(data, "parent_id");
        return fullName.substring(fullName.indexOf('_') + 1);
    }
}
