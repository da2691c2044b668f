package io.fetchcache.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fetchcache.convert.html.HtmlToMarkdown;
import io.fetchcache.domain.Text;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** Real web pages: every {@code *.html.gz} under a folder, in UTF-8. For one thread. */
public final class Corpus {
    /** Texts start this many characters apart, so that no two are equal. */
    private static final int STRIDE = 997;

    private final List<Path> files;
    private final StringBuilder converted = new StringBuilder();
    private Text markdown = Text.of("");
    private int pagesConverted;

    public Corpus(Path folder) throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            files = all.filter(file -> file.toString().endsWith(".html.gz"))
                    .sorted()
                    .toList();
        }
        if (files.isEmpty()) {
            throw new IllegalArgumentException("There is no *.html.gz under " + folder);
        }
    }

    public static String unzip(Path file) {
        try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read " + file, e);
        }
    }

    /** The HTML of a page. Past the last, the pages repeat. */
    public String html(int number) {
        return unzip(files.get(number % files.size()));
    }

    /** Markdown of the pages, which takes {@code bytes} in JSON or a few less. Each {@code number} gives another. */
    public String text(int bytes, int number) {
        int start = number * STRIDE;
        convertAtLeast(start + bytes);
        int fits = 0;
        for (int step = Integer.highestOneBit(bytes); step > 0; step /= 2) {
            if (fits + step <= bytes
                    && markdown.slice(start, start + fits + step).size() <= bytes) {
                fits += step;
            }
        }
        return markdown.slice(start, start + fits).toString().strip();
    }

    private void convertAtLeast(int codePoints) {
        while (markdown.length() < codePoints) {
            for (int wanted = converted.length() + (1 << 19); converted.length() < wanted; ) {
                String html = html(pagesConverted++);
                converted
                        .append(HtmlToMarkdown.mainContent(html, "https://site.test/")
                                .markdown())
                        .append("\n\n");
            }
            markdown = Text.of(converted.toString());
        }
    }
}
