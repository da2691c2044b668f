package io.fetchcache.domain;

import java.util.List;

/**
 * Which part of a document a caller wants. It is cut after the dispatcher, so all parts of one URL cost one fetch.
 *
 * @param window where to start, and the most characters to return
 * @param section the heading, anchor or page to return or to look in; empty for the whole document
 * @param query a question, to get only the passages that answer it; empty for none
 * @param outline whether to list the headings in place of the text
 * @param links whether links and images keep their addresses
 */
public record TextSelection(Window window, String section, String query, boolean outline, boolean links) {
    /** The size of passages and of an outline, when the window sets none. */
    public static final int DEFAULT_EXCERPT_CHARS = 6000;

    public static final Option<String> QUERY = Option.serving(
            "query",
            OptionType.text(),
            "A question or keywords, in the document's language. Returns only the passages that answer it, 6000"
                    + " characters by default. Put an exact phrase in double quotes.");
    public static final Option<String> SECTION = Option.serving(
            "section",
            OptionType.text(),
            "Return only this part: a heading's text, an anchor, or page=50 of a PDF. With query or outline, look only there.");
    public static final Option<Boolean> OUTLINE = Option.serving(
            "outline", OptionType.flag(), "List the headings with their offsets and sizes, in place of the text.");
    public static final Option<Boolean> LINKS = Option.serving(
            "links", OptionType.flag(), "False leaves out the addresses of links and images. Default true.");

    /** The arguments that make up a selection. */
    public static final List<Option<?>> OPTIONS =
            List.of(QUERY, SECTION, OUTLINE, LINKS, Window.MAX_CHARS, Window.START_CHAR);

    public static final TextSelection ALL = new TextSelection(Window.WHOLE, "", "", false, true);

    /** The longest section name or query. */
    public static final int MAX_ARGUMENT_CHARS = 1000;

    /**
     * Checks the lengths, which bound the work of a search.
     *
     * @throws FetchException if {@code section} or {@code query} is over 1,000 characters long
     */
    public TextSelection {
        if (section.length() > MAX_ARGUMENT_CHARS || query.length() > MAX_ARGUMENT_CHARS) {
            throw FetchException.invalidRequest(
                    "Argument '" + (query.length() > MAX_ARGUMENT_CHARS ? "query" : "section") + "' can have at most "
                            + MAX_ARGUMENT_CHARS + " characters. Shorten it.");
        }
    }

    /** Whether it asks for a section, passages or the outline, and not for a plain window. */
    public boolean isExcerpt() {
        return !section.isEmpty() || !query.isEmpty() || outline;
    }

    public TextSelection withWindow(Window replacement) {
        return new TextSelection(replacement, section, query, outline, links);
    }

    public TextSelection withSection(String replacement) {
        return new TextSelection(window, replacement, query, outline, links);
    }

    public TextSelection withQuery(String replacement) {
        return new TextSelection(window, section, replacement, outline, links);
    }
}
