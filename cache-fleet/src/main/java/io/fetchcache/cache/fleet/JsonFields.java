package io.fetchcache.cache.fleet;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import tools.jackson.core.JsonParser;

/**
 * A JSON object, read with Jackson's streaming parser. Its data binding would add more to the start of a process than
 * a cache hit takes. Arrays and nulls are left out.
 */
record JsonFields(Map<String, String> scalars, Map<String, JsonFields> objects) {
    private static final JsonFields EMPTY = new JsonFields(Map.of(), Map.of());

    /** Reads the object whose opening brace is the parser's current token. */
    static JsonFields read(JsonParser parser) {
        JsonFields fields = new JsonFields(new LinkedHashMap<>(), new HashMap<>());
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
            switch (parser.nextToken()) {
                case START_OBJECT -> fields.objects.put(name, read(parser));
                case START_ARRAY, VALUE_NULL -> parser.skipChildren();
                default -> fields.scalars.put(name, parser.getString());
            }
        }
        return fields;
    }

    JsonFields object(String name) {
        return objects.getOrDefault(name, EMPTY);
    }

    Optional<String> get(String name) {
        return Optional.ofNullable(scalars.get(name));
    }

    String require(String name) {
        return get(name).orElseThrow(() -> new IllegalArgumentException(name + " is missing"));
    }

    boolean isTrue(String name) {
        return Boolean.parseBoolean(scalars.get(name));
    }
}
