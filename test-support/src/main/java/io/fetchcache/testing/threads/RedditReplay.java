package io.fetchcache.testing.threads;

import com.sun.net.httpserver.HttpExchange;
import io.fetchcache.testing.Answer;
import io.fetchcache.testing.Origin;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Reddit's API on loopback. It serves replies by path, issues tokens, and answers {@code morechildren} from a pool of
 * every comment that it was given, so that it suits a client however that batches its ids.
 */
public final class RedditReplay implements AutoCloseable {
    public static final String TOKEN_PATH = "/api/v1/access_token";
    public static final String MORE_PATH = "/api/morechildren";

    private final Origin origin = Origin.start();
    private final Map<String, ObjectNode> pool = new LinkedHashMap<>();
    private final AtomicInteger tokensIssued = new AtomicInteger();
    private volatile int lastExpiredToken;

    public RedditReplay() {
        origin.serve(TOKEN_PATH, this::issueToken);
        serve(MORE_PATH, this::moreChildren);
    }

    public Origin origin() {
        return origin;
    }

    public String baseUrl() {
        return origin.url("");
    }

    /** Answers {@code path}, with and without {@code .json}, unless the request's token has expired. */
    public void serve(String path, Origin.Handler handler) {
        Origin.Handler checked =
                exchange -> (hasExpiredToken(exchange) ? Answer.status(401) : handler).handle(exchange);
        origin.serve(path, checked);
        origin.serve(path + ".json", checked);
    }

    /** Serves {@code json} at {@code path}, and pools its comments. */
    public void serve(String path, String json) {
        serve(path, Answer.json(json));
        pool(json);
    }

    /** Makes every comment in {@code json} available to {@code morechildren}. */
    public synchronized void pool(String json) {
        collect(JsonMapper.shared().readTree(json));
    }

    /** The {@code data} of every pooled comment. */
    public synchronized List<JsonNode> pooled() {
        return pool.values().stream().map(thing -> thing.path("data")).toList();
    }

    /** From now on, the tokens issued so far get 401. */
    public void expireTokens() {
        lastExpiredToken = tokensIssued.get();
    }

    /** The ids of each {@code morechildren} call so far. */
    public List<List<String>> batches() {
        return origin.requests().stream()
                .map(Origin.Received::uri)
                .filter(uri -> uri.getPath().startsWith(MORE_PATH))
                .map(RedditReplay::askedIds)
                .toList();
    }

    /** Answers with a new token that lasts an hour. */
    public void issueToken(HttpExchange exchange) throws IOException {
        Answer.json("{\"access_token\":\"token-" + tokensIssued.incrementAndGet() + "\",\"expires_in\":3600}")
                .handle(exchange);
    }

    /** Answers with each comment asked for and its descendants, flat and parents first. */
    public void moreChildren(HttpExchange exchange) throws IOException {
        ObjectNode reply = JsonMapper.shared().createObjectNode();
        ObjectNode json = reply.putObject("json");
        json.putArray("errors");
        json.putObject("data").putArray("things").addAll(withDescendants(askedIds(exchange.getRequestURI())));
        Answer.json(reply.toString()).handle(exchange);
    }

    private synchronized List<JsonNode> withDescendants(List<String> asked) {
        List<String> ids =
                new ArrayList<>(asked.stream().filter(pool::containsKey).toList());
        for (int i = 0; i < ids.size(); i++) {
            String parent = "t1_" + ids.get(i);
            pool.forEach((id, thing) -> {
                if (thing.at("/data/parent_id").asString().equals(parent) && !ids.contains(id)) {
                    ids.add(id);
                }
            });
        }
        return ids.stream().<JsonNode>map(pool::get).toList();
    }

    private void collect(JsonNode node) {
        if (node.path("kind").asString("").equals("t1")) {
            ObjectNode data = (ObjectNode) node.path("data");
            JsonNode replies = data.path("replies");
            pool.putIfAbsent(data.put("replies", "").path("id").asString(), (ObjectNode) node);
            collect(replies);
        } else {
            node.forEach(this::collect);
        }
    }

    private boolean hasExpiredToken(HttpExchange exchange) {
        String header = exchange.getRequestHeaders().getFirst("Authorization");
        return header != null && Integer.parseInt(header.substring("bearer token-".length())) <= lastExpiredToken;
    }

    private static List<String> askedIds(URI uri) {
        return Arrays.stream(uri.getQuery().split("&", -1))
                .filter(parameter -> parameter.startsWith("children="))
                .flatMap(parameter ->
                        Arrays.stream(parameter.substring("children=".length()).split(",", -1)))
                .toList();
    }

    @Override
    public void close() {
        origin.close();
    }
}
