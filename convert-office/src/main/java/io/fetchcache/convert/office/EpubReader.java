package io.fetchcache.convert.office;

import io.fetchcache.convert.Conversion;
import io.fetchcache.convert.ConversionBudget;
import io.fetchcache.convert.html.HtmlParser;
import io.fetchcache.convert.html.HtmlToMarkdown;
import io.fetchcache.domain.Anchors;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jsoup.nodes.DataNode;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;

/** Reads an EPUB's chapters in their reading order. Each is a web page, and is converted whole and on its own. */
final class EpubReader {
    static final String CONTAINER = "META-INF/container.xml";

    private final Archive archive;
    private final ConversionBudget budget;
    /** Every chapter names the same few, which must count against the limits only once. */
    private final Map<String, String> styleSheets = new HashMap<>();

    EpubReader(Archive archive, ConversionBudget budget) {
        this.archive = archive;
        this.budget = budget;
    }

    Conversion read() {
        String packagePath = archive.xml(CONTAINER).find("rootfile").attr("full-path");
        XmlElement book = archive.xml(packagePath);
        Map<String, XmlElement> items = new HashMap<>();
        book.child("manifest").children("item").forEach(item -> items.put(item.attr("id"), item));
        Set<String> locked = archive.xml("META-INF/encryption.xml").findAll("CipherReference").stream()
                .map(reference -> Archive.resolve("", reference.attr("URI")))
                .collect(Collectors.toSet());
        StringBuilder text = new StringBuilder();
        Map<String, Integer> anchors = new LinkedHashMap<>();
        int length = 0;
        for (XmlElement entry : book.child("spine").children("itemref")) {
            XmlElement item = items.getOrDefault(entry.attr("idref"), XmlElement.EMPTY);
            String path = Archive.resolve(packagePath, item.attr("href"));
            if (locked.contains(path)) {
                throw new FetchException(Reason.ERROR, "The book is locked by DRM. Look for an open copy.");
            }
            Conversion chapter = item.attr("media-type").contains("ml") ? chapter(path) : Conversion.markdown("");
            if (!chapter.text().isBlank()) {
                String separator = text.isEmpty() ? "" : "\n\n";
                chapter.anchors().shifted(length + separator.length()).forEach(anchors::putIfAbsent);
                text.append(separator).append(chapter.text());
                length += separator.length()
                        + chapter.text().codePointCount(0, chapter.text().length());
            }
        }
        return Conversion.markdown(text.toString())
                .withAnchors(Anchors.of(anchors))
                .withProperties(OfficeProperties.of(book.child("metadata")));
    }

    private Conversion chapter(String path) {
        Document page = HtmlParser.parseXhtml(archive.text(path), "", budget);
        // A book's style sheet is at hand, and says which of its text is hidden or struck out.
        for (Element link : page.select("link[rel=stylesheet]")) {
            String sheet = Archive.resolve(path, link.attr("href"));
            if (archive.has(sheet)) {
                link.replaceWith(new Element("style")
                        .appendChild(new DataNode(styleSheets.computeIfAbsent(sheet, archive::text))));
            }
        }
        // An address inside the book leads nowhere for a reader of its text.
        page.select("a[href]:not([href~=^(https?|mailto):])").removeAttr("href");
        for (Element image : page.select("img:not([src~=^https?:])")) {
            image.after(new TextNode(Output.imageText(image.attr("alt")))).remove();
        }
        return HtmlToMarkdown.convert(page, true, budget);
    }
}
