package io.fetchcache.engine.page;

import java.util.List;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** A page made of frames has nothing to read, so its reader is given the addresses of the pages that do. */
final class Frames {
    private Frames() {}

    /** Whether the page was one of frames alone, and is now a list of links to them. */
    static boolean replaceWithLinks(Document page, PageSummary summary) {
        // In a scripted page, a lone frame is a counter or an advert.
        boolean framed = page.body().nameIs("frameset") || (summary.textLength() == 0 && !summary.isScripted());
        List<Element> frames = framed
                ? page.select("frame, iframe").stream()
                        .filter(frame -> !frame.attr("src").isBlank()
                                && frame.absUrl("src").startsWith("http"))
                        .toList()
                : List.of();
        if (frames.isEmpty()) {
            return false;
        }
        Element body = new Element("body");
        body.appendElement("p").text("The content of this page is in these frames:");
        Element list = body.appendElement("ul");
        for (Element frame : frames) {
            String name = frame.attr(frame.hasAttr("title") ? "title" : "name");
            list.appendElement("li")
                    .appendElement("a")
                    .attr("href", frame.attr("src"))
                    .text(name.isBlank() ? "Frame" : name);
        }
        page.body().replaceWith(body);
        return true;
    }
}
