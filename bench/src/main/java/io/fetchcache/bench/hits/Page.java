package io.fetchcache.bench.hits;

import io.fetchcache.domain.Window;

/** What a request asks for: a window of the text that the origin serves at a URL. */
record Page(String url, String text, Window window) {
    Page with(Window replacement) {
        return new Page(url, text, replacement);
    }

    String expected() {
        int start = text.offsetByCodePoints(0, window.start());
        return text.substring(
                start, window.maxChars() == 0 ? text.length() : text.offsetByCodePoints(start, window.maxChars()));
    }
}
