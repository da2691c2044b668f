package io.fetchcache.convert.html;

import io.fetchcache.convert.ConversionBudget;
import io.fetchcache.convert.html.page.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jsoup.parser.Parser;

/** Reads {@code author} and {@code datePublished} from a page's JSON-LD. */
final class LinkedData {
    private static final int MAX_AUTHORS = 10;

    private LinkedData() {}

    /** Only the things that the page is about count, not the reviews and comments nested in them. */
    static Map<String, String> read(List<String> scripts) {
        List<Json> things = new ArrayList<>();
        for (String script : scripts) {
            if (script.contains("\"author\"") || script.contains("\"datePublished\"")) {
                things.addAll(things(script));
            }
        }
        Map<String, String> names = new HashMap<>();
        things.forEach(thing -> names.putIfAbsent(thing.text("@id"), thing.text("name")));
        names.remove("");
        Map<String, String> fields = new HashMap<>();
        for (Json thing : things) {
            if (!thing.text("@type").matches("Review|Comment|ImageObject")) {
                fields.merge("datePublished", thing.text("datePublished"), LinkedData::firstStated);
                fields.merge("author", authors(thing.get("author"), names), LinkedData::firstStated);
            }
        }
        return fields;
    }

    private static List<Json> things(String script) {
        return Json.parse(script, ConversionBudget.unlimited()).each().stream()
                .flatMap(top -> top.members().getOrDefault("@graph", top).each().stream())
                .toList();
    }

    private static String authors(Json authors, Map<String, String> names) {
        return authors.each().stream()
                .map(author -> !author.text().isEmpty()
                        ? author.text()
                        : firstStated(author.text("name"), names.getOrDefault(author.text("@id"), "")))
                .filter(name -> !name.isBlank())
                .limit(MAX_AUTHORS)
                .map(name -> name.contains("&") ? Parser.unescapeEntities(name, false) : name)
                .collect(Collectors.joining(", "));
    }

    private static String firstStated(String first, String second) {
        return first.isBlank() ? second : first;
    }
}
