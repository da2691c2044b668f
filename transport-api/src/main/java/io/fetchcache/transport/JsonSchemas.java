package io.fetchcache.transport;

import io.fetchcache.domain.Option;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Describes arguments in JSON Schema, using only the keywords that every model's API accepts. */
public final class JsonSchemas {
    private JsonSchemas() {}

    /** An object with these members, of which only the URL is required. */
    public static Map<String, Object> ofObject(List<Option<?>> arguments) {
        Map<String, Object> properties = new LinkedHashMap<>();
        arguments.forEach(argument -> properties.put(argument.name(), of(argument)));
        Map<String, Object> schema = new LinkedHashMap<>();
        schema.put("type", "object");
        schema.put("properties", properties);
        schema.put("required", List.of(FetchArguments.URL.name()));
        return schema;
    }

    public static Map<String, Object> of(Option<?> argument) {
        Class<?> type = argument.type().javaType();
        Map<String, Object> schema = new LinkedHashMap<>();
        schema.put("type", type == Integer.class ? "integer" : type == Boolean.class ? "boolean" : "string");
        schema.put("description", argument.description());
        if (!argument.type().choices().isEmpty()) {
            schema.put("enum", argument.type().choices());
        }
        return schema;
    }
}
