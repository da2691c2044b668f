package io.fetchcache.convert.html.properties;

import io.fetchcache.convert.Dates;
import io.fetchcache.convert.html.page.Cue;
import io.fetchcache.convert.html.page.Json;
import io.fetchcache.convert.html.page.Texts;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;

/** Finds the day on which a page was published, in what it states for machines and then in its byline. */
final class PublicationDate {
    private static final int MAX_LENGTH = 80;
    private static final int BYLINE_LINES = 40;
    private static final Pattern IN_URL = Pattern.compile("/((?:19|20)\\d\\d[-/]\\d\\d?[-/]\\d\\d?)(?!\\d)");
    private static final Pattern OTHER_DATE =
            Pattern.compile("(?i)join|regist|member|since|until|ends|expire|deadline|deliver");

    private PublicationDate() {}

    static Optional<String> find(PageProperties stated, Byline byline) {
        Stream<Supplier<Stream<String>>> sources = Stream.of(
                () -> stated.linkedData("datePublished").map(Json::text),
                () -> stated.meta(
                        "article:published_time", "datepublished", "citation_publication_date", "dc.date.issued"),
                () -> stated.linkedData("dateCreated").map(Json::text),
                () -> stated.page.withAttribute("itemprop", "datePublished").stream()
                        .limit(1)
                        .flatMap(PublicationDate::values),
                () -> stated.meta(name -> (name.contains("pub") || name.endsWith("date") || name.endsWith("created"))
                        && !name.contains("update")),
                () -> stated.page.withTag("time").stream()
                        .filter(time -> time.hasAttr("pubdate"))
                        .limit(1)
                        .flatMap(PublicationDate::values),
                () -> byline.elements().stream()
                        .filter(element -> isMarkedAsDate(element, byline))
                        .limit(BYLINE_LINES)
                        .flatMap(PublicationDate::values),
                () -> byline.lines(BYLINE_LINES)
                        .filter(line -> line.length() <= MAX_LENGTH
                                && Dates.day(line).isPresent()
                                && !OTHER_DATE.matcher(line).find()),
                () -> IN_URL.matcher(stated.page.document().location())
                        .results()
                        .map(match -> match.group(1)),
                // The day of the last revision is the best that is left.
                () -> stated.linkedData("dateModified").map(Json::text),
                () -> stated.meta("article:modified_time", "datemodified", "dcterms.modified"));
        return sources.flatMap(Supplier::get)
                .flatMap(text -> Dates.day(text).stream())
                .findFirst();
    }

    private static boolean isMarkedAsDate(Element element, Byline byline) {
        Element parent = element.parent();
        return (element.hasAttr("datetime") || element.nameIs("time") || byline.has(element, Cue.DATE))
                && (parent == null
                        || !OTHER_DATE
                                .matcher(Texts.ifShort(parent, MAX_LENGTH))
                                .find());
    }

    private static Stream<String> values(Element element) {
        return Stream.of(
                Texts.ifShort(element, MAX_LENGTH),
                element.attr("datetime"),
                element.attr("content"),
                element.attr("title"));
    }
}
