package io.fetchcache.convert.html.markdown;

/**
 * A stretch of a paragraph with a meaning. Until the paragraph is written, its ends are control characters in the
 * text: how to write them depends on what follows, and a page's own control characters never get that far.
 */
enum Span {
    BOLD("**"),
    ITALIC("*"),
    STRUCK("~~"),
    CODE("`"),
    LINK("["),
    SUPERSCRIPT("^"),
    SUBSCRIPT("_");

    /** Stands for a piece of finished Markdown, such as an image or a formula. */
    static final char VERBATIM = 1;

    private static final char FIRST_MARK = 0x10;
    private static final Span[] ALL = values();

    final String delimiter;

    Span(String delimiter) {
        this.delimiter = delimiter;
    }

    @SuppressWarnings("EnumOrdinal") // The marks never leave the process.
    char opener() {
        return (char) (FIRST_MARK + 2 * ordinal());
    }

    char closer() {
        return (char) (opener() + 1);
    }

    boolean isScript() {
        return this == SUPERSCRIPT || this == SUBSCRIPT;
    }

    static boolean isMark(char c) {
        return c >= FIRST_MARK && c < ' ';
    }

    static Span of(char mark) {
        return ALL[(mark - FIRST_MARK) / 2];
    }
}
