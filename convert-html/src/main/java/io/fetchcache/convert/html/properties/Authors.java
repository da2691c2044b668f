package io.fetchcache.convert.html.properties;

import io.fetchcache.convert.DocumentProperties;
import io.fetchcache.convert.html.page.Cue;
import io.fetchcache.convert.html.page.Texts;
import java.util.Iterator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;

/** Finds who wrote a page, in what it states for machines and then in its byline. */
final class Authors {
    private static final int MAX_AUTHORS = 10;
    private static final int MAX_LENGTH = 100;
    private static final int MAX_NAME_WORDS = 8;
    private static final int BYLINE_LINES = 25;
    private static final String INTRODUCTION =
            "(?:(?:written|posted|published|words|story|started|created|authored|reported) )?by|authors?|von|autor(?:in)?|par|por|door";
    private static final Pattern PREFIX = Pattern.compile("(?i)^(?:" + INTRODUCTION + ")(?: ?:\\s*|\\s+|$)");
    private static final Pattern BY_NAME = Pattern.compile("(?:^|[|·•/,\\d-] ?)(?i:" + INTRODUCTION
            + ")(?: ?: ?| )(\\p{Lu}[\\p{L}.'’-]*+(?: (?:and |& |und |de |van |von )?\\p{Lu}[\\p{L}.'’-]*+){0,5})");
    private static final Pattern AFTER_NAME = Pattern.compile(
            "(?i)\\s*(?:[|·•/»(]| [-–—] |\\b(?:on|am|in|updated|published|posted|last|reviewed|edited|follow)\\b[ :]|"
                    + "\\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\\.? \\d| \\d).*");
    private static final Pattern NOT_A_NAME = Pattern.compile(
            "(?i)admin(istrator)?|mon|tue|wed|thu|fri|sat|sun|unknown|null|undefined|anonymous|user|about( the)?.*|.*\\b(author|profile|posts?|more|share|bio|log ?in|sign)\\b.*|.?|[\\W\\d]*|.*(://|[{}<]).*");

    private Authors() {}

    static Optional<String> find(PageProperties stated, Byline byline) {
        Stream<Supplier<Stream<String>>> sources = Stream.of(
                () -> Stream.of(joined(stated.page.withTag("meta").stream()
                        .filter(tag -> tag.attr("name").equals("citation_author"))
                        .map(tag -> tag.attr("content")))),
                () -> stated.linkedData("author")
                        .map(authors -> joined(authors.each().stream().map(stated.data()::name))),
                () -> stated.meta("author", "article:author", "parsely-author", "sailthru.author", "dc.creator", "byl"),
                () -> byline.elements().stream()
                        .filter(element -> byline.has(element, Cue.AUTHOR) || isMarkedAsAuthor(element))
                        .limit(MAX_AUTHORS)
                        .map(Authors::nameIn),
                () -> byline.lines(BYLINE_LINES)
                        .filter(Authors::mayIntroduce)
                        .map(BY_NAME::matcher)
                        .filter(Matcher::find)
                        .map(match -> cut(match.group(1))),
                () -> stated.page.withAttribute("rel", "author").stream()
                        .limit(1)
                        .map(Authors::nameIn),
                () -> stated.page.withAttribute("itemprop", "author").stream()
                        .limit(1)
                        .map(Authors::nameIn));
        Iterator<String> names = sources.flatMap(Supplier::get).iterator();
        // Many sites name themselves for machines, and the writer only in the byline.
        Predicate<String> isSite = stated.isSiteName();
        Optional<String> site = Optional.empty();
        while (names.hasNext()) {
            String name = PREFIX.matcher(DocumentProperties.tidy(names.next()).orElse(""))
                    .replaceFirst("");
            if (!NOT_A_NAME.matcher(name).matches()) {
                if (!isSite.test(name)) {
                    return Optional.of(name);
                }
                site = site.or(() -> Optional.of(name));
            }
        }
        return site;
    }

    /** Spares most lines the pattern. */
    private static boolean mayIntroduce(String line) {
        String lower = line.toLowerCase(Locale.ROOT);
        return lower.contains("by") || lower.contains("aut") || lower.contains("von") || lower.contains("r ");
    }

    private static String joined(Stream<String> names) {
        return names.filter(name -> !name.isBlank())
                .distinct()
                .limit(MAX_AUTHORS)
                .collect(Collectors.joining(", "));
    }

    private static boolean isMarkedAsAuthor(Element element) {
        String href = element.attr("href");
        return element.attr("rel").contains("author")
                || element.attr("itemprop").contains("author")
                || href.contains("/author/")
                || href.contains("/authors/");
    }

    /** A byline's box also holds a date, a role or a biography, so the innermost part that is marked as a name is read. */
    private static String nameIn(Element box) {
        String name = box.stream()
                .skip(1)
                .limit(30)
                .filter(inner -> Cue.NAME.isOn(inner) || inner.attr("itemprop").equals("name") || inner.nameIs("a"))
                .map(inner -> inner.hasAttr("content") ? inner.attr("content") : Texts.ifShort(inner, MAX_LENGTH))
                .filter(text -> text.length() > 1)
                .findFirst()
                .orElseGet(() -> Texts.ifShort(box, MAX_LENGTH));
        name = cut(PREFIX.matcher(DocumentProperties.tidy(name).orElse("")).replaceFirst(""));
        return name.split(" ").length <= MAX_NAME_WORDS ? name : "";
    }

    private static String cut(String line) {
        return AFTER_NAME.matcher(line).replaceFirst("").replaceFirst("[,: ]+$", "");
    }
}
