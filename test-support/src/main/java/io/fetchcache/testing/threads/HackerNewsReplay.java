package io.fetchcache.testing.threads;

import io.fetchcache.testing.Answer;
import io.fetchcache.testing.Origin;
import java.util.Arrays;

/** The APIs of Hacker News on loopback. For what it lacks, Algolia answers 404 and Firebase null. */
public final class HackerNewsReplay implements AutoCloseable {
    private final Origin algolia = Origin.start();
    private final Origin firebase = Origin.start();

    public HackerNewsReplay() {
        firebase.serveOthers(Answer.json("null"));
    }

    public Origin algolia() {
        return algolia;
    }

    public Origin firebase() {
        return firebase;
    }

    /** Serves from Algolia a story titled "Tides" with these {@linkplain #comment comments}. */
    public void serveStory(long id, String... comments) {
        serveTree(
                id,
                Answer.json("{\"id\":" + id + ",\"title\":\"Tides\",\"author\":\"poster\",\"points\":40,\"text\":null,"
                        + "\"url\":\"https://sea.example/tides\",\"created_at_i\":1700000000,\"parent_id\":null,"
                        + "\"children\":[" + String.join(",", comments) + "]}"));
    }

    public void serveTree(long id, Origin.Handler handler) {
        algolia.serve("/api/v1/items/" + id, handler);
    }

    /** Serves from Firebase an item with {@code members}, whose author is "by_" and its id. */
    public void serveItem(long id, String members, long... kids) {
        serveItem(
                id,
                Answer.json("{\"id\":" + id + ",\"by\":\"by_" + id + "\",\"time\":1700000000,\"kids\":"
                        + Arrays.toString(kids) + "," + members + "}"));
    }

    public void serveItem(long id, Origin.Handler handler) {
        firebase.serve("/v0/item/" + id + ".json", handler);
    }

    /** A node of Algolia's tree whose author is "by_" and its id. With no text, it is a deleted one. */
    public static String comment(long id, String html, String... replies) {
        String said = html.isEmpty()
                ? "\"author\":null,\"text\":null"
                : "\"author\":\"by_" + id + "\",\"text\":" + RedditJson.quoted(html);
        return "{\"id\":" + id + "," + said + ",\"points\":null,\"created_at_i\":1700000100,\"children\":["
                + String.join(",", replies) + "]}";
    }

    @Override
    public void close() {
        algolia.close();
        firebase.close();
    }
}
