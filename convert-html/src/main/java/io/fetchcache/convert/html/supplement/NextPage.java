package io.fetchcache.convert.html.supplement;

import io.fetchcache.convert.html.page.Cue;
import io.fetchcache.convert.html.page.PageIndex;
import io.fetchcache.convert.html.page.Texts;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;

/**
 * Finds the next page of an article, thread or listing that is cut into numbered pages. Blogs and manuals also mark
 * another post or chapter as {@code rel=next}, so the address must hold a page number.
 */
final class NextPage {
    private static final int MAX_ADDRESS = 500;
    private static final int MAX_PAGER_ELEMENTS = 60;
    private static final Pattern PAGE_NUMBER = Pattern.compile(
            "(?i)(?:[?&;](?:page|paged|pg|pagenum|seite|start|offset)=|\\b(?:page|seite)[-/_]?)\\d{1,5}(?!\\d)|/\\d{1,2}/?$");
    private static final Pattern NUMBERED_END = Pattern.compile("(?:[-_,/]|[?&]\\w+=)\\d{1,3}(?=/?$|\\.\\w{3,4}$)");
    private static final Pattern NEXT =
            Pattern.compile("(?i)(next|weiter|nächste|suivante?|siguiente)( page| seite)?\\W*|[›»→>]");

    private NextPage() {}

    static Optional<String> find(PageIndex page) {
        String here = page.document().location();
        Stream<Element> inPagers = page.withCues(Cue.PAGINATION::isIn).stream()
                .limit(MAX_PAGER_ELEMENTS)
                .flatMap(pager -> pager.stream().limit(MAX_PAGER_ELEMENTS))
                .filter(link -> link.nameIs("a")
                        && (link.hasClass("next")
                                || NEXT.matcher(Texts.ifShort(link, 20)).matches()));
        return Stream.concat(page.withAttribute("rel", "next").stream(), inPagers)
                .filter(link -> link.attr("href").length() <= MAX_ADDRESS
                        && !link.attr("href").startsWith("#"))
                .map(link -> link.absUrl("href"))
                .filter(address -> !address.equals(here) && isNumbered(address, here))
                .findFirst();
    }

    private static boolean isNumbered(String address, String here) {
        String unnumbered = NUMBERED_END.matcher(address).replaceFirst("");
        return PAGE_NUMBER.matcher(address).find()
                || (!unnumbered.equals(address)
                        && unnumbered.equals(NUMBERED_END.matcher(here).replaceFirst("")))
                || (!unnumbered.equals(address) && unnumbered.equals(here));
    }
}
