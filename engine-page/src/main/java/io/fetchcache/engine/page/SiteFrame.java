package io.fetchcache.engine.page;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;
import org.jsoup.select.NodeFilter.FilterResult;

/** The menu, header and footer that a site puts around every page, and that a script shell has too. */
final class SiteFrame {
    /** Enough for "Loading…" and a link that skips the menu. */
    private static final int MAX_OTHER_TEXT = 60;
    /** A header or footer with more text than this outside its links was left open, and holds the page. */
    private static final int MAX_OWN_TEXT = 1000;

    private static final int MIN_PARAGRAPH = 60;

    private static final Set<String> TAGS = Set.of("nav", "header", "footer", "aside");
    private static final Set<String> NAMES = Set.of(
            "navigation",
            "banner",
            "contentinfo",
            "nav",
            "navbar",
            "menu",
            "header",
            "footer",
            "site-header",
            "site-footer");
    private static final Set<String> UNREAD = Set.of("noscript", "svg", "template");

    private SiteFrame() {}

    /** Removes the frame from a page that has nothing else but an empty place for a script to fill. */
    static void removeIfAlone(Document page) {
        List<Element> frame = new ArrayList<>();
        int[] otherText = {0};
        boolean[] emptyPlace = {false};
        page.body().filter((node, depth) -> {
            if (node instanceof TextNode text) {
                otherText[0] += text.getWholeText().strip().length();
            } else if (depth > 0 && node instanceof Element element) {
                if (isFrame(element)) {
                    frame.add(element);
                    return FilterResult.SKIP_ENTIRELY;
                }
                emptyPlace[0] |= PageSummary.isMount(element) || element.id().equals("content");
                if (UNREAD.contains(element.normalName())) {
                    return FilterResult.SKIP_ENTIRELY;
                }
            }
            return otherText[0] > MAX_OTHER_TEXT ? FilterResult.STOP : FilterResult.CONTINUE;
        });
        boolean alone = otherText[0] <= MAX_OTHER_TEXT && (emptyPlace[0] || (otherText[0] == 0 && frame.size() > 1));
        if (alone && frame.stream().noneMatch(SiteFrame::holdsContent)) {
            frame.forEach(Element::empty);
        }
    }

    /** A header that is never closed holds the whole page, and a landing page may be all header. */
    private static boolean holdsContent(Element part) {
        // A footer's small print is in paragraphs too.
        boolean footer = part.nameIs("footer")
                || (part.id() + part.className()).contains("footer")
                || part.attr("role").equals("contentinfo");
        return part.text().length() - part.select("a").text().length() > MAX_OWN_TEXT
                || part.select("main, article, pre").hasText()
                || part.select("h1").stream().limit(1).anyMatch(SiteFrame::headsText)
                || (!footer
                        && part.select("p, td, dd").stream()
                                .anyMatch(block -> block.ownText().length() >= MIN_PARAGRAPH));
    }

    /** A site's name can be a heading too, but it is a link, or only a menu follows it. */
    private static boolean headsText(Element heading) {
        return heading.selectFirst("a[href]") == null
                && heading.nextElementSiblings().stream().anyMatch(next -> !isFrame(next) && next.hasText());
    }

    private static boolean isFrame(Element element) {
        return (TAGS.contains(element.normalName())
                        || NAMES.contains(element.attr("role"))
                        || NAMES.contains(element.id())
                        || NAMES.contains(element.className()))
                && !element.parentNameIs("main")
                && !element.parentNameIs("article");
    }
}
