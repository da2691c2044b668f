package io.fetchcache.engine.browser;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;

/** The JavaScript that is run inside a page. Each script is a resource beside this class. */
final class PageScripts {
    static final String COUNT_TIMERS = read("count-timers.js");
    static final String STATE = read("state.js");
    static final String SCROLL = read("scroll.js");
    static final String SERIALISE = read("serialise.js");

    private PageScripts() {}

    /** A script that gives a part of the HTML which {@link #SERIALISE} has left in the page. */
    static String htmlPart(int start, int end) {
        return "window[Symbol.for('fetchcache.html')].slice(" + start + ", " + end + ")";
    }

    private static String read(String name) {
        try (InputStream script = Objects.requireNonNull(PageScripts.class.getResourceAsStream(name))) {
            return new String(script.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
