package io.fetchcache.engine.page.markdown;

import java.util.List;
import org.jsoup.nodes.Element;

/** Finds the picture that an image element ends up showing. */
final class Images {
    /** Where scripts that load images late keep the real address, while {@code src} holds a placeholder. */
    private static final List<String> SOURCES =
            List.of("data-src", "data-lazy-src", "data-original", "data-lazy", "src");

    private static final List<String> SOURCE_SETS = List.of("data-srcset", "data-lazy-srcset", "srcset");
    private static final int LARGEST_ICON = 32;

    private Images() {}

    static String source(Element image) {
        for (String attribute : SOURCES) {
            String source = image.attr(attribute);
            if (isAddress(source)) {
                return source;
            }
        }
        for (String attribute : SOURCE_SETS) {
            String first = image.attr(attribute).strip().split(",?\\s", 2)[0];
            if (isAddress(first)) {
                return first;
            }
        }
        return "";
    }

    /** Whether the picture is not worth its address: its author gave it an empty description, or it is an icon. */
    static boolean isDecoration(Element image) {
        boolean small =
                !image.attr("width").endsWith("%") && Nearby.number(image, "width", Integer.MAX_VALUE) <= LARGEST_ICON;
        return image.attr("alt").isBlank() && (small || image.hasAttr("alt"));
    }

    static boolean isEmoji(String alt) {
        return !alt.isEmpty() && alt.length() <= 8 && Character.getType(alt.codePointAt(0)) == Character.OTHER_SYMBOL;
    }

    /** Whether this is the copy of a lazy image that is meant for browsers without scripts. */
    static boolean isFallback(Element image) {
        Element parent = image.parent();
        return parent != null && parent.nameIs("noscript");
    }

    static String markdown(String alt, String source) {
        Paragraph description = new Paragraph();
        description.openLink(source);
        description.text(alt.equals(source) ? "" : alt);
        return description.isEmpty() ? "![](" + source + ")" : "!" + description.take(Escaper.Place.CELL);
    }

    private static boolean isAddress(String source) {
        return !source.isBlank() && !source.startsWith("data:");
    }
}
