package io.fetchcache.convert.html;

import io.fetchcache.convert.ConversionBudget;
import io.fetchcache.domain.FetchException;
import org.jsoup.nodes.Document;
import org.jsoup.parser.Parser;
import org.jsoup.parser.StreamParser;
import org.jsoup.parser.Tag;

/**
 * Parses markup with jsoup, and reports the tree's memory to a budget as it grows. A tree can be far larger than its
 * source, because HTML reopens every unclosed formatting element in each new paragraph.
 */
public final class HtmlParser {
    // Measured on a 64-bit JVM with compressed pointers.
    private static final int BYTES_PER_TAG = 48;
    private static final int BYTES_PER_ELEMENT = 112;
    private static final int BYTES_PER_ATTRIBUTE_LIST = 80;
    private static final int BYTES_PER_ATTRIBUTE = 24;

    private HtmlParser() {}

    /** Parses HTML as a browser does. Like the other methods, it throws {@link FetchException} past the budget. */
    public static Document parse(String html, String url, ConversionBudget budget) {
        return parse(html, url, Parser.htmlParser(), budget);
    }

    /** In XHTML any element may close itself. Read as HTML, {@code <script/>} would swallow the rest of the page. */
    public static Document parseXhtml(String xhtml, String url, ConversionBudget budget) {
        Parser parser = Parser.htmlParser();
        parser.tagSet().onNewTag(tag -> tag.set(Tag.SelfClose));
        return parse(xhtml, url, parser, budget);
    }

    /** No DTD is read, so no entity that the document declares is fetched or expanded. */
    public static Document parseXml(String xml, String url, ConversionBudget budget) {
        return parse(xml, url, Parser.xmlParser(), budget);
    }

    private static Document parse(String markup, String url, Parser parser, ConversionBudget budget) {
        // The parser reports only elements, so texts and comments are counted beforehand, by the tags between them.
        long tags = 0;
        for (int at = markup.indexOf('<'); at >= 0; at = markup.indexOf('<', at + 1)) {
            tags++;
        }
        budget.allocate(markup.length() * 3L / 2 + tags * BYTES_PER_TAG, "elements");
        try (StreamParser stream = new StreamParser(parser).parse(markup, url)) {
            stream.iterator().forEachRemaining(element -> {
                long attributes = element.attributesSize();
                long listBytes = attributes == 0 ? 0 : BYTES_PER_ATTRIBUTE_LIST + attributes * BYTES_PER_ATTRIBUTE;
                budget.allocate(BYTES_PER_ELEMENT + listBytes, "elements");
            });
            return stream.document();
        }
    }
}
