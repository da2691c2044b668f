package io.fetchcache.convert.html.repair;

import io.fetchcache.convert.html.page.PageIndex;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;

/** Changes a parsed page into what a person sees of it, before its main content is selected and written. */
public final class PageRepair {
    private static final int MAX_FRAME_DEPTH = 2;
    private static final Pattern GIST_SCRIPT = Pattern.compile("(?:https?:)?(//gist\\.github\\.com/[\\w/-]+)\\.js");

    private final PageIndex page;
    private final Tabs tabs;

    private PageRepair(PageIndex page, int frameDepth) {
        this.page = page;
        StyleSheet styles = new StyleSheet(page);
        InlineText.unmaskAddresses(page);
        // Tooltips are hidden too, so they are read before hidden text goes.
        Tooltips.setApart(page, styles);
        HiddenText.remove(page, styles);
        InlineText.spellOutNotes(page);
        InlineText.setSidenotesApart(page);
        InlineText.removeIconNames(page);
        InlineText.markStruck(page, styles);
        InlineText.markScripts(styles);
        CodeBlocks.mark(page, styles);
        IconCells.spellOut(page);
        DivTables.convert(page);
        framePlayers();
        frameGists();
        tabs = new Tabs(page);
        if (frameDepth < MAX_FRAME_DEPTH) {
            page.withTag("iframe").forEach(frame -> include(frame, frameDepth + 1));
        }
    }

    /** Repairs the page. Call {@link #finish} on the result once content has been selected. */
    public static PageRepair start(PageIndex page) {
        return new PageRepair(page, 0);
    }

    /** Adds the labels that selection might have dropped. */
    public void finish() {
        tabs.labelPanels();
    }

    /** These elements stand in for a video's frame until a script loads it. */
    private void framePlayers() {
        for (String tag : List.of("lite-youtube", "amp-youtube")) {
            for (Element player : page.withTag(tag)) {
                String id = player.attr("videoid") + player.attr("data-videoid");
                player.tagName("iframe").attr("src", "https://www.youtube.com/watch?v=" + id);
            }
        }
    }

    /** A gist is embedded by a script, whose address is the gist's own with {@code .js} added. */
    private void frameGists() {
        for (Element script : page.withTag("script")) {
            Matcher gist = GIST_SCRIPT.matcher(script.attr("src"));
            if (gist.lookingAt() && script.hasParent()) {
                script.replaceWith(new Element("iframe")
                        .attr("src", "https:" + gist.group(1))
                        .attr("title", "Gist"));
            }
        }
    }

    /** Replaces a frame by the document that its {@code srcdoc} holds. A hidden frame has become a span by now. */
    private void include(Element frame, int depth) {
        if (frame.nameIs("iframe") && frame.hasAttr("srcdoc")) {
            PageIndex framed = page.parseEmbedded(frame.attr("srcdoc"));
            new PageRepair(framed, depth).finish();
            Document inner = framed.document();
            if (inner.body().hasText()) {
                List<Node> content = new ArrayList<>(inner.body().childNodes());
                inner.body().empty();
                frame.tagName("div").clearAttributes().empty().appendChildren(content);
            }
        }
    }
}
