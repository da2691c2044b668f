package io.fetchcache.testing.threads;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import tools.jackson.databind.node.StringNode;

/** Writes replies in the shape of Reddit's. A parent is given by its full name: {@code t3_POST} or {@code t1_ID}. */
public final class RedditJson {
    private RedditJson() {}

    /** A text post titled "Tides", followed by {@code things}. */
    public static String thread(String postId, String... things) {
        return threadOf(post(postId, "\"is_self\":true,\"selftext\":\"Why two a day?\""), things);
    }

    public static String threadOf(String post, String... things) {
        return "[" + listing(post) + "," + listing(things) + "]";
    }

    /** A post with {@code members} after the usual ones, which they may override. */
    public static String post(String id, String members) {
        return "{\"kind\":\"t3\",\"data\":{\"id\":\"" + id + "\",\"title\":\"Tides\",\"author\":\"poster\","
                + "\"subreddit\":\"sea\",\"score\":40,\"upvote_ratio\":0.9,\"num_comments\":7,"
                + "\"created_utc\":1700000000.0,\"permalink\":\"/r/sea/comments/" + id + "/tides/\","
                + "\"url\":\"/r/sea/comments/" + id + "/tides/\"," + members + "}}";
    }

    /** A comment whose author is "by_" and its id. */
    public static String comment(String id, String parent, String body, String... replies) {
        return "{\"kind\":\"t1\",\"data\":{\"id\":\"" + id + "\",\"parent_id\":\"" + parent + "\",\"author\":\""
                + (body.equals("[deleted]") ? body : "by_" + id) + "\",\"score\":3,\"created_utc\":1700000100.0,"
                + "\"all_awardings\":[{\"id\":\"unused\"}],\"body\":" + quoted(body) + ",\"replies\":"
                + (replies.length == 0 ? "\"\"" : listing(replies)) + "}}";
    }

    /** A {@code more} node; with no ids, a "continue this thread" link. */
    public static String more(String parent, List<String> ids) {
        return "{\"kind\":\"more\",\"data\":{\"id\":\"" + (ids.isEmpty() ? "_" : ids.get(0)) + "\",\"parent_id\":\""
                + parent + "\",\"count\":" + ids.size() + ",\"children\":"
                + ids.stream().map(RedditJson::quoted).collect(Collectors.joining(",", "[", "]")) + "}}";
    }

    public static String listing(String... things) {
        return Arrays.stream(things)
                .collect(Collectors.joining(",", "{\"kind\":\"Listing\",\"data\":{\"children\":[", "]}}"));
    }

    /** {@code text} as a JSON string. */
    public static String quoted(String text) {
        return StringNode.valueOf(text).toString();
    }
}
