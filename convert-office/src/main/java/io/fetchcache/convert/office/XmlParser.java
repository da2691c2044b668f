package io.fetchcache.convert.office;

import io.fetchcache.convert.ConversionBudget;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Builds a tree of {@link XmlElement}s within a budget. It reads no DTD and no external entity. */
final class XmlParser {
    /** The readers recurse, so this keeps them far from the end of the stack. */
    private static final int MAX_DEPTH = 200;

    private static final int BYTES_PER_NODE = 80;

    private XmlParser() {}

    /**
     * @param onToken runs each time that the parser has finished a tag or a piece of text
     * @param consumer sees each complete element, and returns true to have it left out of the tree
     */
    static XmlElement parse(
            InputStream in, String path, ConversionBudget budget, Runnable onToken, Predicate<XmlElement> consumer) {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        Deque<XmlElement> open = new ArrayDeque<>(List.of(new XmlElement("", "", Map.of())));
        long[] heldAtStart = new long[MAX_DEPTH + 1];
        long held = 0;
        try {
            for (XMLStreamReader reader = factory.createXMLStreamReader(in); reader.hasNext(); onToken.run()) {
                int event = reader.next();
                long bytes = 0;
                if (event == XMLStreamConstants.START_ELEMENT) {
                    budget.requireAtMost(open.size(), MAX_DEPTH, "levels of nesting");
                    heldAtStart[open.size()] = held;
                    Map<String, String> attributes = attributes(reader);
                    open.push(
                            new XmlElement(reader.getLocalName(), open.element().name(), attributes));
                    bytes = BYTES_PER_NODE;
                    for (String value : attributes.values()) {
                        bytes += BYTES_PER_NODE + value.length();
                    }
                } else if (event == XMLStreamConstants.END_ELEMENT) {
                    XmlElement element = open.pop();
                    if (consumer.test(element)) {
                        budget.release(held - heldAtStart[open.size()]);
                        held = heldAtStart[open.size()];
                    } else {
                        open.element().add(element);
                    }
                } else if (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA) {
                    open.element().add(XmlElement.textNode(reader.getText()));
                    bytes = BYTES_PER_NODE + 2L * reader.getTextLength();
                }
                budget.allocate(bytes, "XML elements");
                held += bytes;
            }
        } catch (XMLStreamException e) {
            throw new FetchException(
                    Reason.ERROR,
                    "The file is damaged or locked with a password: its part " + FetchException.quote(path)
                            + " is not XML. Look for another copy.",
                    e);
        }
        return open.element().children().stream().findFirst().orElse(XmlElement.EMPTY);
    }

    private static Map<String, String> attributes(XMLStreamReader reader) {
        Map<String, String> attributes = new HashMap<>();
        for (int i = 0; i < reader.getAttributeCount(); i++) {
            // A slide's entry has both an id and a relationship's id, so the second keeps its usual prefix.
            boolean relationship =
                    String.valueOf(reader.getAttributeNamespace(i)).endsWith("/relationships");
            attributes.putIfAbsent(
                    (relationship ? "r:" : "") + reader.getAttributeLocalName(i), reader.getAttributeValue(i));
        }
        return Map.copyOf(attributes);
    }
}
