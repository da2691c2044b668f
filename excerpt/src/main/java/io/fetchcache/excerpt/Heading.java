package io.fetchcache.excerpt;

import org.jspecify.annotations.Nullable;

/** A heading or a defined term, and the section that it opens. */
final class Heading {
    /** A term ranks below all six levels of Markdown's headings. */
    static final int TERM_LEVEL = 7;

    private static final int MAX_SHORT_TITLE_CHARS = 70;

    private final String title;
    private final String shortTitle;
    private final String key;
    private final int level;
    private final int start;
    private final @Nullable Heading parent;
    private int end;

    Heading(String title, int level, int start, @Nullable Heading parent) {
        this.title = title;
        this.shortTitle = PlainText.shorten(title, MAX_SHORT_TITLE_CHARS);
        this.key = PlainText.key(title);
        this.level = level;
        this.start = start;
        this.parent = parent;
    }

    /** Its text without markup. */
    String title() {
        return title;
    }

    /** The title's {@linkplain PlainText#key key}. */
    String key() {
        return key;
    }

    /** The title as labels and outlines show it. */
    String shortTitle() {
        return shortTitle;
    }

    int level() {
        return level;
    }

    boolean isTerm() {
        return level == TERM_LEVEL;
    }

    int start() {
        return start;
    }

    /** The heading with all that is under it, subsections included. */
    Range section() {
        return new Range(start, end);
    }

    @Nullable
    Heading parent() {
        return parent;
    }

    /** Called once, while the document is parsed. */
    void endSectionAt(int offset) {
        end = offset;
    }
}
