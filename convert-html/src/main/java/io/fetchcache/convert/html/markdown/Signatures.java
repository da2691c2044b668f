package io.fetchcache.convert.html.markdown;

import java.util.regex.Pattern;
import org.jsoup.nodes.Element;

/** Recognises the declarations in API manuals. They are code, though their markup is italics, bold and links. */
final class Signatures {
    /** As Javadoc, rustdoc, Doxygen, DocBook, TypeDoc and others name them. A bare "signature" is a forum member's. */
    private static final Pattern CLASS = Pattern.compile(
            "(?:^| )(?:(?:member|type|method|module|package|tsd|api|doc|function)[-_]signature|code-header|memproto"
                    + "|methodsynopsis|constructorsynopsis|funcprototype)(?: |$)");

    private static final Pattern SOURCE_LINK = Pattern.compile("(?i)\\[?(source|src|view source)]?");

    private Signatures() {}

    static boolean is(Element element) {
        String classes = element.attr("class");
        if (element.nameIs("dt")) {
            return element.hasClass("sig") || Nearby.find(element, part -> part.hasClass("descname")) != null;
        }
        if (element.nameIs("tr")) {
            return classes.startsWith("memitem");
        }
        // Most elements fail one of these, and are spared the pattern.
        boolean likely = classes.contains("signature")
                || classes.contains("code-h")
                || classes.contains("proto")
                || classes.contains("synopsis");
        return (likely && CLASS.matcher(classes).find() && Nearby.find(element, part -> part.nameIs("pre")) == null)
                || (classes.equals("src") && element.nameIs("p"));
    }

    /** Whether a link in a signature is the one to its source code, and so is no part of it. */
    static boolean isSourceLink(Element link) {
        Element inner = Nearby.find(link, part -> part.childrenSize() == 0);
        return inner != null
                && SOURCE_LINK.matcher(inner.ownText()).matches()
                && link.attr("href").contains("/")
                && (inner.ownText().startsWith("[") || link.hasAttr("class"));
    }
}
