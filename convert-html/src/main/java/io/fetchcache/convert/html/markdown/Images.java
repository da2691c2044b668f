package io.fetchcache.convert.html.markdown;

import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;

/**
 * Writes a page's images. An address costs a reader dozens of tokens, so each is given once, and none is given for an
 * icon: there the description stands alone, as the tick in a comparison table must.
 */
final class Images {
    /** Where scripts that load images late keep the real address, while {@code src} holds a placeholder. */
    private static final List<String> SOURCES =
            List.of("data-src", "data-lazy-src", "data-original", "data-lazy", "src");

    private static final List<String> SOURCE_SETS = List.of("data-srcset", "data-lazy-srcset", "srcset");
    private static final int MAX_SIGN_DESCRIPTION = 5;
    private static final int MAX_ICON = 32;
    private static final int MAX_REPEATED_DESCRIPTION = 40;

    private final Addresses addresses;
    private final Set<String> written = new HashSet<>();
    /** The description of the last image, if no text has followed it. Pages add copies for other screens and themes. */
    private String adjacent = "";

    Images(Addresses addresses) {
        this.addresses = addresses;
    }

    void write(Element image, Paragraph paragraph) {
        String alt = image.attr("alt").strip();
        boolean decoration = isIcon(image) || isEmoji(alt) || (alt.isEmpty() && image.hasAttr("alt"));
        String source = decoration ? "" : addresses.resolve(source(image));
        if (!source.isEmpty() && written.add(source)) {
            paragraph.space();
            paragraph.verbatim(markdown(alt, source));
            paragraph.space();
        } else if (isEmoji(alt)) {
            paragraph.text(alt);
        } else if (!alt.isEmpty()
                && !alt.equals(adjacent)
                && (source.isEmpty() || (alt.length() <= MAX_REPEATED_DESCRIPTION && mayBeValue(image, alt)))) {
            paragraph.text(" " + alt + " ");
        }
        adjacent = alt;
    }

    void textFollowed(TextNode text) {
        if (!adjacent.isEmpty() && !text.isBlank()) {
            adjacent = "";
        }
    }

    /** Notes that what follows is in another cell, and so next to no image. */
    Images inNewPlace() {
        adjacent = "";
        return this;
    }

    /** A repeated picture named "Yes", or in a cell or list item, may be a tick. Any other is an avatar or an ornament. */
    private static boolean mayBeValue(Element image, String alt) {
        return alt.length() <= MAX_SIGN_DESCRIPTION
                || Stream.iterate(image.parent(), Objects::nonNull, Element::parent)
                        .limit(3)
                        .anyMatch(holder -> holder.nameIs("td") || holder.nameIs("th") || holder.nameIs("li"));
    }

    private static String source(Element image) {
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

    private static boolean isIcon(Element image) {
        String classes = image.attr("class");
        // A lazy image may state the size of its placeholder.
        boolean small = !image.attr("width").endsWith("%")
                && !image.hasAttr("data-src")
                && Nearby.number(image, "width", Integer.MAX_VALUE) <= MAX_ICON;
        return small || classes.contains("emoji") || classes.contains("smilie");
    }

    private static boolean isEmoji(String alt) {
        return !alt.isEmpty() && alt.length() <= 8 && Character.getType(alt.codePointAt(0)) == Character.OTHER_SYMBOL;
    }

    private static String markdown(String alt, String source) {
        Paragraph description = new Paragraph();
        description.openLink(source);
        description.text(alt);
        String link = description.take(Escaper.Place.CELL);
        return link.startsWith("[") ? "!" + link : "![](" + source + ")";
    }

    private static boolean isAddress(String source) {
        return !source.isBlank() && !source.startsWith("data:");
    }
}
