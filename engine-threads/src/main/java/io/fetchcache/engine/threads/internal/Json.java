package io.fetchcache.engine.threads.internal;

import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Reads an API's reply, in which any field may be missing or null.
 *
 * <p>Only the fields that an engine names are kept. That is under a tenth of a Reddit reply, whose whole tree would
 * take many times its size in heap.
 */
public final class Json {
    /** Reddit nests five levels for each level of replies. */
    private static final int MAX_NESTING = 250_000;

    private static final JsonFactory PARSERS = JsonFactory.builder()
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxNestingDepth(MAX_NESTING).build())
            .build();
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private Json() {}

    /**
     * Parses without recursion.
     *
     * @param fields the names to keep, at any depth
     * @param maps the names of objects whose keys are data, and so are all kept
     * @return a missing node if {@code body} is not whole JSON
     */
    public static JsonNode read(byte[] body, Set<String> fields, Set<String> maps) {
        try (JsonParser parser = PARSERS.createParser(ObjectReadContext.empty(), body)) {
            ArrayNode document = NODES.arrayNode();
            Deque<JsonNode> open = new ArrayDeque<>();
            open.push(document);
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token.isStructEnd()) {
                    open.pop();
                } else if (token != JsonToken.PROPERTY_NAME) {
                    JsonNode value = valueAt(parser, token);
                    if (open.element() instanceof ObjectNode object) {
                        object.set(parser.currentName(), value);
                    } else {
                        ((ArrayNode) open.element()).add(value);
                    }
                    if (token.isStructStart()) {
                        open.push(value);
                    }
                } else if (!fields.contains(parser.currentName()) && !isInside(parser, maps)) {
                    parser.nextToken();
                    parser.skipChildren();
                }
            }
            return document.size() == 1 ? document.path(0) : NODES.missingNode();
        } catch (JacksonException notJson) {
            return NODES.missingNode();
        }
    }

    /** A string field as it is, or empty. */
    public static String text(JsonNode object, String name) {
        JsonNode value = object.path(name);
        return value.isString() ? value.stringValue() : "";
    }

    /** A string field on one line, or empty. */
    public static String line(JsonNode object, String name) {
        return Lines.joined(text(object, name));
    }

    /** The whole part of a number field, or 0. */
    public static long number(JsonNode object, String name) {
        JsonNode value = object.path(name);
        return value.isNumber() ? value.numberValue().longValue() : 0;
    }

    /** The strings in an array field, each on one line. */
    public static List<String> lines(JsonNode object, String name) {
        return object.path(name)
                .valueStream()
                .filter(JsonNode::isString)
                .map(item -> Lines.joined(item.stringValue()))
                .toList();
    }

    /** An RFC 3339 time field in Unix seconds, or 0. */
    public static long time(JsonNode object, String name) {
        try {
            return Instant.parse(text(object, name)).getEpochSecond();
        } catch (DateTimeParseException absent) {
            return 0;
        }
    }

    /** Unix seconds in RFC 3339. */
    public static String isoTime(long seconds) {
        return Instant.ofEpochSecond(Math.max(0, Math.min(seconds, Instant.MAX.getEpochSecond())))
                .toString();
    }

    public static boolean flag(JsonNode object, String name) {
        return object.path(name).booleanValue(false);
    }

    private static boolean isInside(JsonParser parser, Set<String> maps) {
        String owner = parser.streamReadContext().getParent().currentName();
        return owner != null && maps.contains(owner);
    }

    private static JsonNode valueAt(JsonParser parser, JsonToken token) {
        return switch (token) {
            case START_OBJECT -> NODES.objectNode();
            case START_ARRAY -> NODES.arrayNode();
            case VALUE_STRING -> NODES.stringNode(parser.getString());
            case VALUE_NUMBER_INT -> NODES.numberNode(parser.getLongValue());
            case VALUE_NUMBER_FLOAT -> NODES.numberNode(parser.getDoubleValue());
            case VALUE_TRUE, VALUE_FALSE -> NODES.booleanNode(token == JsonToken.VALUE_TRUE);
            default -> NODES.nullNode();
        };
    }
}
