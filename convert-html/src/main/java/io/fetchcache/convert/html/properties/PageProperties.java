package io.fetchcache.convert.html.properties;

import io.fetchcache.convert.DocumentProperties;
import io.fetchcache.convert.html.page.Json;
import io.fetchcache.convert.html.page.LinkedData;
import io.fetchcache.convert.html.page.PageIndex;
import io.fetchcache.convert.html.page.Texts;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;

/** Reads a page's title, author, date and language as a reader would give them. */
public final class PageProperties {
    private static final List<String> META_NAMINGS = List.of("property", "name", "itemprop", "http-equiv");

    final PageIndex page;
    private final LinkedData data;
    private final Map<String, String> meta = new LinkedHashMap<>();

    private PageProperties(PageIndex page, LinkedData data) {
        this.page = page;
        this.data = data;
        for (Element tag : page.withTag("meta")) {
            String content = tag.attr("content");
            for (String naming : META_NAMINGS) {
                if (!content.isBlank() && tag.hasAttr(naming)) {
                    meta.putIfAbsent(tag.attr(naming).toLowerCase(Locale.ROOT), content);
                }
            }
        }
    }

    /** Call it before selection, which removes bylines. */
    public static DocumentProperties of(PageIndex page, LinkedData data) {
        PageProperties stated = new PageProperties(page, data);
        Headline headline = Headline.find(stated);
        Byline byline = new Byline(page, headline.element());
        return new DocumentProperties(
                DocumentProperties.tidy(headline.text()),
                Authors.find(stated, byline).flatMap(DocumentProperties::tidy),
                PublicationDate.find(stated, byline),
                stated.language());
    }

    /** The contents of the meta tags with these names, in the order of the names. */
    Stream<String> meta(String... names) {
        return Stream.of(names).map(meta::get).filter(Objects::nonNull);
    }

    /** The contents of the meta tags whose names pass a test, in the page's order. */
    Stream<String> meta(Predicate<String> name) {
        return meta.keySet().stream().filter(name).map(meta::get);
    }

    /** A test for whether a text is the name of the site, as its meta tags or its host give it. */
    Predicate<String> isSiteName() {
        Set<String> names = new HashSet<>();
        meta("og:site_name", "application-name").map(Texts::letters).forEach(names::add);
        String[] url = page.document().location().split("/", 4);
        String host = url.length > 2 ? url[2].substring(url[2].startsWith("www.") ? 4 : 0) : "";
        names.add(Texts.letters(host));
        Stream.of(host.split("\\."))
                .map(Texts::letters)
                .max(Comparator.comparingInt(String::length))
                .ifPresent(names::add);
        return text -> names.contains(Texts.letters(text));
    }

    /** One member of each JSON-LD thing that can be the page itself, with articles and posts first. */
    Stream<Json> linkedData(String member) {
        Predicate<String> text =
                type -> type.endsWith("Article") || type.endsWith("Posting") || type.equals("Question");
        Predicate<String> aside =
                Set.of("Review", "Comment", "ImageObject", "VideoObject", "WebSite", "Organization")::contains;
        return Stream.concat(data.ofType(text), data.ofType(text.or(aside).negate()))
                .map(thing -> thing.get(member));
    }

    LinkedData data() {
        return data;
    }

    Optional<String> language() {
        Stream<String> declared =
                page.withTag("html").stream().map(html -> html.attr(html.hasAttr("lang") ? "lang" : "xml:lang"));
        return Stream.concat(declared, meta("content-language", "og:locale", "dc.language"))
                .flatMap(tag -> DocumentProperties.languageTag(tag.strip()).stream())
                .findFirst();
    }
}
