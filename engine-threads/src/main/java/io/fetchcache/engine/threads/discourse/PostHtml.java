package io.fetchcache.engine.threads.discourse;

import io.fetchcache.convert.html.markdown.MarkdownWriter;
import io.fetchcache.engine.threads.internal.Json;
import io.fetchcache.engine.threads.internal.render.Markdown;
import java.util.HashMap;
import java.util.Map;
import org.jsoup.Jsoup;
import org.jsoup.nodes.DataNode;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;
import org.jsoup.select.Elements;
import tools.jackson.databind.JsonNode;

/**
 * Turns a post's HTML into Markdown. It drops the controls and previews that the forum adds, and writes out what only the
 * forum's scripts and style sheets would show.
 */
final class PostHtml {
    private PostHtml() {}

    static String toMarkdown(JsonNode post, String forum) {
        Element body =
                Jsoup.parseBodyFragment(Json.text(post, "cooked"), forum + "/").body();
        // One pass over the elements, since running a selector for each rule would take longer than the parsing.
        for (Element element : body.getAllElements()) {
            if (element.hasAttr("class") && element.parent() != null) {
                simplify(element, post);
            }
        }
        return MarkdownWriter.write(body);
    }

    private static void simplify(Element element, JsonNode post) {
        if (element.nameIs("img") && element.hasClass("emoji")) {
            element.replaceWith(new TextNode(element.attr("alt")));
        } else if (element.hasClass("avatar")
                || element.hasClass("site-icon")
                || element.hasClass("onebox-avatar")
                || element.hasClass("poll-info")
                || (element.nameIs("a") && element.hasClass("anchor"))) {
            element.remove();
        } else if (element.nameIs("a") && element.hasClass("lightbox")) {
            // The link leads to the image at full size, and its text is only the file's name and size.
            element.replaceWith(new Element("img")
                    .attr("src", element.absUrl("href"))
                    .attr("alt", element.select("img").attr("alt")));
        } else if (element.nameIs("aside") && element.hasClass("onebox")) {
            simplifyLinkPreview(element);
        } else if (element.nameIs("aside") && element.hasClass("quote")) {
            element.tagName("div");
        } else if (element.hasClass("math")) {
            element.replaceWith(new Element("script")
                    .attr("type", element.nameIs("div") ? "math/tex; mode=display" : "math/tex")
                    .appendChild(new DataNode(element.wholeText())));
        } else if (element.hasClass("chcklst-box")) {
            element.replaceWith(new TextNode(element.hasClass("checked") ? "☒" : "☐"));
        } else if (element.hasAttr("data-video-src")) {
            element.appendElement("a")
                    .attr("href", element.attr("data-video-src"))
                    .text("Video");
        } else if (element.hasAttr("data-video-title")) {
            element.select("a").forEach(link -> link.text(element.attr("data-video-title")));
        } else if (element.hasClass("poll")) {
            addVotes(element, post);
        }
    }

    /** A preview's header repeats the address, which is needed only if its title is no link. */
    private static void simplifyLinkPreview(Element preview) {
        Elements titles = preview.select("h1, h2, h3, h4").tagName("p");
        if (!titles.select("a[href]").isEmpty()) {
            preview.select("> header.source").remove();
        }
        preview.select("img.thumbnail").remove();
        preview.tagName("blockquote");
    }

    /** The HTML always says "0 voters". The counts come beside it, unless the poll keeps them secret. */
    private static void addVotes(Element poll, JsonNode post) {
        Map<String, Long> votes = new HashMap<>();
        post.path("polls")
                .valueStream()
                .filter(results -> Json.text(results, "name").equals(poll.attr("data-poll-name")))
                .flatMap(results -> results.path("options").valueStream())
                .filter(option -> option.path("votes").isNumber())
                .forEach(option -> votes.put(Json.text(option, "id"), Json.number(option, "votes")));
        for (Element option : poll.select("[data-poll-option-id]")) {
            Long count = votes.get(option.attr("data-poll-option-id"));
            if (count != null) {
                option.appendText(" (" + Markdown.counted(count, "vote") + ")");
            }
        }
    }
}
