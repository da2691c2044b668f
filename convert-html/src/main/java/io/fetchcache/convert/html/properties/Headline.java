package io.fetchcache.convert.html.properties;

import io.fetchcache.convert.DocumentProperties;
import io.fetchcache.convert.html.page.Json;
import io.fetchcache.convert.html.page.LinkedData;
import io.fetchcache.convert.html.page.PageIndex;
import io.fetchcache.convert.html.page.Texts;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/**
 * A page's title without the site's name. The heading that a reader sees is preferred, since the {@code <title>} and
 * the meta tags are often written for search engines.
 *
 * @param element the heading, if the title is one
 */
record Headline(String text, @Nullable Element element) {
    private static final int MAX_LENGTH = 300;
    private static final int MAX_HEADINGS = 8;
    private static final int MAX_SITE_NAME_WORDS = 5;
    private static final Pattern SEPARATOR = Pattern.compile(" (?:[-|–—·•»/]|::|--) |\\|");
    private static final Pattern LOGO_CLASS = Pattern.compile("logo|site-?(title|name)|brand");
    private static final Pattern HOME_PAGE = Pattern.compile("/|https?://[^/]+/?");

    static Headline find(PageProperties stated) {
        Stream<String> titleTag = stated.page.withTag("title").stream()
                .filter(title -> title.tag().namespace().endsWith("xhtml"))
                .limit(1)
                .map(title -> Texts.start(title, MAX_LENGTH));
        List<String> claims = Stream.of(
                        stated.meta("citation_title", "og:title"),
                        titleTag,
                        stated.meta("twitter:title", "headline"),
                        stated.linkedData("headline").map(Json::text))
                .flatMap(Function.identity())
                .flatMap(claim -> DocumentProperties.tidy(LinkedData.plain(claim)).stream())
                .limit(MAX_HEADINGS)
                .toList();
        Predicate<String> isSite = stated.isSiteName();
        List<String> claimed = claims.stream().map(Texts::letters).toList();
        List<Headline> headings = headings(stated.page, "h1", isSite);
        String plainest = claims.stream()
                .map(claim -> withoutSiteName(claim, isSite))
                .filter(claim -> !isSite.test(claim))
                .findFirst()
                .orElse(claims.isEmpty() ? "" : claims.get(0));
        return headings.stream()
                .filter(heading -> heading.isMostOf(claimed) || heading.isMostOf(List.of(Texts.letters(plainest))))
                .findFirst()
                .or(() -> headings(stated.page, "h2", isSite).stream()
                        .filter(heading -> Texts.letters(heading.text).equals(Texts.letters(plainest)))
                        .findFirst())
                .or(() -> headings.stream()
                        .filter(heading -> plainest.isEmpty() || heading.standsAlone(headings, plainest))
                        .findFirst())
                .orElse(new Headline(plainest, null));
    }

    private static List<Headline> headings(PageIndex page, String tag, Predicate<String> isSite) {
        return page.withTag(tag).stream()
                .limit(MAX_HEADINGS)
                .map(heading -> new Headline(withoutPermalink(Texts.ifShort(heading, MAX_LENGTH)), heading))
                .filter(heading -> !heading.text.isEmpty() && !isSite.test(heading.text) && !heading.isLogo())
                .toList();
    }

    private static String withoutPermalink(String heading) {
        int last = heading.length() - 1;
        char sign = last < 1 ? ' ' : heading.charAt(last);
        // A "#" after a capital belongs to a name such as C#.
        boolean permalink = "¶§\u200B".indexOf(sign) >= 0
                || Character.getType(sign) == Character.PRIVATE_USE
                || (sign == '#' && !Character.isUpperCase(heading.charAt(last - 1)));
        return permalink ? heading.substring(0, last).strip() : heading;
    }

    private boolean isLogo() {
        Element link = element == null ? null : element.firstElementChild();
        return element != null
                && (LOGO_CLASS.matcher(element.className()).find()
                        || (link != null && HOME_PAGE.matcher(link.attr("href")).matches()));
    }

    private boolean isMostOf(List<String> claimed) {
        String letters = Texts.letters(text);
        return claimed.stream()
                .anyMatch(claim -> claim.startsWith(letters)
                        ? 4 * letters.length() >= claim.length()
                        : claim.contains(letters) && 2 * letters.length() >= claim.length());
    }

    /** A heading that the title does not repeat is the headline if it is the only one, or shares a word with it. */
    private boolean standsAlone(List<Headline> headings, String title) {
        String titleLetters = Texts.letters(title);
        boolean sharesWord = Stream.of(text.split(" "))
                .map(Texts::letters)
                .anyMatch(word -> word.length() > 3 && titleLetters.contains(word));
        return sharesWord
                || (headings.size() == 1
                        && element != null
                        && element.parents().stream()
                                .anyMatch(outer -> outer.nameIs("main") || outer.nameIs("article")));
    }

    /** Drops the parts at either end that are the site's name, or else a short last part, which nearly always is. */
    private static String withoutSiteName(String title, Predicate<String> isSite) {
        List<MatchResult> separators = SEPARATOR.matcher(title).results().toList();
        if (separators.isEmpty()) {
            return title;
        }
        MatchResult first = separators.get(0);
        MatchResult last = separators.get(separators.size() - 1);
        String tail = title.substring(last.end()).strip();
        if (isSite.test(title.substring(0, first.start()))) {
            return title.substring(first.end()).strip();
        }
        boolean looksLikeSite = tail.split(" ").length <= MAX_SITE_NAME_WORDS
                && (last.group().contains("|") || tail.length() < 2 * last.start());
        if (!isSite.test(tail) && !looksLikeSite) {
            return title;
        }
        int bar = title.indexOf('|');
        return title.substring(0, bar > tail.length() ? bar : last.start()).strip();
    }
}
