package io.fetchcache.testing;

import java.util.regex.Pattern;

/** Takes apart the text of a {@code fetch_url} result. */
public final class ToolText {
    private static final Pattern HEADER = Pattern.compile("\\A\\[(?:Title:|Author:|Date:|Cached) .*]\n\n");

    private ToolText() {}

    /** The text without the line that gives the document's title and age. */
    public static String withoutHeader(String text) {
        return HEADER.matcher(text).replaceFirst("");
    }

    /** The document's own text: without the header, and without the outline and marker that end a cut window. */
    public static String content(String text) {
        int outline = text.lastIndexOf("\n\n[The rest is outlined below.");
        int end = outline >= 0 ? outline : text.lastIndexOf("\n\n[omnifeed: content truncated");
        return withoutHeader(end < 0 ? text : text.substring(0, end));
    }
}
