package io.fetchcache.engine.page;

import io.fetchcache.convert.Conversion;
import io.fetchcache.convert.ConversionBudget;
import io.fetchcache.convert.Converter;
import io.fetchcache.convert.Dates;
import io.fetchcache.convert.DocumentProperties;
import io.fetchcache.convert.Source;
import io.fetchcache.convert.html.HtmlParser;
import io.fetchcache.convert.html.HtmlToMarkdown;
import io.fetchcache.convert.html.markdown.MarkdownWriter;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;

/**
 * Writes an RSS or Atom feed as a heading, a byline and the text for each entry. The parser reads no DTD, so no entity
 * that a feed declares is ever fetched or expanded.
 */
final class FeedConverter implements Converter {
    private static final String XML_BASE = "xml:base";
    private static final int MAX_BASE = 2048;

    @Override
    public String name() {
        return "RSS, Atom";
    }

    @Override
    public boolean accepts(Source source) {
        return !source.raw() && ContentSniffer.syntax(source) == ContentSniffer.Syntax.FEED;
    }

    @Override
    public Conversion convert(Source source, ConversionBudget budget) {
        String url = source.url();
        String xml = TextDecoder.decodeXml(source, budget);
        Document feed = HtmlParser.parseXml(xml, url, budget);
        Element channel = Optional.ofNullable(feed.selectFirst("channel, feed")).orElse(feed);
        applyXmlBase(feed);
        Element root = feed.childrenSize() == 0 ? feed : feed.child(0);
        StringBuilder markdown = new StringBuilder();
        Element head = new Element("div");
        head.appendElement("h1").text(title(channel, budget));
        head.appendElement("p").text(text(channel, "description", "subtitle"));
        markdown.append(MarkdownWriter.write(head, url));
        // RSS 1.0 sets its items beside the channel, not inside it.
        for (Element entry : (root.nameIs("rdf:rdf") ? root : channel).children()) {
            if (entry.nameIs("item") || entry.nameIs("entry")) {
                markdown.append("\n\n").append(entry(entry, budget));
            }
        }
        String text = markdown.toString().strip();
        return Conversion.markdown(text.isEmpty() ? xml : text)
                .withProperties(DocumentProperties.of(
                        title(channel, budget),
                        author(channel),
                        text(channel, "lastbuilddate", "updated", "pubdate", "dc:date"),
                        channel.hasAttr("xml:lang") ? channel.attr("xml:lang") : text(channel, "language")));
    }

    private static String entry(Element entry, ConversionBudget budget) {
        Element page = new Element("div");
        String address = link(entry);
        String title = title(entry, budget);
        Element link = page.appendElement("h2").appendElement("a").attr("href", address);
        link.text(title.isEmpty() ? "Untitled" : title);
        String date = text(entry, "pubdate", "published", "dc:date", "updated");
        List<String> byline = Stream.of(author(entry), Dates.day(date).orElse(date))
                .filter(part -> !part.isEmpty())
                .toList();
        page.appendElement("p").text(String.join(", ", byline));
        child(entry, "enclosure")
                .ifPresent(file -> page.appendElement("p")
                        .appendElement("a")
                        .attr("href", file.absUrl("url"))
                        .text("Attachment"));
        child(child(entry, "media:group").orElse(entry), "media:description")
                .ifPresent(description -> page.appendElement("p").text(description.text()));
        Optional<Element> content = Stream.of("content:encoded", "content", "description", "summary", "itunes:summary")
                .flatMap(name -> child(entry, name).stream())
                .filter(Element::hasText)
                .findFirst();
        content.ifPresent(text -> page.appendChild(belowEntryHeading(body(text, budget))));
        // Without an xml:base, links in the text were written for the entry's own page.
        Element holder = content.orElse(entry);
        boolean hasBase = holder.hasAttr(XML_BASE) || holder.parents().hasAttr(XML_BASE);
        return MarkdownWriter.convert(page, hasBase || !address.startsWith("http") ? holder.baseUri() : address, budget)
                .text();
    }

    /** Gives each element with an {@code xml:base} that base, resolved against its parent's. */
    private static void applyXmlBase(Document feed) {
        feed.forEachNode(node -> {
            if (node.hasAttr(XML_BASE) && node.absUrl(XML_BASE).length() <= MAX_BASE) {
                node.setBaseUri(node.absUrl(XML_BASE));
            }
        });
    }

    /** RSS holds escaped HTML. Atom says which of three forms it holds, and plain text is its default. */
    private static Element body(Element content, ConversionBudget budget) {
        String type = content.attr("type");
        boolean atom = content.nameIs("content") || content.nameIs("summary") || content.nameIs("title");
        if (atom && !type.contains("html") && content.childrenSize() == 0) {
            Element plain = new Element("div");
            content.wholeText().lines().forEach(line -> plain.appendText(line).appendElement("br"));
            return plain;
        }
        Document html = HtmlParser.parse(
                "<body>" + (content.childrenSize() > 0 ? content.html() : content.wholeText()), "", budget);
        HtmlToMarkdown.prepare(html, budget);
        return html.body();
    }

    private static Element belowEntryHeading(Element body) {
        body.select("h1, h2").tagName("h3");
        return body;
    }

    private static String title(Element parent, ConversionBudget budget) {
        // RSS does not say whether a title is HTML, and many have its entities.
        return child(parent, "title")
                .map(title -> parent.nameIs("item") || parent.nameIs("channel")
                        ? Parser.unescapeEntities(body(title, budget).text(), true)
                        : body(title, budget).text())
                .orElse("");
    }

    private static String author(Element parent) {
        String name =
                child(parent, "author").map(author -> text(author, "name")).orElse("");
        return name.isEmpty() ? text(parent, "dc:creator", "author") : name;
    }

    private static String link(Element entry) {
        for (Element link : entry.children()) {
            if (link.nameIs("link") && (!link.hasAttr("rel") || link.attr("rel").equals("alternate"))) {
                return link.attr("href", link.hasAttr("href") ? link.attr("href") : link.text())
                        .absUrl("href");
            }
        }
        String id = text(entry, "guid", "id");
        return id.startsWith("http") ? id : "";
    }

    private static String text(Element parent, String... names) {
        return Stream.of(names)
                .flatMap(name -> child(parent, name).stream())
                .map(Element::text)
                .filter(text -> !text.isEmpty())
                .findFirst()
                .orElse("");
    }

    private static Optional<Element> child(Element parent, String name) {
        return parent.children().stream().filter(child -> child.nameIs(name)).findFirst();
    }
}
