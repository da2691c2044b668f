package io.fetchcache.convert.office;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Says what an OpenDocument paragraph, span or list is, from its styles. */
final class OpenDocumentStyles {
    private final StyleSheet styles;
    private final Map<String, XmlElement> listStyles = new HashMap<>();
    private final XmlElement outlineStyle;

    /** Named styles are those that a writer picks. Automatic ones hold formatting that was applied directly. */
    OpenDocumentStyles(XmlElement named, XmlElement automatic) {
        List<XmlElement> definitions = new ArrayList<>();
        for (XmlElement group : List.of(named, automatic)) {
            definitions.addAll(group.children("style"));
            group.children("list-style").forEach(list -> listStyles.put(list.attr("name"), list));
        }
        styles = new StyleSheet(definitions, "name", style -> style.attr("parent-style-name"));
        outlineStyle = named.child("outline-style");
    }

    /** The nearest value of an attribute of {@code element}'s style, in the group such as {@code text-properties}. */
    String property(XmlElement element, String group, String attribute) {
        return chain(element).stream()
                .map(style -> style.child(group).attr(attribute))
                .filter(value -> !value.isEmpty())
                .findFirst()
                .orElse("");
    }

    boolean isHidden(XmlElement element) {
        return textProperty(element, "display").equals("none")
                || element.attr("display").equals("none");
    }

    boolean isTitle(XmlElement paragraph) {
        return chain(paragraph).stream().anyMatch(style -> style.attr("name").equals("Title"));
    }

    boolean isQuote(XmlElement paragraph) {
        return chain(paragraph).stream().anyMatch(style -> StyleSheet.isQuote(style.attr("name")));
    }

    boolean isMonospace(XmlElement element) {
        return StyleSheet.isMonospace(font(element));
    }

    String font(XmlElement element) {
        return textProperty(element, "font-name");
    }

    /** The HTML tags that give a span its look. */
    List<String> tags(XmlElement span) {
        String position = textProperty(span, "text-position");
        return StyleSheet.tags(
                textProperty(span, "font-weight").matches("bold|[6-9]00"),
                textProperty(span, "font-style").equals("italic"),
                !textProperty(span, "text-line-through-style").matches("none|"),
                isMonospace(span),
                position.matches("(sub|-).*") ? -1 : position.matches("(super|[1-9]).*") ? 1 : 0);
    }

    XmlElement listStyle(String name) {
        return listStyles.getOrDefault(name, XmlElement.EMPTY);
    }

    /** The list style that numbers headings. */
    XmlElement outlineStyle() {
        return outlineStyle;
    }

    /** Counts an item and gives its label, such as {@code 2.1} or {@code (b)}. It is empty for a bullet. */
    static String nextLabel(XmlElement listStyle, int level, ListCounter counter, int startValue) {
        XmlElement look = atLevel(listStyle, level);
        if (startValue >= 0) {
            counter.restart(level);
        }
        counter.count(level, startValue >= 0 ? startValue : look.number("start-value", 1));
        if (look.attr("num-format").isEmpty()) {
            return "";
        }
        String numbers = IntStream.rangeClosed(Math.max(0, level + 1 - look.number("display-levels", 1)), level)
                .mapToObj(shown ->
                        counter.number(shown, 1, atLevel(listStyle, shown).attr("num-format")))
                .collect(Collectors.joining("."));
        return (look.attr("num-prefix") + numbers + look.attr("num-suffix")).strip();
    }

    private static XmlElement atLevel(XmlElement listStyle, int level) {
        return listStyle.children().stream()
                .filter(look -> look.number("level", 0) == level + 1)
                .findFirst()
                .orElse(XmlElement.EMPTY);
    }

    private String textProperty(XmlElement element, String attribute) {
        return property(element, "text-properties", attribute);
    }

    private List<XmlElement> chain(XmlElement element) {
        return styles.chain(element.attr("style-name"));
    }
}
