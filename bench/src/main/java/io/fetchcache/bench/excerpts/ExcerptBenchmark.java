package io.fetchcache.bench.excerpts;

import io.fetchcache.bench.Corpus;
import io.fetchcache.bench.Samples;
import io.fetchcache.convert.Conversion;
import io.fetchcache.convert.ConversionBudget;
import io.fetchcache.convert.html.HtmlToMarkdown;
import io.fetchcache.domain.Document;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.jsoup.Jsoup;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Measures how much of what was asked for is in the first reply, and how long a question takes. */
public final class ExcerptBenchmark {
    private static final String USAGE = """
            Usage: scripts/bench excerpts questions FOLDER tuning|held-out [MAX_CHARS]
                   scripts/bench excerpts anchors FOLDER
                   scripts/bench excerpts speed FOLDER""";

    private static final int SPEED_TEXT_CHARS = 400_000;
    private static final int SPEED_TEXTS = 30;
    private static final Pattern ADDRESS = Pattern.compile("\\]\\((?:[^()\\n]++|\\([^()\\n]*+\\))*+\\)");
    private static final Pattern NOT_A_LETTER = Pattern.compile("[^\\p{L}\\p{N}]+");

    private final ToolClient tool = new ToolClient();
    private final Map<String, List<Boolean>> found = new TreeMap<>();
    private final Map<String, Samples> sizes = new TreeMap<>();
    private final Path folder;

    private ExcerptBenchmark(Path folder) {
        this.folder = folder;
    }

    public static void main(String[] args) throws IOException {
        String name = args.length < 2 ? "" : args[0];
        if (name.equals("questions") && args.length >= 3) {
            int maxChars = args.length > 3 ? Integer.parseInt(args[3]) : 4000;
            new ExcerptBenchmark(Path.of(args[1])).questions(args[2].equals("held-out"), maxChars);
        } else if (name.equals("anchors")) {
            new ExcerptBenchmark(Path.of(args[1])).anchors();
        } else if (name.equals("speed")) {
            new ExcerptBenchmark(Path.of(args[1])).speed();
        } else {
            System.err.println(USAGE);
            System.exit(2);
        }
    }

    /** Of each text's questions, the first, third and so on are for tuning, and the others are held out. */
    private void questions(boolean heldOut, int maxChars) throws IOException {
        for (Map.Entry<String, JsonNode> label : labels().properties()) {
            tool.serve(Document.markdown(Files.readString(folder.resolve("pages/" + label.getKey() + ".md"))));
            JsonNode questions = label.getValue().path("questions");
            for (int i = heldOut ? 1 : 0; i < questions.size(); i += 2) {
                String question = questions.get(i).path("question").asString();
                String reply = tool.text(Map.of("query", question, "max_chars", maxChars));
                for (JsonNode evidence : questions.get(i).path("evidence")) {
                    record(label.getValue().path("group").asString(), label.getKey() + " " + question, reply, evidence);
                }
            }
        }
        report();
    }

    private void anchors() {
        for (Map.Entry<String, JsonNode> label : labels().properties()) {
            JsonNode anchors = label.getValue().path("anchors");
            if (anchors.isEmpty()) {
                continue;
            }
            String html = Corpus.unzip(folder.resolve("pages/" + label.getKey() + ".html.gz"));
            Conversion page =
                    HtmlToMarkdown.convert(Jsoup.parse(html, ToolClient.URL), false, ConversionBudget.unlimited());
            tool.serve(Document.markdown(page.text()).withAnchors(page.anchors()));
            for (Map.Entry<String, JsonNode> anchor : anchors.properties()) {
                String name = label.getKey() + " " + anchor.getKey();
                record(
                        "as fragment",
                        name,
                        tool.text(Map.of("url", ToolClient.URL + "#" + anchor.getKey())),
                        anchor.getValue());
                record("as query", name, tool.text(Map.of("query", anchor.getKey())), anchor.getValue());
            }
        }
        report();
    }

    private void speed() throws IOException {
        Corpus corpus = new Corpus(folder);
        Map<String, Samples> times = new TreeMap<>();
        for (int i = 0; i < SPEED_TEXTS; i++) {
            // The first half only warms the JVM up.
            if (i == SPEED_TEXTS / 2) {
                times.clear();
            }
            String text = corpus.text(SPEED_TEXT_CHARS, i * 50);
            tool.serve(Document.markdown(text));
            LuceneSearch lucene = null;
            for (int asked = 0; asked < 20; asked++) {
                int from = text.length() / 21 * asked;
                String question = "what "
                        + NOT_A_LETTER.matcher(text.substring(from, from + 60)).replaceAll(" ");
                String turn = asked == 0 ? "first question, " : "later question, ";
                long start = cpuNanos();
                tool.call(Map.of("query", question));
                times.computeIfAbsent(turn + "fetch_url", key -> new Samples()).add((cpuNanos() - start) / 1e6);
                start = cpuNanos();
                lucene = lucene == null ? new LuceneSearch(text) : lucene;
                lucene.best(question, 6000);
                times.computeIfAbsent(turn + "Lucene", key -> new Samples()).add((cpuNanos() - start) / 1e6);
            }
        }
        times.forEach((name, samples) -> System.out.println(name + ", ms of CPU time: " + samples));
    }

    /** Of all Java threads together, since a question is answered on a worker. It leaves out the JIT and the collector. */
    private static long cpuNanos() {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        return LongStream.of(threads.getAllThreadIds())
                .map(threads::getThreadCpuTime)
                .sum();
    }

    private JsonNode labels() {
        return JsonMapper.shared().readTree(Corpus.unzip(folder.resolve("truth.json.gz")));
    }

    private void record(String group, String name, String reply, JsonNode evidence) {
        boolean present = letters(ADDRESS.matcher(reply).replaceAll("]")).contains(letters(evidence.asString()));
        found.computeIfAbsent(group, key -> new ArrayList<>()).add(present);
        sizes.computeIfAbsent(group, key -> new Samples()).add(reply.codePointCount(0, reply.length()));
        if (!present) {
            System.err.println("Not found (" + group + "): " + name);
        }
    }

    private static String letters(String text) {
        return NOT_A_LETTER.matcher(text.toLowerCase(Locale.ROOT)).replaceAll("");
    }

    private void report() {
        sizes.forEach((group, size) -> {
            List<Boolean> results = found.getOrDefault(group, List.of());
            long count = results.stream().filter(present -> present).count();
            System.out.printf(
                    Locale.ROOT,
                    "%-12s %.3f (%d of %d), median reply %.0f characters%n",
                    group,
                    (double) count / results.size(),
                    count,
                    results.size(),
                    size.median());
        });
    }
}
