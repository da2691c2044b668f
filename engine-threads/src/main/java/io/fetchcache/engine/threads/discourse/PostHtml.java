package io.fetchcache.engine.threads.discourse;

import io.fetchcache.convert.html.markdown.MarkdownWriter;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;

/** Turns a post's HTML into Markdown, without the controls and previews that the forum adds to it. */
final class PostHtml {
    private PostHtml() {}

    static String toMarkdown(String html, String forum) {
        Element body = Jsoup.parseBodyFragment(html, forum + "/").body();
        // One pass over the elements, since running a selector for each rule would take longer than the parsing.
        for (Element element : body.getAllElements()) {
            if (element.hasAttr("class") && element.parent() != null) {
                simplify(element);
            }
        }
        return MarkdownWriter.write(body);
    }

    private static void simplify(Element element) {
        if (element.nameIs("img") && element.hasClass("emoji")) {
            element.replaceWith(new TextNode(element.attr("alt")));
        } else if (element.hasClass("avatar")
                || element.hasClass("site-icon")
                || element.hasClass("onebox-avatar")
                || (element.nameIs("a") && element.hasClass("anchor"))) {
            element.remove();
        } else if (element.nameIs("a") && element.hasClass("lightbox")) {
            // The link leads to the image at full size, and its text is only the file's name and size.
            Element image = element.selectFirst("img");
            element.replaceWith(new Element("img")
                    .attr("src", element.absUrl("href"))
                    .attr("alt", image == null ? "" : image.attr("alt")));
        } else if (element.nameIs("aside") && element.hasClass("onebox")) {
            element.select("> header.source, img.thumbnail").remove();
            element.select("h1, h2, h3, h4").tagName("p");
            element.tagName("blockquote");
        } else if (element.nameIs("aside") && element.hasClass("quote")) {
            element.tagName("div");
        }
    }
}
