package io.fetchcache.convert.office;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Says what a Word paragraph or run is, from its own properties and those of its styles. */
final class DocxStyles {
    private static final Pattern HEADING = Pattern.compile("(?i)heading ?([1-9])");
    private static final int BODY_TEXT_LEVEL = 9;

    private final StyleSheet styles;

    DocxStyles(XmlElement definitions) {
        styles = new StyleSheet(
                definitions.children("style"),
                "styleId",
                style -> style.child("basedOn").attr("val"));
    }

    /** From 1, or 0 if the paragraph is not a heading. */
    int headingLevel(XmlElement paragraph) {
        for (XmlElement style : paragraphStyles(paragraph)) {
            // The names of built-in styles are in English whatever the document's language.
            String name = style.child("name").attr("val");
            Matcher heading = HEADING.matcher(name);
            XmlElement outline = style.child("pPr").child("outlineLvl");
            if (name.equalsIgnoreCase("title")) {
                return 1;
            } else if (heading.matches()) {
                return Integer.parseInt(heading.group(1));
            } else if (outline.exists()) {
                int level = outline.number("val", BODY_TEXT_LEVEL);
                return level < BODY_TEXT_LEVEL ? level + 1 : 0;
            }
        }
        return 0;
    }

    /** The value of a list property, {@code numId} or {@code ilvl}. */
    XmlElement listProperty(XmlElement paragraph, String name) {
        return first(
                paragraphStyles(paragraph),
                style -> style.child("pPr").child("numPr").child(name));
    }

    boolean isCode(XmlElement paragraph) {
        return isMonospace(paragraphStyles(paragraph));
    }

    boolean isQuote(XmlElement paragraph) {
        return paragraphStyles(paragraph).stream()
                .anyMatch(style -> StyleSheet.isQuote(style.child("name").attr("val")));
    }

    boolean isHidden(XmlElement paragraph, XmlElement run) {
        List<XmlElement> chain = runStyles(run);
        chain.addAll(paragraphStyles(paragraph));
        return isOn(chain, "vanish");
    }

    String font(XmlElement run) {
        return font(runStyles(run));
    }

    /** The HTML tags that give a run its look. */
    List<String> tags(XmlElement run) {
        List<XmlElement> chain = runStyles(run);
        String position = property(chain, "vertAlign").attr("val");
        return StyleSheet.tags(
                isOn(chain, "b"),
                isOn(chain, "i"),
                isOn(chain, "strike") || isOn(chain, "dstrike"),
                isMonospace(chain),
                position.equals("superscript") ? 1 : position.equals("subscript") ? -1 : 0);
    }

    private List<XmlElement> paragraphStyles(XmlElement paragraph) {
        return withStyles(paragraph, paragraph.child("pPr").child("pStyle"));
    }

    private List<XmlElement> runStyles(XmlElement run) {
        return withStyles(run, run.child("rPr").child("rStyle"));
    }

    /** A paragraph or run holds its own properties just as a style does, so it heads the chain. */
    private List<XmlElement> withStyles(XmlElement element, XmlElement reference) {
        List<XmlElement> chain = new ArrayList<>(List.of(element));
        chain.addAll(styles.chain(reference.attr("val")));
        return chain;
    }

    private static boolean isMonospace(List<XmlElement> chain) {
        return StyleSheet.isMonospace(font(chain));
    }

    private static String font(List<XmlElement> chain) {
        return property(chain, "rFonts").attr("ascii");
    }

    private static boolean isOn(List<XmlElement> chain, String name) {
        XmlElement toggle = property(chain, name);
        return toggle.exists() && (toggle.attr("val").isEmpty() || toggle.isOn("val"));
    }

    private static XmlElement property(List<XmlElement> chain, String name) {
        return first(chain, style -> style.child("rPr").child(name));
    }

    private static XmlElement first(List<XmlElement> chain, UnaryOperator<XmlElement> property) {
        return chain.stream()
                .map(property)
                .filter(XmlElement::exists)
                .findFirst()
                .orElse(XmlElement.EMPTY);
    }
}
