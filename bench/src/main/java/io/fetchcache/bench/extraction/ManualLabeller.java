package io.fetchcache.bench.extraction;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.select.Evaluator;
import org.jsoup.select.NodeVisitor;
import org.jsoup.select.Selector;
import tools.jackson.databind.json.JsonMapper;

/**
 * Makes a labelled set from the manuals in unpacked Debian packages. {@code manuals.tsv} lists each manual, with
 * selectors for its generator's main region and for the navigation inside that region.
 */
public final class ManualLabeller {
    private static final int PAGES_PER_MANUAL = 20;
    private static final long MAX_PAGE_BYTES = 300_000;
    private static final int MIN_BLOCK_LETTERS = 4;
    private static final Evaluator BLOCKS =
            Selector.evaluatorOf("div, p, pre, li, dt, dd, tr, table, ul, ol, section, nav,"
                    + " header, footer, summary, blockquote, address, caption, h1, h2, h3, h4, h5, h6");

    private final Path packages;
    private final Path pages;
    private final Map<String, Object> labels = new TreeMap<>();

    private record Manual(String site, boolean heldOut, String glob, String region, String navigation) {
        static Manual parse(String line) {
            String[] fields = line.split("\t", -1);
            return new Manual(fields[0], fields[1].equals("test"), fields[2], fields[3], fields[4]);
        }
    }

    private ManualLabeller(Path packages, Path pages) {
        this.packages = packages;
        this.pages = pages;
    }

    public static void main(String[] arguments) throws IOException {
        if (arguments.length != 2) {
            throw new IllegalArgumentException("Expected: PACKAGES_FOLDER SET_FOLDER");
        }
        Path set = Path.of(arguments[1]);
        ManualLabeller labeller =
                new ManualLabeller(Path.of(arguments[0]), Files.createDirectories(set.resolve("pages")));
        for (Manual manual : manuals()) {
            labeller.add(manual);
        }
        zip(JsonMapper.shared().writeValueAsString(labeller.labels), set.resolve("truth.json.gz"));
        System.out.printf("Labelled %d pages.%n", labeller.labels.size());
    }

    private static List<Manual> manuals() throws IOException {
        try (InputStream in = Objects.requireNonNull(ManualLabeller.class.getResourceAsStream("manuals.tsv"))) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .map(Manual::parse)
                    .toList();
        }
    }

    private void add(Manual manual) throws IOException {
        PathMatcher matcher = packages.getFileSystem().getPathMatcher("glob:" + manual.glob);
        List<Path> files;
        try (Stream<Path> all = Files.walk(packages.resolve(manual.glob.substring(0, manual.glob.indexOf('/'))))) {
            files = new ArrayList<>(
                    all.filter(file -> matcher.matches(packages.relativize(file)) && Files.isRegularFile(file))
                            .sorted()
                            .toList());
        }
        Collections.shuffle(files, new Random(1));
        int added = 0;
        for (Path file : files) {
            if (added < PAGES_PER_MANUAL
                    && Files.size(file) <= MAX_PAGE_BYTES
                    && add(manual, file, manual.site + "-" + added)) {
                added++;
            }
        }
    }

    /** Returns false for a page that only redirects, or has no main region. */
    private boolean add(Manual manual, Path file, String id) throws IOException {
        Document page = Jsoup.parse(file);
        String html = new String(Files.readAllBytes(file), page.charset());
        page.select("script, style, noscript, svg, select, button, [hidden], [style~=display: ?none]")
                .remove();
        List<String> everything = blocks(page.body());
        page.select(manual.navigation).remove();
        List<String> keep = page.select(manual.region).stream()
                .flatMap(region -> blocks(region).stream())
                .toList();
        if (keep.size() < 2 || page.selectFirst("meta[http-equiv=refresh]") != null) {
            return false;
        }
        String kept = letters(String.join("", keep));
        List<String> drop = everything.stream()
                .filter(block -> !kept.contains(letters(block)))
                .distinct()
                .toList();
        String name = file.getFileName().toString();
        labels.put(
                id,
                new TreeMap<>(Map.of(
                        "site", manual.site, "heldOut", manual.heldOut, "name", name, "keep", keep, "drop", drop)));
        zip(html, pages.resolve(id + ".html.gz"));
        return true;
    }

    private static List<String> blocks(Element root) {
        List<String> blocks = new ArrayList<>();
        StringBuilder text = new StringBuilder();
        root.traverse(new NodeVisitor() {
            @Override
            public void head(Node node, int depth) {
                text.append(node instanceof TextNode piece ? piece.getWholeText() : "");
                endBlockAt(node);
            }

            @Override
            public void tail(Node node, int depth) {
                endBlockAt(node);
            }

            private void endBlockAt(Node node) {
                if (node instanceof Element element && element.is(BLOCKS)) {
                    blocks.add(text.toString());
                    text.setLength(0);
                }
            }
        });
        blocks.add(text.toString());
        return blocks.stream()
                .filter(block -> letters(block).length() >= MIN_BLOCK_LETTERS)
                .map(block -> block.strip().replaceAll("\\s+", " "))
                .toList();
    }

    private static String letters(String text) {
        return text.replaceAll("[^\\p{L}\\p{N}]+", "").toLowerCase(Locale.ROOT);
    }

    private static void zip(String text, Path file) throws IOException {
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
            out.write(text.getBytes(UTF_8));
        }
    }
}
