package io.fetchcache.convert.html.page;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;

/** The things that a page describes in JSON-LD. The reviews and comments that are nested in them are not listed. */
public final class LinkedData {
    private final List<Json> things = new ArrayList<>();
    private final Map<String, Json> byId = new HashMap<>();

    public LinkedData(PageIndex page) {
        for (Element script : page.withTag("script")) {
            if (script.attr("type").equals("application/ld+json")) {
                for (Json top : Json.parse(script.data(), page.budget()).each()) {
                    top.members().getOrDefault("@graph", top).each().forEach(this::add);
                }
            }
        }
    }

    private void add(Json thing) {
        things.add(thing);
        if (!thing.get("mainEntity").members().isEmpty()) {
            things.add(thing.get("mainEntity"));
        }
        if (!thing.text("@id").isEmpty() && !thing.text("name").isEmpty()) {
            byId.putIfAbsent(thing.text("@id"), thing);
        }
    }

    /** The things with a type that passes the test, in the page's order. */
    public Stream<Json> ofType(Predicate<String> type) {
        return things.stream()
                .filter(thing ->
                        thing.get("@type").each().stream().map(Json::text).anyMatch(type));
    }

    /** The name of something that is given as a string, as an object or as a reference to one. */
    public String name(Json thing) {
        Json named = thing.text("name").isEmpty() ? byId.getOrDefault(thing.text("@id"), thing) : thing;
        return plain(thing.text().isEmpty() ? named.text("name") : thing.text());
    }

    /** Many sites escape their JSON-LD strings as if they were HTML. */
    public static String plain(String text) {
        return text.contains("&") ? Parser.unescapeEntities(text, false) : text;
    }
}
