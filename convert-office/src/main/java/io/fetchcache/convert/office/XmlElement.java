package io.fetchcache.convert.office;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * An XML element, or a piece of text. Names have no namespace, so that the strict and transitional forms of a format
 * read alike. Looking for something that is not there gives {@link #EMPTY}, so that paths can be chained.
 */
final class XmlElement {
    static final XmlElement EMPTY = new XmlElement("", "", Map.of());
    /** The name of a piece of text. */
    static final String TEXT = "#text";

    private final String name;
    private final String parentName;
    private final Map<String, String> attributes;
    private final List<XmlElement> children = new ArrayList<>(0);

    XmlElement(String name, String parentName, Map<String, String> attributes) {
        this.parentName = parentName;
        this.name = name;
        this.attributes = attributes;
    }

    static XmlElement textNode(String text) {
        return new XmlElement(TEXT, "", Map.of(TEXT, text));
    }

    void add(XmlElement child) {
        children.add(child);
    }

    String name() {
        return name;
    }

    boolean is(String other) {
        return name.equals(other);
    }

    boolean isChildOf(String parent) {
        return parentName.equals(parent);
    }

    boolean exists() {
        return !name.isEmpty();
    }

    Map<String, String> attributes() {
        return attributes;
    }

    /** An attribute's value, or an empty string. */
    String attr(String attribute) {
        return attributes.getOrDefault(attribute, "");
    }

    /** An attribute that is a count or an index, or {@code otherwise} if it is absent or not one. */
    int number(String attribute, int otherwise) {
        String value = attr(attribute);
        boolean digits =
                !value.isEmpty() && value.length() < 10 && value.chars().allMatch(c -> c >= '0' && c <= '9');
        return digits ? Integer.parseInt(value) : otherwise;
    }

    /** Whether an attribute says true, in any of the ways that these formats spell it. */
    boolean isOn(String attribute) {
        return Set.of("1", "true", "on").contains(attr(attribute));
    }

    List<XmlElement> children() {
        return children;
    }

    List<XmlElement> children(String childName) {
        return children.stream().filter(child -> child.is(childName)).toList();
    }

    XmlElement child(String childName) {
        for (XmlElement child : children) {
            if (child.is(childName)) {
                return child;
            }
        }
        return EMPTY;
    }

    /** The elements of this name at any depth, in order, without those inside one of them. */
    List<XmlElement> findAll(String wanted) {
        List<XmlElement> found = new ArrayList<>();
        collect(wanted, found);
        return found;
    }

    XmlElement find(String wanted) {
        return findAll(wanted).stream().findFirst().orElse(EMPTY);
    }

    /** All the text inside. */
    String text() {
        return is(TEXT)
                ? attr(TEXT)
                : findAll(TEXT).stream().map(XmlElement::text).collect(Collectors.joining());
    }

    private void collect(String wanted, List<XmlElement> found) {
        for (XmlElement child : children) {
            if (child.is(wanted)) {
                found.add(child);
            } else {
                child.collect(wanted, found);
            }
        }
    }
}
