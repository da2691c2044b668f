package io.fetchcache.bench.threads;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.Engine;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Outcome;
import io.fetchcache.engine.core.HostBudget;
import io.fetchcache.engine.core.UpstreamClient;
import io.fetchcache.engine.core.address.AddressGuard;
import io.fetchcache.engine.threads.discourse.DiscourseEngine;
import io.fetchcache.engine.threads.github.GitHubEngine;
import io.fetchcache.engine.threads.stackexchange.StackExchangeEngine;
import io.fetchcache.testing.Answer;
import io.fetchcache.testing.Origin;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import okhttp3.HttpUrl;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Times a whole fetch by the GitHub, Stack Exchange and Discourse engines from a loopback server, on recorded posts and
 * on ten times as many. Its argument is the folder of recordings. It exits with 1 if a post went missing.
 */
public final class SiteBenchmark {
    private static final int WARM_UP_POSTS = 20_000;
    private static final int TIMED_RUNS = 11;
    private static final int PAGE_SIZE = 100;

    private final Path folder;
    private final Origin origin;

    private SiteBenchmark(Path folder, Origin origin) {
        this.folder = folder;
        this.origin = origin;
    }

    public static void main(String[] arguments) {
        if (arguments.length != 1) {
            System.err.println("Usage: SiteBenchmark FOLDER_OF_RECORDED_REPLIES");
            System.exit(2);
        }
        try (Origin origin = Origin.start();
                UpstreamClient client = UpstreamClient.builder()
                        .guard(AddressGuard.allowing(List.of("127.0.0.1/32")))
                        .hostBudget(new HostBudget(4, Duration.ZERO))
                        .build()) {
            new SiteBenchmark(Path.of(arguments[0]), origin).run(client);
        }
    }

    private void run(UpstreamClient client) {
        System.out.println("| document | posts | characters | CPU | CPU for ten times the posts | ratio |");
        System.out.println("| --- | --- | --- | --- | --- | --- |");
        Engine github = GitHubEngine.builder(client)
                .apiUrl(origin.url(""))
                .rawUrl(origin.url(""))
                .build();
        Engine stackExchange =
                StackExchangeEngine.builder(client).apiUrl(origin.url("")).build();
        report("GitHub issue", github, 29, "comments", this::serveIssue);
        report("Stack Exchange question", stackExchange, 25, "answers", this::serveQuestion);
        report("Discourse topic", DiscourseEngine.builder(client).build(), 446, "posts", this::serveTopic);
    }

    private String serveIssue(int count) {
        List<String> comments = copies(read("github/comments-long.json"), count, "id");
        origin.serve(
                "/repos/o/r/issues/1",
                Answer.json(((ObjectNode) read("github/issue-187.json"))
                        .put("comments", count)
                        .toString()));
        for (int page = 1; (page - 1) * PAGE_SIZE < count; page++) {
            Answer answer = Answer.json("[" + page(comments, page) + "]");
            origin.serve(
                    page == 1 ? "/repos/o/r/issues/1/comments" : "/page/" + page,
                    page * PAGE_SIZE < count
                            ? answer.withHeader("Link", "</page/" + (page + 1) + ">; rel=\"next\"")
                            : answer);
        }
        return "https://github.com/o/r/issues/1";
    }

    private String serveQuestion(int count) {
        List<String> answers = copies(read("stackexchange/answers.json").path("items"), count, "answer_id");
        origin.serveOthers(Answer.json("{\"items\":[]}"));
        origin.serve(
                "/2.3/questions/11227809",
                Answer.json(read("stackexchange/question.json").toString()));
        origin.serve("/2.3/questions/11227809/answers", exchange -> {
            int page = Integer.parseInt(query(exchange.getRequestURI(), "page").get(0));
            Answer.json("{\"items\":[" + page(answers, page) + "],\"has_more\":" + (page * PAGE_SIZE < count) + "}")
                    .handle(exchange);
        });
        return "https://stackoverflow.com/q/11227809";
    }

    private String serveTopic(int count) {
        List<String> posts =
                copies(read("discourse/topic-2108-end.json").at("/post_stream/posts"), count, "id", "post_number");
        origin.serve(
                "/t/1.json",
                Answer.json("{\"title\":\"Topic\",\"post_stream\":{\"posts\":" + posts.subList(0, 20) + ",\"stream\":"
                        + IntStream.rangeClosed(1, count).boxed().toList() + "}}"));
        origin.serve("/t/1/posts.json", exchange -> {
            List<String> asked = query(exchange.getRequestURI(), "post_ids[]").stream()
                    .map(id -> posts.get(Integer.parseInt(id) - 1))
                    .toList();
            Answer.json("{\"post_stream\":{\"posts\":" + asked + "}}").handle(exchange);
        });
        return origin.url("/t/1");
    }

    private static void report(String name, Engine engine, int count, String countField, IntFunction<String> serve) {
        // Pacing makes a run last longer than its work, so the warm-up is bounded in runs as well as in posts.
        String large = serve.apply(10 * count);
        IntStream.range(0, Math.min(40, WARM_UP_POSTS / (10 * count))).forEach(run -> fetch(engine, large));
        double tenfold = medianMillis(engine, large, countField, 10 * count);
        String small = serve.apply(count);
        double once = medianMillis(engine, small, countField, count);
        System.out.printf(
                "| %s | %,d | %,d | %.1f ms | %.1f ms | %.1f |%n",
                name, count, fetch(engine, small).text().length(), once, tenfold, tenfold / once);
    }

    private static double medianMillis(Engine engine, String url, String countField, int count) {
        long[] nanos = new long[TIMED_RUNS];
        for (int run = 0; run < TIMED_RUNS; run++) {
            long start = clientCpuNanos();
            Document document = fetch(engine, url);
            nanos[run] = clientCpuNanos() - start;
            if (!Integer.toString(count).equals(document.metadata().get(countField))) {
                throw new AssertionError(url + " lacks some of its " + count + " " + countField);
            }
        }
        Arrays.sort(nanos);
        return nanos[TIMED_RUNS / 2] / 1e6;
    }

    /** The CPU time of all Java threads but the loopback server's. */
    private static long clientCpuNanos() {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        long total = 0;
        for (ThreadInfo thread : threads.getThreadInfo(threads.getAllThreadIds())) {
            if (thread != null
                    && !thread.getThreadName().startsWith("pool-")
                    && !thread.getThreadName().startsWith("HTTP-")) {
                total += Math.max(0, threads.getThreadCpuTime(thread.getThreadId()));
            }
        }
        return total;
    }

    private static Document fetch(Engine engine, String url) {
        FetchRequest claimed = engine.claim(FetchRequest.of(url)).orElseThrow();
        return ((Outcome.Fetched) engine.fetch(claimed, Optional.empty()).join()).document();
    }

    /** The recorded posts, repeated up to {@code count} and numbered from 1 in {@code idFields}. */
    private static List<String> copies(JsonNode recorded, int count, String... idFields) {
        List<String> posts = new ArrayList<>();
        for (int id = 1; id <= count; id++) {
            ObjectNode post = (ObjectNode) recorded.path(id % recorded.size());
            for (String field : idFields) {
                post.put(field, id);
            }
            posts.add(post.toString());
        }
        return posts;
    }

    private static String page(List<String> posts, int page) {
        return String.join(",", posts.subList((page - 1) * PAGE_SIZE, Math.min(posts.size(), page * PAGE_SIZE)));
    }

    private List<String> query(URI request, String name) {
        return HttpUrl.get(origin.url(request.toString())).queryParameterValues(name);
    }

    private JsonNode read(String file) {
        return JsonMapper.shared().readTree(folder.resolve(file));
    }
}
