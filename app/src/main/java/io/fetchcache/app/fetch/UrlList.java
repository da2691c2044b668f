package io.fetchcache.app.fetch;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.tika.detect.AutoDetectReader;
import org.apache.tika.exception.TikaException;

/** Reads a list of URLs, one to a line, in whatever encoding an editor or PowerShell saved it. */
public final class UrlList {
    /** The bullet or number of a Markdown list, and the comma after a quoted string. */
    private static final Pattern LIST_MARKS = Pattern.compile("^(?:[-*•]|\\d+[.)]) +|(?<=[\"']),$");

    private UrlList() {}

    /** The lines of {@code list}, trimmed, less the blank ones and those that start with {@code #}. */
    public static List<String> read(byte[] list) throws IOException {
        try (BufferedReader reader = new AutoDetectReader(new ByteArrayInputStream(list))) {
            return reader.lines()
                    // Lists that were joined with cat have a byte-order mark in the middle.
                    .map(line -> line.replaceAll("[\\h\\uFEFF]", " ").strip())
                    .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                    .map(line -> LIST_MARKS.matcher(line).replaceAll(""))
                    .toList();
        } catch (TikaException e) {
            throw new IOException("The list on standard input is not text. Save it as UTF-8, one URL to a line.", e);
        }
    }
}
