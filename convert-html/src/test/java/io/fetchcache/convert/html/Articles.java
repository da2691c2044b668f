package io.fetchcache.convert.html;

/** Converts a piece of markup as it would stand between the paragraphs of an article. */
final class Articles {
    static final String URL = "https://site.test/news/quay";
    static final String BEFORE =
            "The harbour board met on Tuesday to settle its plan for the north quay, which is closed.";
    static final String AFTER =
            "Engineers will drive a line of steel piles in front of the old wall, and pour concrete.";

    private Articles() {}

    static String page(String markup) {
        return "<!doctype html><body><article><p>" + BEFORE + "</p>" + markup + "<p>" + AFTER + "</p></article>";
    }

    /** The Markdown of {@code markup} in the whole page, as {@code raw=true} gives it. */
    static String whole(String markup) {
        return HtmlToMarkdown.wholePage(page(markup), URL)
                .markdown()
                .replace(BEFORE, "")
                .replace(AFTER, "")
                .strip();
    }

    static String selected(String markup) {
        return HtmlToMarkdown.mainContent(page(markup), URL)
                .markdown()
                .replace(BEFORE, "")
                .replace(AFTER, "")
                .strip();
    }
}
