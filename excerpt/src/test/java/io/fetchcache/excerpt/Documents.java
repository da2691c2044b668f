package io.fetchcache.excerpt;

import io.fetchcache.domain.Anchors;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.TextSelection;
import io.fetchcache.domain.Window;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Builds documents for tests, and reads parts of them. */
final class Documents {
    static final Excerpts EXCERPTS = new Excerpts();

    private static final Pattern ANCHOR = Pattern.compile("⟨(.*?)⟩");

    private Documents() {}

    /** A document in which each {@code ⟨name⟩} is replaced by an anchor. */
    static Document document(String marked) {
        Map<String, Integer> anchors = new LinkedHashMap<>();
        StringBuilder text = new StringBuilder();
        Matcher anchor = ANCHOR.matcher(marked);
        while (anchor.find()) {
            anchor.appendReplacement(text, "");
            anchors.put(anchor.group(1), text.length());
        }
        String whole = anchor.appendTail(text).toString();
        return Document.markdown(whole).withAnchors(Anchors.ofCharIndexes(whole, anchors));
    }

    /** Paragraphs that match no question. */
    static String filler(int paragraphs) {
        return IntStream.range(0, paragraphs)
                .mapToObj(i ->
                        "Gulls circle the harbour wall while boats wait outside, and nobody is in any hurry on day " + i
                                + ".\n\n")
                .collect(Collectors.joining());
    }

    static Document cut(Document document, TextSelection selection) {
        return EXCERPTS.cut(document, selection).join();
    }

    static String section(Document document, String name) {
        return cut(document, TextSelection.ALL.withSection(name)).text().toString();
    }

    static String query(Document document, String query) {
        return query(document, query, 0);
    }

    static String query(Document document, String query, int maxChars) {
        return cut(document, TextSelection.ALL.withQuery(query).withWindow(new Window(0, maxChars)))
                .text()
                .toString();
    }
}
