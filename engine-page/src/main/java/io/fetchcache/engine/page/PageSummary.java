package io.fetchcache.engine.page;

import java.util.Locale;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.select.NodeFilter;

/**
 * The start of a page's text and the markup around it, from which bot walls, redirect pages and script shells are
 * recognised. All of those have very little text, so reading stops at {@link #MAX_TEXT} characters.
 */
final class PageSummary implements NodeFilter {
    static final int MAX_TEXT = 4000;
    private static final int MAX_MARKUP = 200_000;
    private static final int MAX_SCRIPT_START = 4000;

    private final StringBuilder text = new StringBuilder();
    private final StringBuilder markup = new StringBuilder();
    private String title = "";
    private String refresh = "";
    private boolean scripted;
    private boolean emptyMount;
    private boolean ownForm;

    private PageSummary() {}

    static PageSummary of(Document page) {
        PageSummary summary = new PageSummary();
        page.filter(summary);
        return summary;
    }

    int textLength() {
        return text.length();
    }

    /** The start of the text in lower case, with each text node on a line of its own. */
    String text() {
        return plain(text.toString());
    }

    String title() {
        return plain(title);
    }

    /** Ids, classes, the addresses of scripts, frames and forms, and the start of each script, in lower case. */
    String markup() {
        return markup.toString().toLowerCase(Locale.ROOT);
    }

    /** The content of the {@code refresh} meta tag, or nothing. */
    String refresh() {
        return refresh;
    }

    boolean isScripted() {
        return scripted;
    }

    /** Whether there is an empty element of the kind into which a script framework draws the whole page. */
    boolean hasEmptyMount() {
        return emptyMount;
    }

    /** Whether the page asks for a message or a mail address, which no wall does. */
    boolean hasOwnForm() {
        return ownForm;
    }

    @Override
    public FilterResult head(Node node, int depth) {
        if (node instanceof TextNode words && !words.isBlank()) {
            String whole = words.getWholeText().strip();
            text.append(
                    whole.substring(0, Math.min(whole.length(), 2 * MAX_TEXT)).replaceAll("[\\s\\u00A0]+", " "));
            text.append('\n');
        } else if (node instanceof Element element) {
            note(element);
            if (element.nameIs("title") || element.nameIs("svg") || element.nameIs("template")) {
                return FilterResult.SKIP_ENTIRELY;
            }
        }
        return text.length() > MAX_TEXT ? FilterResult.STOP : FilterResult.CONTINUE;
    }

    private void note(Element element) {
        switch (element.normalName()) {
            case "title" -> title = title.isEmpty() ? element.text() : title;
            case "meta" -> {
                if (refresh.isEmpty() && element.attr("http-equiv").equalsIgnoreCase("refresh")) {
                    refresh = element.attr("content");
                    noteMarkup(refresh);
                }
            }
            case "script" -> {
                scripted |= !element.attr("type").endsWith("ld+json");
                noteMarkup(element.attr("src"));
                noteMarkup(element.id());
                noteMarkup(element.data());
            }
            case "input" -> ownForm |= element.attr("type").equals("email");
            case "textarea" -> ownForm |= !element.attr("name").contains("captcha");
            case "iframe" -> noteMarkup(element.attr("src"));
            case "form" -> noteMarkup(element.attr("action"));
            case "div", "main", "app-root" -> {
                noteMarkup(element.id());
                noteMarkup(element.className());
                emptyMount |= element.childNodeSize() <= 1
                        && element.childrenSize() == 0
                        && isMount(element)
                        && !element.hasText();
            }
            default -> {}
        }
    }

    private void noteMarkup(String part) {
        if (!part.isEmpty() && markup.length() < MAX_MARKUP) {
            markup.append(part, 0, Math.min(part.length(), MAX_SCRIPT_START)).append('\n');
        }
    }

    static boolean isMount(Element element) {
        return switch (element.id()) {
            case "root", "app", "__next", "__nuxt", "___gatsby", "react-root", "swagger-ui" -> true;
            default -> element.nameIs("app-root") || element.nameIs("main");
        };
    }

    private static String plain(String shown) {
        return shown.toLowerCase(Locale.ROOT).replace('’', '\'');
    }
}
