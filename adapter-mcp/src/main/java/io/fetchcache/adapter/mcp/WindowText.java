package io.fetchcache.adapter.mcp;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.Metadata;
import io.fetchcache.domain.Window;

/**
 * One window of a document as a model reads it. Models do not see metadata, so the text itself says how to go on.
 *
 * @param document the window
 * @param marker what follows its text
 */
record WindowText(Document document, String marker) {
    static WindowText of(Document whole, Window window) {
        int total = whole.text().length();
        if (window.start() > 0 && window.start() >= total) {
            return new WindowText(
                    window.cut(whole),
                    "[omnifeed: no content at offset " + window.start() + " — total " + total + " characters]");
        }
        if (!window.truncates(whole.text())) {
            return new WindowText(window.cut(whole), "");
        }
        // The marker counts toward max_chars if it fits. Moving the cut earlier can only shorten its numbers.
        int markerLength = marker(whole, window.start() + window.maxChars()).length();
        int length = window.maxChars() > markerLength ? window.maxChars() - markerLength : window.maxChars();
        return new WindowText(new Window(window.start(), length).cut(whole), marker(whole, window.start() + length));
    }

    private static String marker(Document whole, int next) {
        String version = whole.metadata().get(Metadata.VERSION);
        return "\n\n[omnifeed: content truncated at " + next + " of "
                + whole.text().length()
                + " characters. Call fetch_url again with start_char=" + next + " to continue."
                + (version == null ? "" : " Pass version=" + version + " too.") + "]";
    }
}
