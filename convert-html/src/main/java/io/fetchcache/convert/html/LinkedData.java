package io.fetchcache.convert.html;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jsoup.parser.Parser;
import tools.jackson.core.JacksonException;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Reads {@code author} and {@code datePublished} from a page's JSON-LD. */
final class LinkedData {
    private static final int MOST_AUTHORS = 10;
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .build();

    private LinkedData() {}

    /** Only the things that the page is about count, not the reviews and comments nested in them. */
    static Map<String, String> read(List<String> scripts) {
        List<JsonNode> things = new ArrayList<>();
        for (String script : scripts) {
            if (script.contains("\"author\"") || script.contains("\"datePublished\"")) {
                things.addAll(things(script));
            }
        }
        Map<String, String> names = new HashMap<>();
        things.forEach(thing -> names.putIfAbsent(text(thing, "@id"), text(thing, "name")));
        names.remove("");
        Map<String, String> fields = new HashMap<>();
        for (JsonNode thing : things) {
            if (!text(thing, "@type").matches("Review|Comment|ImageObject")) {
                fields.merge("datePublished", text(thing, "datePublished"), LinkedData::firstStated);
                fields.merge("author", authors(thing.path("author"), names), LinkedData::firstStated);
            }
        }
        return fields;
    }

    private static List<JsonNode> things(String script) {
        try {
            return each(JSON.readTree(script)).stream()
                    .flatMap(top -> each(top.has("@graph") ? top.path("@graph") : top).stream())
                    .toList();
        } catch (JacksonException malformed) {
            return List.of();
        }
    }

    private static String authors(JsonNode authors, Map<String, String> names) {
        return each(authors).stream()
                .map(author -> author.isString()
                        ? author.asString()
                        : firstStated(text(author, "name"), names.getOrDefault(text(author, "@id"), "")))
                .filter(name -> !name.isBlank())
                .limit(MOST_AUTHORS)
                .map(name -> name.contains("&") ? Parser.unescapeEntities(name, false) : name)
                .collect(Collectors.joining(", "));
    }

    private static List<JsonNode> each(JsonNode oneOrMany) {
        return oneOrMany.isArray() ? oneOrMany.valueStream().toList() : List.of(oneOrMany);
    }

    private static String text(JsonNode thing, String field) {
        return thing.path(field).isString() ? thing.path(field).asString() : "";
    }

    private static String firstStated(String first, String second) {
        return first.isBlank() ? second : first;
    }
}
