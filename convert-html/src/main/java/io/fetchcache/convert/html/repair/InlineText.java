package io.fetchcache.convert.html.repair;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fetchcache.convert.html.page.Cue;
import io.fetchcache.convert.html.page.PageIndex;
import io.fetchcache.convert.html.page.Texts;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;

/** Puts into the markup what a style or a script does to words: strikes, notes and masked addresses. */
final class InlineText {
    private static final int MAX_PRICE = 30;
    private static final int MAX_SCRIPT = 6;
    private static final int MIN_NOTE = 20;
    private static final List<String> NOTE_ATTRIBUTES = List.of(
            "data-footnote",
            "data-note",
            "data-content",
            "data-bs-content",
            "data-tippy-content",
            "data-tooltip",
            "title");
    private static final Pattern NOTE_MARK = Pattern.compile("[\\[(]?([*†‡§]{1,3}|\\d{1,3}|[a-z])[\\])]?");
    private static final Pattern ONE_PRICE = Pattern.compile("\\D*\\d[\\d.,' ]*\\D*");
    private static final Pattern MASKED = Pattern.compile("([0-9a-fA-F]{2}){2,300}");
    private static final String MASKED_LINK = "/cdn-cgi/l/email-protection";

    private InlineText() {}

    /** Cloudflare masks all that looks like a mail address, even {@code name@1.2}. */
    static void unmaskAddresses(PageIndex page) {
        page.withAttribute("data-cfemail")
                .forEach(masked -> unmask(masked.attr("data-cfemail")).ifPresent(masked::text));
        for (Element link : page.withTag("a")) {
            String href = link.attr("href");
            if (href.startsWith(MASKED_LINK)) {
                link.attr(
                        "href",
                        unmask(href.substring(href.indexOf('#') + 1))
                                .map("mailto:"::concat)
                                .orElse(""));
            }
        }
    }

    /** The first byte is the key, and the others are XORed with it. */
    private static Optional<String> unmask(String hex) {
        if (!MASKED.matcher(hex).matches()) {
            return Optional.empty();
        }
        byte[] bytes = HexFormat.of().parseHex(hex);
        for (int i = 1; i < bytes.length; i++) {
            bytes[i] ^= bytes[0];
        }
        return Optional.of(new String(bytes, 1, bytes.length - 1, UTF_8));
    }

    static void markStruck(PageIndex page, StyleSheet styles) {
        Set<Element> struck =
                page.withCues(cues -> Cue.STRUCK.isIn(cues) || (Cue.FORMER.isIn(cues) && Cue.PRICE.isIn(cues)));
        // Such a class can also be on the box around both the old price and the new one.
        struck.removeIf(
                element -> !ONE_PRICE.matcher(Texts.ifShort(element, MAX_PRICE)).matches()
                        && !(element.hasClass("strike") || element.hasClass("strikethrough")));
        styles.notable().stream()
                .filter(element -> styles.of(element).has(Effect.STRUCK))
                .forEach(struck::add);
        for (Element element : struck) {
            for (Element holder : element.nameIs("tr") ? element.children() : List.of(element)) {
                List<Node> content = new ArrayList<>(holder.childNodes());
                holder.empty().appendElement("s").appendChildren(content);
            }
        }
    }

    /** Word processors raise and lower text by a style alone. */
    static void markScripts(StyleSheet styles) {
        for (Element element : styles.notable()) {
            Style style = styles.of(element);
            if ((style.has(Effect.RAISED) || style.has(Effect.LOWERED))
                    && element.nameIs("span")
                    && !Texts.ifShort(element, MAX_SCRIPT).isEmpty()) {
                element.tagName(style.has(Effect.RAISED) ? "sup" : "sub");
            }
        }
    }

    /** A footnote that only a popover shows is written where its mark is. */
    static void spellOutNotes(PageIndex page) {
        for (String attribute : NOTE_ATTRIBUTES) {
            for (Element mark : page.withAttribute(attribute)) {
                String note = mark.attr(attribute);
                if (note.length() >= MIN_NOTE && note.contains(" ") && isNoteMark(mark) && !leadsToNote(mark, page)) {
                    Element raised = mark.parent();
                    Element whole =
                            raised != null && raised.nameIs("sup") && raised.childNodeSize() == 1 ? raised : mark;
                    if (whole.hasParent()) {
                        whole.replaceWith(new TextNode(
                                " (Note: " + page.parseEmbedded(note).document().text() + ")"));
                    }
                }
            }
        }
    }

    /** A note that a style moves to the margin stands in the middle of its sentence. */
    static void setSidenotesApart(PageIndex page) {
        Stream.of("sidenote", "marginnote")
                .flatMap(name -> page.withClass(name).stream())
                .filter(note -> note.nameIs("span"))
                .forEach(note -> note.prependText(" (").appendText(")"));
    }

    private static boolean isNoteMark(Element mark) {
        Element first = mark.firstElementChild();
        boolean styledAsNote = mark.nameIs("sup")
                || mark.parentNameIs("sup")
                || (first != null && first.nameIs("sup"))
                || mark.attr("data-toggle").equals("popover")
                || mark.attr("data-bs-toggle").equals("popover")
                || Cue.FOOTNOTE.isOn(mark);
        return styledAsNote && NOTE_MARK.matcher(Texts.ifShort(mark, 5)).matches();
    }

    private static boolean leadsToNote(Element mark, PageIndex page) {
        Element link = mark.hasAttr("href") ? mark : Objects.requireNonNullElse(mark.firstElementChild(), mark);
        String href = link.attr("href");
        return href.startsWith("#") ? page.withId(href.substring(1)) != null : href.contains("/");
    }

    /** An icon font draws a word such as {@code arrow_forward} as a picture. In a cell, the word is the value. */
    static void removeIconNames(PageIndex page) {
        Stream.of("material-icons", "material-icons-outlined", "material-symbols-outlined", "material-symbols-rounded")
                .flatMap(name -> page.withClass(name).stream())
                .filter(icon -> !icon.parentNameIs("td") && icon.childrenSize() == 0)
                .forEach(Element::empty);
    }
}
