package io.fetchcache.convert.html;

import io.fetchcache.convert.Dates;
import io.fetchcache.convert.DocumentProperties;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** What a page says about itself in its meta tags, linked data and microdata, gathered in one pass. */
final class PageFacts {
    private static final Pattern BYLINE_PREFIX = Pattern.compile("(?i)^by:? ");

    // Each list runs from the most to the least trusted. Names in angle brackets are elements, not meta tags.
    private static final List<String> TITLES = List.of("og:title", "<title>", "twitter:title", "headline", "<h1>");
    private static final List<String> AUTHORS =
            List.of("citation_author", "author", "ld:author", "article:author", "dc.creator", "<rel=author>");
    private static final List<String> DATES = List.of(
            "article:published_time",
            "ld:datePublished",
            "datepublished",
            "citation_publication_date",
            "citation_date",
            "dc.date.issued",
            "dc.date",
            "pubdate",
            "date",
            "<time pubdate>");
    private static final List<String> LANGUAGES = List.of("<html>", "content-language", "og:locale", "dc.language");

    private final Map<String, String> stated = new HashMap<>();
    private final List<String> linkedData = new ArrayList<>();

    private PageFacts() {}

    static PageFacts of(Document page) {
        PageFacts facts = new PageFacts();
        page.traverse((node, depth) -> {
            if (node instanceof Element element) {
                facts.read(element);
            }
        });
        return facts;
    }

    DocumentProperties properties() {
        return new DocumentProperties(
                first(TITLES, Optional::of),
                first(AUTHORS, PageFacts::personName),
                first(DATES, Dates::day),
                first(LANGUAGES, DocumentProperties::languageTag));
    }

    private void read(Element element) {
        switch (element.normalName()) {
            case "meta" -> {
                for (String naming : List.of("property", "name", "itemprop", "http-equiv")) {
                    state(element.attr(naming).toLowerCase(Locale.ROOT), element.attr("content"));
                }
            }
            case "html" -> state("<html>", element.attr(element.hasAttr("lang") ? "lang" : "xml:lang"));
            case "title" -> {
                if (element.tag().namespace().endsWith("xhtml")) {
                    stateText("<title>", element);
                }
            }
            case "h1" -> stateText("<h1>", element);
            case "script" -> {
                if (element.attr("type").equals("application/ld+json")) {
                    linkedData.add(element.data());
                }
            }
            case "time" -> {
                if (element.attr("itemprop").contains("datePublished")
                        || element.hasAttr("pubdate")
                        || element.className().contains("published")) {
                    state("<time pubdate>", element.attr("datetime"));
                }
            }
            case "a" -> {
                if (element.attr("rel").startsWith("author")) {
                    stateText("<rel=author>", element);
                }
            }
            default -> {}
        }
    }

    private void state(String name, String value) {
        if (!name.isEmpty() && !value.isBlank()) {
            stated.putIfAbsent(name, value);
        }
    }

    private void stateText(String name, Element element) {
        stated.computeIfAbsent(name, unused -> element.text());
    }

    private Optional<String> first(List<String> names, Function<String, Optional<String>> reading) {
        for (String name : names) {
            if (name.startsWith("ld:") && !linkedData.isEmpty()) {
                LinkedData.read(linkedData).forEach((field, value) -> state("ld:" + field, value));
                linkedData.clear();
            }
            Optional<String> value = Optional.ofNullable(stated.get(name))
                    .flatMap(DocumentProperties::tidy)
                    .flatMap(reading);
            if (value.isPresent()) {
                return value;
            }
        }
        return Optional.empty();
    }

    /** Many sites give the address of a profile where a name is due. */
    private static Optional<String> personName(String stated) {
        return stated.contains("://")
                ? Optional.empty()
                : Optional.of(BYLINE_PREFIX.matcher(stated).replaceFirst(""));
    }
}
