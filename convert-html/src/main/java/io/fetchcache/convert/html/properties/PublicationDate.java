package io.fetchcache.convert.html.properties;

import io.fetchcache.convert.Dates;
import io.fetchcache.convert.html.page.Cue;
import io.fetchcache.convert.html.page.Json;
import io.fetchcache.convert.html.page.Texts;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.Element;

/** Finds the day on which a page was published, in what it states for machines and then in its byline. */
final class PublicationDate {
    private static final int MAX_LENGTH = 80;
    private static final int BYLINE_LINES = 40;
    private static final int NEAREST_LINES = 8;
    private static final int MAX_DATE_LINE = 40;
    private static final Pattern IN_URL = Pattern.compile("/((?:19|20)\\d\\d[-/]\\d\\d?[-/]\\d\\d?)(?!\\d)");
    private static final Pattern OTHER_DATE =
            Pattern.compile("(?i)join|regist|member|since|until|ends|expire|deadline|deliver");

    private static final Pattern DATE_IN_SCRIPT = Pattern.compile(
            "(?i)(?:ed|_?(?:date|time|at|on)|ed_?(?:date|time|at|on))\\\\?\" ?: ?\\\\?\"([^\"\\\\]{8,40})");

    private final PageProperties stated;
    private final Byline byline;
    private final String language;

    private PublicationDate(PageProperties stated, Byline byline) {
        this.stated = stated;
        this.byline = byline;
        this.language = stated.language().orElse("");
    }

    static Optional<String> find(PageProperties stated, Byline byline) {
        return new PublicationDate(stated, byline).find();
    }

    private Optional<String> find() {
        return declared()
                .map(this::correctedByByline)
                .or(this::inByline)
                .or(this::inUrl)
                .or(this::inScripts)
                .or(this::revised)
                .or(this::onlyMarkedDate);
    }

    /**
     * A day beside the headline that is earlier than the declared one shows that the page was moved or saved again
     * since it was published. One day later is another time zone, and anything later still is a revision. A
     * year that the address confirms is never corrected.
     */
    private String correctedByByline(String declared) {
        String year = declared.substring(0, 4);
        LocalDate latest = LocalDate.parse(declared).plusDays(1);
        return byline.lines(NEAREST_LINES)
                .filter(line -> line.length() <= MAX_DATE_LINE)
                .flatMap(line ->
                        Dates.day(line).filter(day -> !OTHER_DATE.matcher(line).find()).stream())
                .findFirst()
                .filter(shown -> !LocalDate.parse(shown).isAfter(latest))
                .filter(shown -> shown.startsWith(year)
                        || !stated.page.document().location().contains("/" + year + "/"))
                .orElse(declared);
    }

    private Optional<String> declared() {
        return first(stated.linkedData("datePublished").map(Json::text))
                .or(() -> first(stated.meta(
                        "article:published_time",
                        "datepublished",
                        "citation_publication_date",
                        "dc.date.issued",
                        "dcterms.issued")))
                .or(() -> first(stated.linkedData("dateCreated").map(Json::text)))
                .or(() -> firstOf(stated.page.withAttribute("itemprop", "datePublished").stream()
                        .limit(1)))
                .or(() -> first(stated.meta(PublicationDate::namesPublication)))
                .or(() -> firstOf(stated.page.withAttribute("pubdate").stream().limit(1)));
    }

    private static boolean namesPublication(String name) {
        return (name.contains("pub") || name.endsWith("date") || name.endsWith("created")) && !name.contains("update");
    }

    private Optional<String> inByline() {
        return firstOf(byline.elements().stream().filter(this::isMarkedAsDate).limit(BYLINE_LINES))
                .or(() -> first(byline.lines(BYLINE_LINES)
                        .filter(line -> line.length() <= MAX_LENGTH
                                && !OTHER_DATE.matcher(line).find())));
    }

    private Optional<String> inUrl() {
        return first(IN_URL.matcher(stated.page.document().location()).results().map(match -> match.group(1)));
    }

    /** Finds keys such as {@code publishedAt}, also in JSON that is malformed or held in a string. */
    private Optional<String> inScripts() {
        // On other pages, the key belongs to a review or a catalogue entry.
        if (stated.meta("og:type").noneMatch("article"::equals)) {
            return Optional.empty();
        }
        Set<String> days = new HashSet<>();
        for (Element script : stated.page.withTag("script")) {
            String data = script.data();
            for (int at = data.indexOf("ublish"); at >= 0 && days.size() < 2; at = data.indexOf("ublish", at + 1)) {
                Matcher date = DATE_IN_SCRIPT.matcher(data).region(at + "ublish".length(), data.length());
                if (date.lookingAt()) {
                    Dates.day(date.group(1)).ifPresent(days::add);
                }
            }
        }
        return onlyOne(days);
    }

    private Optional<String> revised() {
        return first(stated.linkedData("dateModified").map(Json::text))
                .or(() -> first(
                        stated.meta("article:modified_time", "datemodified", "dcterms.modified", "og:updated_time")));
    }

    /** A date far from the headline is the page's own if no other competes with it, as those of teasers would. */
    private Optional<String> onlyMarkedDate() {
        return onlyOne(
                Stream.concat(stated.page.withTag("time").stream(), stated.page.withClass("date-header").stream())
                        .limit(BYLINE_LINES)
                        .filter(this::isMarkedAsDate)
                        .flatMap(element -> first(values(element)).stream())
                        .collect(Collectors.toSet()));
    }

    private static Optional<String> onlyOne(Set<String> days) {
        return days.size() == 1 ? days.stream().findFirst() : Optional.empty();
    }

    private Optional<String> firstOf(Stream<Element> elements) {
        return first(elements.flatMap(PublicationDate::values));
    }

    private Optional<String> first(Stream<String> texts) {
        return texts.flatMap(text -> Dates.day(text, language).stream()).findFirst();
    }

    private boolean isMarkedAsDate(Element element) {
        Element parent = element.parent();
        return (element.hasAttr("datetime") || element.normalName().contains("time") || byline.has(element, Cue.DATE))
                && (parent == null
                        || !OTHER_DATE
                                .matcher(Texts.ifShort(parent, MAX_LENGTH))
                                .find());
    }

    /** The text comes first, because an attribute often gives the day in another time zone. */
    private static Stream<String> values(Element element) {
        return Stream.concat(
                Stream.of(Texts.ifShort(element, MAX_LENGTH)),
                element.attributes().asList().stream()
                        .filter(attribute -> !attribute.getKey().equals("href")
                                && !attribute.getKey().equals("src"))
                        .map(Attribute::getValue)
                        .filter(value -> value.length() <= MAX_LENGTH));
    }
}
