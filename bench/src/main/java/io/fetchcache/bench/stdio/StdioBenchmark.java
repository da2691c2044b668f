package io.fetchcache.bench.stdio;

import io.fetchcache.bench.Corpus;
import io.fetchcache.bench.Samples;
import io.fetchcache.testing.Answer;
import io.fetchcache.testing.Origin;
import io.fetchcache.testing.Product;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Starts {@code ./fetchcache mcp} and {@code mcp-server-fetch} in turn, then has both read the same articles. */
public final class StdioBenchmark {
    private static final int LAUNCHES = 9;
    private static final int WARM_UP_PAGES = 5;
    private static final int MAX_CHARS = 120_000;
    /** A shorter result is a server's note that it found nothing. */
    private static final int SHORTEST_ARTICLE = 200;

    private static final class Server {
        final ProcessBuilder command;
        final String tool;
        final String limitArgument;
        final Samples startMillis = new Samples();
        final Samples idleMegabytes = new Samples();
        final Samples firstMissMillis = new Samples();
        final Samples missMillis = new Samples();
        final Samples usedMegabytes = new Samples();

        Server(ProcessBuilder command, String tool, String limitArgument) {
            this.command = command;
            this.tool = tool;
            this.limitArgument = limitArgument;
        }

        void launch(String url) throws IOException {
            long start = System.nanoTime();
            try (McpClient client = new McpClient(command)) {
                startMillis.addMillisSince(start);
                idleMegabytes.add(client.residentMegabytes());
                read(client, url, firstMissMillis);
            }
        }

        void read(McpClient client, String url, Samples millis) throws IOException {
            long start = System.nanoTime();
            String text = client.call(tool, Map.of("url", url, limitArgument, MAX_CHARS));
            if (text.length() < SHORTEST_ARTICLE) {
                System.err.println(tool + " read nothing from " + url + ", so that is not timed");
            } else {
                millis.addMillisSince(start);
            }
        }
    }

    private final Server ours = new Server(Product.onLoopback().launcher("mcp"), "fetch_url", "max_chars");
    private final Server theirs;

    private StdioBenchmark(Path reference) {
        ProcessBuilder command =
                Product.withDefaults().configure(new ProcessBuilder(reference.toString(), "--ignore-robots-txt"));
        // It converts with the node that was installed beside it.
        command.environment()
                .merge("PATH", reference.resolveSibling("").toString(), (path, own) -> own + File.pathSeparator + path);
        theirs = new Server(command, "fetch", "max_length");
    }

    public static void main(String[] arguments) throws IOException {
        if (arguments.length < 2 || arguments.length > 3) {
            System.err.println("Usage: scripts/bench mcp ARTICLES PATH_OF_MCP_SERVER_FETCH [PAGES]");
            System.exit(2);
        }
        Corpus corpus = new Corpus(Path.of(arguments[0]));
        int pages = WARM_UP_PAGES + (arguments.length > 2 ? Integer.parseInt(arguments[2]) : 25);
        try (Origin origin = Origin.start()) {
            List<String> urls = IntStream.range(0, pages)
                    .mapToObj(page -> origin.serve("/articles/" + page, Answer.html(corpus.html(page))))
                    .toList();
            StdioBenchmark benchmark = new StdioBenchmark(Path.of(arguments[1]).toAbsolutePath());
            // Misses go first, so that each server has done what it does only once: a class archive, npm's install.
            benchmark.timeMisses(urls);
            benchmark.timeLaunches(urls.get(0));
            benchmark.print();
        }
    }

    private void timeMisses(List<String> urls) throws IOException {
        try (McpClient ourClient = new McpClient(ours.command);
                McpClient theirClient = new McpClient(theirs.command)) {
            for (int page = 0; page < urls.size(); page++) {
                boolean warm = page >= WARM_UP_PAGES;
                ours.read(ourClient, urls.get(page), warm ? ours.missMillis : new Samples());
                theirs.read(theirClient, urls.get(page), warm ? theirs.missMillis : new Samples());
            }
            ours.usedMegabytes.add(ourClient.residentMegabytes());
            theirs.usedMegabytes.add(theirClient.residentMegabytes());
        }
    }

    private void timeLaunches(String url) throws IOException {
        for (int i = 0; i < LAUNCHES; i++) {
            ours.launch(url);
            theirs.launch(url);
        }
    }

    private void print() {
        System.out.println("| Median (quartiles) | fetchcache | mcp-server-fetch | Theirs over ours |");
        System.out.println("| --- | --- | --- | --- |");
        printRow("Launch to tool list, ms", server -> server.startMillis);
        printRow("Resident then, MB", server -> server.idleMegabytes);
        printRow("First miss, ms", server -> server.firstMissMillis);
        printRow("Warm miss, ms", server -> server.missMillis);
        printRow("Resident after the misses, MB", server -> server.usedMegabytes);
    }

    private void printRow(String name, Function<Server, Samples> figure) {
        Samples own = figure.apply(ours);
        Samples other = figure.apply(theirs);
        System.out.printf(Locale.ROOT, "| %s | %s | %s | %.2f |%n", name, own, other, other.median() / own.median());
    }
}
