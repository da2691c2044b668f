package io.fetchcache.adapter.mcp;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.TextSelection;
import java.util.ArrayList;
import java.util.List;

/** Finds the part of a long document that its URL points to. */
final class UrlSections {
    /** A shorter document is returned whole, since that costs less than a second call would. */
    private static final int LONG_DOCUMENT_CHARS = 8000;

    private UrlSections() {}

    /** The name of the section, or empty if the URL names none or the call's arguments say what to return. */
    static String of(String url, Document document, TextSelection asked) {
        if (asked.isExcerpt() || asked.window().start() > 0 || document.text().length() <= LONG_DOCUMENT_CHARS) {
            return "";
        }
        int hash = url.indexOf('#');
        if (hash < 0) {
            return anchorInPath(url, document);
        }
        // The URL may be wrapped in brackets or backticks, and a browser's link to highlighted text adds ":~:text=…".
        String fragment = url.substring(hash + 1).strip().replaceFirst(":~:.*|[>`\"]$", "");
        // "#/" and "#!" begin a script's route.
        boolean route = fragment.startsWith("/") || fragment.startsWith("!");
        return route || fragment.length() > TextSelection.MAX_ARGUMENT_CHARS ? "" : fragment;
    }

    /** Some sites name a post in the path. Their engines record it as an anchor such as {@code /a/11227902}. */
    private static String anchorInPath(String url, Document document) {
        List<String> found = new ArrayList<>();
        document.anchors().forEach((name, offset) -> {
            if (name.startsWith("/") && (url.endsWith(name) || url.contains(name + "/") || url.contains(name + "?"))) {
                found.add(name);
            }
        });
        return found.isEmpty() ? "" : found.get(0);
    }
}
