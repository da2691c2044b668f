package io.fetchcache.engine.threads.hackernews;

import io.fetchcache.convert.html.markdown.MarkdownWriter;
import java.util.regex.Pattern;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;

/** Turns the HTML of a Hacker News text into Markdown. */
final class CommentHtml {
    private static final String ELLIPSIS = "...";
    /** Not ">50%" or ">= 3", which are comparisons. */
    private static final Pattern QUOTE = Pattern.compile(">[ \\p{L}\"']");

    private CommentHtml() {}

    static String toMarkdown(String html) {
        if (html.isEmpty()) {
            return "";
        }
        // The site writes <p> between paragraphs, so the first has none.
        Element body = Jsoup.parseBodyFragment("<p>" + html, HackerNewsUrl.SITE).body();
        body.getElementsByTag("a").forEach(CommentHtml::unshorten);
        body.getElementsByTag("p").forEach(CommentHtml::markQuote);
        return MarkdownWriter.write(body);
    }

    /** The site cuts the text of a long link. Whole, it is written once instead of as text and target. */
    private static void unshorten(Element link) {
        String text = link.text();
        String href = link.attr("href");
        if (text.endsWith(ELLIPSIS) && href.startsWith(text.substring(0, text.length() - ELLIPSIS.length()))) {
            link.text(href);
        }
    }

    /** The site has no markup for quotes, so people start a paragraph with "&gt;". */
    private static void markQuote(Element paragraph) {
        if (paragraph.firstChild() instanceof TextNode first
                && QUOTE.matcher(first.text()).lookingAt()) {
            first.text(first.text().substring(1));
            paragraph.tagName("blockquote");
        }
    }
}
