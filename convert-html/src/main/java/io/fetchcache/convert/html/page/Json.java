package io.fetchcache.convert.html.page;

import io.fetchcache.convert.ConversionBudget;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/**
 * A JSON value from a page's script. A member that is absent, or of another type than asked for, reads as empty.
 *
 * <p>It is built on Jackson's streaming parser alone. Databind needs a newer jackson-annotations than Spring Boot 3
 * and LangChain4j impose on the programs that embed this module.
 *
 * @param text a string, number or boolean as text
 */
public record Json(String text, List<Json> items, Map<String, Json> members) {
    public static final Json EMPTY = new Json("", List.of(), Map.of());

    private static final int BYTES_PER_VALUE = 160;
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER)
            .build();

    /** The first value in {@code source}, or {@link #EMPTY} if it is malformed. */
    public static Json parse(String source, ConversionBudget budget) {
        try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), source)) {
            return parser.nextToken() == null ? EMPTY : read(parser, budget);
        } catch (JacksonException malformed) {
            return EMPTY;
        }
    }

    /** The parser refuses more than 500 levels, which bounds this recursion. */
    private static Json read(JsonParser parser, ConversionBudget budget) {
        budget.allocate(BYTES_PER_VALUE, "JSON values");
        if (parser.isExpectedStartArrayToken()) {
            List<Json> items = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(read(parser, budget));
            }
            return new Json("", items, Map.of());
        }
        if (parser.isExpectedStartObjectToken()) {
            Map<String, Json> members = new LinkedHashMap<>();
            for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                parser.nextToken();
                members.put(name, read(parser, budget));
            }
            return new Json("", List.of(), members);
        }
        return parser.hasToken(JsonToken.VALUE_NULL) ? EMPTY : new Json(parser.getString(), List.of(), Map.of());
    }

    public Json get(String name) {
        return members.getOrDefault(name, EMPTY);
    }

    public String text(String name) {
        return get(name).text;
    }

    /** The items of an array, or else this value alone. JSON-LD allows either nearly everywhere. */
    public List<Json> each() {
        return items.isEmpty() ? List.of(this) : items;
    }
}
