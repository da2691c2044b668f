package io.fetchcache.bench.threads;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.Format;
import io.fetchcache.domain.Option;
import io.fetchcache.engine.core.HostBudget;
import io.fetchcache.engine.core.UpstreamClient;
import io.fetchcache.engine.threads.ThreadOptions;
import io.fetchcache.engine.threads.internal.render.CommentRows;
import io.fetchcache.engine.threads.internal.render.Markdown;
import io.fetchcache.engine.threads.internal.render.Rendition;
import io.fetchcache.engine.threads.internal.tree.Caps;
import io.fetchcache.engine.threads.internal.tree.Comment;
import io.fetchcache.engine.threads.internal.tree.CommentTree;
import io.fetchcache.engine.threads.internal.tree.Selection;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/**
 * Replays recorded threads through the engines, and reports completeness, sizes and rendering time.
 *
 * <p>Its argument is a folder. Below it, each {@code thread.json[.gz]} beside a {@code requests.tsv} is a Reddit
 * thread, and each {@code algolia-item-*.json} a Hacker News item. It exits with 1 if a comment went missing.
 */
public final class ThreadBenchmark {
    private static final int WARM_UP_RUNS = 200;
    private static final int TIMED_RUNS = 31;

    private ThreadBenchmark() {}

    public static void main(String[] arguments) throws IOException {
        List<Recording> recordings = arguments.length == 1 ? replay(Path.of(arguments[0])) : List.of();
        if (recordings.isEmpty()) {
            System.err.println("Usage: ThreadBenchmark FOLDER_OF_RECORDED_REPLIES");
            System.exit(2);
        }
        printSizes(recordings);
        printTimes(recordings.stream()
                .max(Comparator.comparingInt(recording -> recording.parents().size()))
                .orElseThrow());
        System.exit(recordings.stream().allMatch(Recording::isComplete) ? 0 : 1);
    }

    private static List<Recording> replay(Path folder) throws IOException {
        List<Recording> recordings = new ArrayList<>();
        try (Stream<Path> files = Files.walk(folder);
                UpstreamClient client = UpstreamClient.builder()
                        .hostBudget(new HostBudget(4, Duration.ZERO))
                        .build()) {
            for (Path file : files.sorted().toList()) {
                String name = file.getFileName().toString();
                if (name.startsWith("thread.json")) {
                    recordings.add(Recording.ofReddit(Objects.requireNonNull(file.getParent()), client));
                } else if (name.startsWith("algolia-item-")) {
                    recordings.add(Recording.ofHackerNews(file, client));
                }
            }
        }
        return recordings;
    }

    private static void printSizes(List<Recording> recordings) {
        System.out.println("| thread | comments with text | complete | recorded bytes | markdown | toon | json |");
        System.out.println("| --- | --- | --- | --- | --- | --- | --- |");
        for (Recording recording : recordings) {
            System.out.printf(
                    "| %s | %,d | %s | %,d |",
                    recording.name(),
                    recording.parents().size(),
                    recording.isComplete() ? "yes" : "NO",
                    recording.recordedBytes());
            for (Format format : List.of(Format.MARKDOWN, Format.TOON, Format.JSON)) {
                System.out.printf(" %.1f%% |", 100.0 * recording.sizeAs(format) / recording.recordedBytes());
            }
            System.out.println();
        }
    }

    private static void printTimes(Recording largest) {
        List<Comment> once = copies(largest.comments(), 1);
        List<Comment> tenfold = copies(largest.comments(), 10);
        System.out.printf(
                "%n| median thread CPU | %,d comments | %,d comments | ratio |%n", once.size(), tenfold.size());
        System.out.println("| --- | --- | --- | --- |");
        for (Format format : Format.values()) {
            EngineOptions options = ThreadOptions.DEFAULTS.with(Option.FORMAT, format);
            medianMillis(once, options, WARM_UP_RUNS);
            // The large one goes first, so that the compiler has finished by the time of the small one.
            double large = medianMillis(tenfold, options, TIMED_RUNS);
            double small = medianMillis(once, options, TIMED_RUNS);
            System.out.printf("| %s | %.1f ms | %.1f ms | %.1f |%n", format, small, large, large / small);
        }
    }

    /** The thread's comments, {@code times} over and each time under other ids. */
    private static List<Comment> copies(JsonNode rows, int times) {
        List<Comment> comments = new ArrayList<>();
        String post = rows.path(0).path("parent_id").asString();
        for (int copy = 0; copy < times; copy++) {
            for (JsonNode row : rows) {
                String parent = row.path("parent_id").asString();
                comments.add(new Comment(
                        row.path("id").asString() + copy,
                        parent.equals(post) ? "" : parent + copy,
                        row.path("author").asString(),
                        OptionalLong.of(row.path("score").asLong(0)),
                        row.path("created").asLong(),
                        row.path("body").asString()));
            }
        }
        return comments;
    }

    /** Times all that comes after parsing: building the tree, applying the caps, writing and encoding. */
    private static double medianMillis(List<Comment> comments, EngineOptions options, int runs) {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        long[] nanos = new long[runs];
        for (int run = 0; run < runs; run++) {
            long start = threads.getCurrentThreadCpuTime();
            CommentTree tree = new CommentTree();
            comments.forEach(tree::add);
            Document document = new Comments(tree.select(Caps.NONE, List.of()), options).render(options);
            nanos[run] = threads.getCurrentThreadCpuTime() - start;
            if (document.text().length() < comments.size()) {
                throw new AssertionError("the comments were not rendered");
            }
        }
        Arrays.sort(nanos);
        return nanos[runs / 2] / 1e6;
    }

    /** A thread without its post, which costs the same whatever the number of comments. */
    private record Comments(Selection shown, EngineOptions options) implements Rendition {
        @Override
        public Markdown markdown() {
            return new Markdown("Thread")
                    .comments("Comments", shown, new Markdown.Context("", "", "as recorded", "", ""));
        }

        @Override
        public void fill(ObjectNode root) {
            CommentRows.put(root, shown, options, /* scored= */ true, StringNode::valueOf);
        }

        @Override
        public String title() {
            return "Thread";
        }
    }
}
