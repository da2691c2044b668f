package io.fetchcache.convert.office;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A file's named styles, each of which may be based on another. */
final class StyleSheet {
    /** A chain of styles can be a loop. */
    private static final int MAX_CHAIN = 12;

    private static final Pattern MONOSPACE = Pattern.compile("(?i)courier|consolas|menlo|monaco|\\bmono\\b");

    private final Map<String, XmlElement> styles = new HashMap<>();
    private final Function<XmlElement, String> parentName;

    StyleSheet(List<XmlElement> definitions, String nameAttribute, Function<XmlElement, String> parentName) {
        definitions.forEach(style -> styles.put(style.attr(nameAttribute), style));
        this.parentName = parentName;
    }

    static boolean isMonospace(String font) {
        return MONOSPACE.matcher(font).find();
    }

    static boolean isQuote(String styleName) {
        return styleName.matches("(Intense |Block )?Quot(e|ations?)|Block Text");
    }

    /**
     * The HTML tags for a look.
     *
     * @param offset above zero for a superscript, and below it for a subscript
     */
    static List<String> tags(boolean bold, boolean italic, boolean struck, boolean code, int offset) {
        return Stream.of(
                        bold ? "b" : "",
                        italic ? "i" : "",
                        struck ? "del" : "",
                        offset > 0 ? "sup" : offset < 0 ? "sub" : "",
                        code ? "code" : "")
                .filter(tag -> !tag.isEmpty())
                .toList();
    }

    /** The style of this name, and then those that it inherits from. */
    List<XmlElement> chain(String name) {
        List<XmlElement> chain = new ArrayList<>();
        for (XmlElement style = styles.get(name);
                style != null && chain.size() < MAX_CHAIN;
                style = styles.get(parentName.apply(style))) {
            chain.add(style);
        }
        return chain;
    }
}
