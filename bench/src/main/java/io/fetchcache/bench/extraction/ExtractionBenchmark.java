package io.fetchcache.bench.extraction;

import io.fetchcache.bench.LabelledPage;
import io.fetchcache.convert.html.HtmlToMarkdown;
import io.fetchcache.convert.html.content.MainContent;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import org.jsoup.Jsoup;

/** Writes the Markdown of every page in a set, for scoring, and prints what that costs beside parsing alone. */
public final class ExtractionBenchmark {
    private static final int WARM_UP_PAGES = 2000;
    private static final int ROUNDS = 5;
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private record Step(String name, BiFunction<String, String, Object> work) {}

    private static final List<Step> STEPS = List.of(
            new Step("parse", Jsoup::parse),
            new Step("parse, select", (html, url) -> MainContent.select(Jsoup.parse(html, url))),
            new Step("parse, select, write", HtmlToMarkdown::mainContent));

    private final List<LabelledPage> pages;
    private final List<String> sources;

    private ExtractionBenchmark(List<LabelledPage> pages) {
        this.pages = pages;
        sources = pages.stream().map(LabelledPage::html).toList();
    }

    public static void main(String[] arguments) throws IOException {
        if (arguments.length != 2) {
            throw new IllegalArgumentException("Expected: SET_FOLDER OUTPUT_FOLDER");
        }
        ExtractionBenchmark benchmark = new ExtractionBenchmark(LabelledPage.readSet(Path.of(arguments[0])));
        benchmark.writeMarkdown(Path.of(arguments[1]));
        benchmark.printTimings();
    }

    private void writeMarkdown(Path folder) throws IOException {
        for (int i = 0; i < pages.size(); i++) {
            LabelledPage page = pages.get(i);
            page.save(HtmlToMarkdown.mainContent(sources.get(i), page.url()).markdown(), folder);
        }
    }

    private void printTimings() {
        for (int done = 0; done < WARM_UP_PAGES; done += pages.size()) {
            round();
        }
        long[][] rounds = new long[ROUNDS][];
        Arrays.setAll(rounds, unused -> round());
        System.out.printf("%d pages, thread CPU time, median of %d rounds%n", pages.size(), ROUNDS);
        for (int step = 0; step < STEPS.size(); step++) {
            double nanos = median(rounds, step);
            System.out.printf(
                    Locale.ROOT,
                    "%-22s %6.2f ms a page  %5.2f times the parse%n",
                    STEPS.get(step).name(),
                    nanos / 1e6 / pages.size(),
                    nanos / median(rounds, 0));
        }
    }

    /** The nanoseconds of each step over all pages. Steps take turns, so a busy machine slows them alike. */
    private long[] round() {
        long[] nanos = new long[STEPS.size()];
        for (int i = 0; i < pages.size(); i++) {
            for (int step = 0; step < STEPS.size(); step++) {
                long start = THREADS.getCurrentThreadCpuTime();
                var unused = STEPS.get(step)
                        .work()
                        .apply(sources.get(i), pages.get(i).url());
                nanos[step] += THREADS.getCurrentThreadCpuTime() - start;
            }
        }
        return nanos;
    }

    private static long median(long[][] rounds, int step) {
        return Arrays.stream(rounds).mapToLong(round -> round[step]).sorted().toArray()[rounds.length / 2];
    }
}
