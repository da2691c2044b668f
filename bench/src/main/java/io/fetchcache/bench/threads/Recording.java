package io.fetchcache.bench.threads;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fetchcache.domain.Engine;
import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Format;
import io.fetchcache.domain.Option;
import io.fetchcache.domain.Outcome;
import io.fetchcache.engine.core.UpstreamClient;
import io.fetchcache.engine.threads.ThreadOptions;
import io.fetchcache.engine.threads.hackernews.HackerNewsEngine;
import io.fetchcache.engine.threads.reddit.RedditEngine;
import io.fetchcache.engine.threads.reddit.RedditOptions;
import io.fetchcache.testing.Answer;
import io.fetchcache.testing.threads.HackerNewsReplay;
import io.fetchcache.testing.threads.RedditReplay;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.zip.GZIPInputStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * A recorded thread, and what its engine made of it when it was replayed on loopback.
 *
 * @param recordedBytes the size of all its replies
 * @param parents the parent of each recorded comment that has text
 */
record Recording(String name, long recordedBytes, Map<String, String> parents, Map<Format, String> rendered) {
    private static final Set<String> NO_TEXT = Set.of("[deleted]", "[removed]");
    private static final EngineOptions EVERYTHING =
            EngineOptions.NONE.with(RedditOptions.EXPAND, 40).with(ThreadOptions.MAX_COMMENTS, 5000);

    /** Replays a folder whose {@code requests.tsv} has a heading, and then method, path, parameters and file. */
    static Recording ofReddit(Path folder, UpstreamClient client) throws IOException {
        try (RedditReplay reddit = new RedditReplay()) {
            List<String[]> requests = Files.readAllLines(folder.resolve("requests.tsv")).stream()
                    .skip(1)
                    .map(line -> line.split("\t", -1))
                    .toList();
            long bytes = 0;
            for (String[] request : requests) {
                String reply = read(folder.resolve(request[3]));
                bytes += size(reply);
                if (request[1].startsWith(RedditReplay.MORE_PATH)) {
                    reddit.pool(reply);
                } else {
                    reddit.serve(request[1].replaceFirst("/$", ""), reply);
                }
            }
            Map<String, String> parents = new HashMap<>();
            reddit.pooled().stream()
                    .filter(data -> !NO_TEXT.contains(data.path("body").asString()))
                    .forEach(data -> parents.put(
                            data.path("id").asString(),
                            data.path("parent_id").asString().substring("t1_".length())));
            Engine engine =
                    RedditEngine.builder(client).baseUrl(reddit.baseUrl()).build();
            String url = "https://www.reddit.com" + requests.get(0)[1];
            return new Recording("reddit " + folder.getFileName(), bytes, parents, fetch(engine, url));
        }
    }

    /** Replays one reply of Algolia's {@code items} endpoint. */
    static Recording ofHackerNews(Path file, UpstreamClient client) throws IOException {
        try (HackerNewsReplay apis = new HackerNewsReplay()) {
            String reply = read(file);
            JsonNode story = JsonMapper.shared().readTree(reply);
            long id = story.path("id").asLong();
            apis.serveTree(id, Answer.json(reply));
            Map<String, String> parents = new HashMap<>();
            collectParents(story, parents);
            Engine engine = HackerNewsEngine.builder(client)
                    .algoliaUrl(apis.algolia().url(""))
                    .firebaseUrl(apis.firebase().url(""))
                    .build();
            String url = "https://news.ycombinator.com/item?id=" + id;
            return new Recording("hackernews " + id, size(reply), parents, fetch(engine, url));
        }
    }

    /** The rows of the JSON document. */
    JsonNode comments() {
        return JsonMapper.shared().readTree(rendered.get(Format.JSON)).path("comments");
    }

    /** Whether the document has every recorded comment with text, once and under its parent, and no other. */
    boolean isComplete() {
        List<Map.Entry<String, String>> shown = comments()
                .valueStream()
                .filter(row -> !NO_TEXT.contains(row.path("body").asString()))
                .map(row -> Map.entry(
                        row.path("id").asString(), row.path("parent_id").asString()))
                .toList();
        return shown.size() == parents.size() && Set.copyOf(shown).equals(parents.entrySet());
    }

    long sizeAs(Format format) {
        return size(rendered.getOrDefault(format, ""));
    }

    private static void collectParents(JsonNode item, Map<String, String> parents) {
        for (JsonNode reply : item.path("children")) {
            if (reply.path("text").isString()) {
                parents.put(reply.path("id").asString(), item.path("id").asString());
            }
            collectParents(reply, parents);
        }
    }

    private static Map<Format, String> fetch(Engine engine, String url) {
        Map<Format, String> rendered = new EnumMap<>(Format.class);
        for (Format format : Format.values()) {
            FetchRequest request = engine.claim(FetchRequest.of(url, EVERYTHING.with(Option.FORMAT, format)))
                    .orElseThrow();
            Outcome outcome = engine.fetch(request, Optional.empty()).join();
            rendered.put(format, ((Outcome.Fetched) outcome).document().text().toString());
        }
        return rendered;
    }

    private static String read(Path file) throws IOException {
        try (InputStream stored = Files.newInputStream(file);
                InputStream plain = file.toString().endsWith(".gz") ? new GZIPInputStream(stored) : stored) {
            return new String(plain.readAllBytes(), UTF_8);
        }
    }

    private static long size(String text) {
        return text.getBytes(UTF_8).length;
    }
}
