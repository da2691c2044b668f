package io.fetchcache.bench.hits;

import static io.fetchcache.bench.hits.Contender.BASELINE;
import static io.fetchcache.bench.hits.Contender.MEMORY;
import static io.fetchcache.bench.hits.Contender.NGINX;
import static io.fetchcache.bench.hits.Contender.REDIS;
import static io.fetchcache.bench.hits.Contender.VARNISH;

import io.fetchcache.bench.Corpus;
import io.fetchcache.domain.Window;
import io.fetchcache.testing.Answer;
import io.fetchcache.testing.Origin;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Loads each contender with wrk, a second at a time and in turn, so that all meet the same machine. */
public final class HitBenchmark {
    static final String FIRST_WINDOW = "first window of 4 MB";
    static final String LAST_WINDOW = "last window of 4 MB";

    private static final String USAGE = """
            Usage: scripts/bench hits CORPUS [TRIALS [ROUNDS]]
              TRIALS  a regular expression that picks some, such as 'REST 64 KiB 1 key, (memory|nginx)'
              ROUNDS  how many times each is measured; 5 by default""";
    private static final int KIB = 1024;
    private static final int WINDOW_CHARS = 60_000;
    /** For each transport of each JVM, which compiles on the cores that the load also uses. */
    private static final int JAVA_WARM_UP_SECONDS = 12;

    private final Corpus corpus;
    private final Origin origin = Origin.start();
    private final Map<String, Page> pagesByPath = new HashMap<>();

    private HitBenchmark(Corpus corpus) {
        this.corpus = corpus;
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        if (arguments.length < 1 || arguments.length > 3) {
            System.err.println(USAGE);
            System.exit(2);
        }
        HitBenchmark benchmark = new HitBenchmark(new Corpus(Path.of(arguments[0])));
        try (benchmark.origin) {
            List<Trial> trials = benchmark.prepare(Pattern.compile(arguments.length > 1 ? arguments[1] : ""));
            benchmark.measure(trials, arguments.length > 2 ? Integer.parseInt(arguments[2]) : 5);
            new Report(trials).print();
        }
    }

    private List<Workload> workloads() {
        List<Contender> caches = List.of(MEMORY, REDIS, NGINX, VARNISH);
        List<Contender> all = List.of(MEMORY, REDIS, NGINX, VARNISH, BASELINE);
        List<Contender> ours = List.of(MEMORY);
        List<Workload> workloads = new ArrayList<>();
        for (int keys : List.of(1, 500)) {
            workloads.add(workload("REST", Transport.REST, 4, keys, caches));
            workloads.add(workload("REST", Transport.REST, 64, keys, all));
            workloads.add(workload("loader", Transport.LOADER, 64, keys, ours));
            workloads.add(workload("MCP", Transport.MCP, 64, keys, ours));
            workloads.add(workload("bare text", Transport.BARE_TEXT, 64, keys, ours));
            // With the others, that is as many as fit in the default cache.
            workloads.add(workload("REST", Transport.REST, 1024, Math.min(keys, 16), caches));
        }
        workloads.add(new Workload(FIRST_WINDOW, Transport.REST, () -> List.of(windowOfLargest(0)), ours));
        workloads.add(new Workload(LAST_WINDOW, Transport.REST, () -> List.of(windowOfLargest(1)), ours));
        return workloads;
    }

    private Workload workload(String way, Transport transport, int kibibytes, int keys, List<Contender> contenders) {
        String size = kibibytes < KIB ? kibibytes + " KiB" : kibibytes / KIB + " MiB";
        return new Workload(
                way + " " + size + " " + keys + (keys == 1 ? " key" : " keys"),
                transport,
                () -> IntStream.range(0, keys)
                        .mapToObj(key -> page(kibibytes * KIB, key))
                        .toList(),
                contenders);
    }

    /** The window that lies {@code share} of the way from the first to the last. */
    private Page windowOfLargest(int share) {
        Page page = page(4_000_000, 0);
        int lastStart = page.text().codePointCount(0, page.text().length()) - WINDOW_CHARS;
        return page.with(new Window(share * lastStart, WINDOW_CHARS));
    }

    private Page page(int bytes, int number) {
        return pagesByPath.computeIfAbsent("/articles/" + bytes + "/a-page-of-real-text-" + number, path -> {
            String text = corpus.text(bytes, number);
            return new Page(origin.serve(path, Answer.text(text)), text, Window.WHOLE);
        });
    }

    private List<Trial> prepare(Pattern wanted) throws IOException, InterruptedException {
        Servers servers = new Servers(origin);
        List<Trial> trials = new ArrayList<>();
        for (Workload workload : workloads()) {
            for (Contender contender : workload.contenders()) {
                if (wanted.matcher(workload.name() + ", " + contender.label).find()) {
                    trials.add(new Trial(workload, contender, servers));
                }
            }
        }
        System.err.println("Filling and warming " + trials.size() + " trials");
        for (Trial trial : trials) {
            trial.checkReplies();
        }
        for (Trial trial : trials) {
            trial.warmUp(1);
        }
        Set<List<?>> compiled = new HashSet<>();
        for (Trial trial : trials) {
            if (trial.contender.isJava() && compiled.add(List.of(trial.contender, trial.workload.transport()))) {
                trial.warmUp(JAVA_WARM_UP_SECONDS);
            }
        }
        return trials;
    }

    private void measure(List<Trial> trials, int rounds) throws IOException, InterruptedException {
        int originRequests = origin.requests().size();
        List<Trial> order = new ArrayList<>(trials);
        for (int round = 1; round <= rounds; round++) {
            System.err.println("Round " + round + " of " + rounds);
            order.forEach(Trial::measure);
            Collections.reverse(order);
        }
        for (Trial trial : trials) {
            trial.checkReplies();
        }
        if (origin.requests().size() != originRequests) {
            throw new IllegalStateException("Some requests were not hits: they reached the origin.");
        }
    }
}
