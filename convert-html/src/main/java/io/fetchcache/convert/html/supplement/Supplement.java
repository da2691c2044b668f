package io.fetchcache.convert.html.supplement;

import io.fetchcache.convert.html.page.LinkedData;
import io.fetchcache.convert.html.page.PageIndex;
import java.util.Optional;
import org.jsoup.nodes.Element;

/** What a reader needs and the selected text lacks: text and facts that a page holds only as data, and its next page. */
public final class Supplement {
    private final PageIndex page;
    private final LinkedData data;
    private final Optional<String> nextPage;

    /** Make it before selection, which removes the links between pages. */
    public Supplement(PageIndex page, LinkedData data) {
        this.page = page;
        this.data = data;
        this.nextPage = NextPage.find(page);
    }

    /** The blocks to write after {@code markdown}. There are none for most pages. */
    public Element after(String markdown) {
        Element blocks = new Element("div");
        ShownText shown = new ShownText(markdown);
        ScriptText.addMissing(page, data, shown, blocks);
        new StructuredFacts(page, data, shown, blocks).addMissing();
        nextPage.ifPresent(address -> blocks.appendElement("p")
                .appendElement("a")
                .attr("href", address)
                .text("Next page"));
        return blocks;
    }
}
