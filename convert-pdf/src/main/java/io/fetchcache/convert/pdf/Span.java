package io.fetchcache.convert.pdf;

import java.util.List;

/**
 * A stretch of a paragraph or cell. A line break in its text is where the page wrapped it.
 *
 * @param link the address that it leads to, or an empty string
 */
record Span(Kind kind, String text, String link) {
    enum Kind {
        TEXT,
        CODE,
        SUPERSCRIPT,
        SUBSCRIPT,
        /** A line break that is meant, such as that between two list items in a cell. */
        BREAK,
        /** A place that can be asked for. The text is its name. */
        ANCHOR
    }

    static final Span BREAK = new Span(Kind.BREAK, " ", "");

    static Span text(String text) {
        return new Span(Kind.TEXT, text, "");
    }

    static Span anchor(String name) {
        return new Span(Kind.ANCHOR, name, "");
    }

    Span withText(String replacement) {
        return new Span(kind, replacement, link);
    }

    /** The text of {@code spans} on one line. */
    static String plain(List<Span> spans) {
        StringBuilder text = new StringBuilder();
        spans.forEach(span -> text.append(span.kind == Kind.ANCHOR ? "" : span.text));
        return text.toString().replace('\n', ' ').strip();
    }
}
