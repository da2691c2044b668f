package io.fetchcache.transport;

import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Option;
import io.fetchcache.domain.OptionType;
import io.fetchcache.domain.Window;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A caller's named arguments, read the same way on every transport.
 *
 * @param request what to fetch
 * @param window which part to return
 */
public record FetchArguments(FetchRequest request, Window window) {
    public static final Option<String> URL = Option.serving("url", OptionType.text(), "The http or https URL to read.");

    /** What a caller who gives no {@link #URL} is told. */
    public static final String URL_MISSING = "Argument 'url' is required: give the page's address as a string.";

    /** Every argument that {@link #read} knows. */
    public static final List<Option<?>> ALL = Stream.concat(
                    Stream.<Option<?>>of(URL, Window.MAX_CHARS, Window.START_CHAR), Option.OFFERED.stream())
            .toList();

    /**
     * Reads JSON members or query parameters. Null and blank values mean absent, and unknown names are ignored.
     *
     * @throws FetchException naming the argument that is missing or cannot be read
     */
    public static FetchArguments read(Map<String, ? extends @Nullable Object> arguments) {
        if (!(arguments.get(URL.name()) instanceof String url) || url.isBlank()) {
            throw FetchException.invalidRequest(URL_MISSING);
        }
        return new FetchArguments(FetchRequest.of(url, readOptions(arguments)), readWindow(arguments));
    }

    /** Reads {@code start_char} and {@code max_chars} alone. */
    public static Window readWindow(Map<String, ? extends @Nullable Object> arguments) {
        return new Window(
                value(Window.START_CHAR, arguments).orElse(0),
                value(Window.MAX_CHARS, arguments).orElse(0));
    }

    /** The JSON Schema of an object that holds the arguments. */
    public static Map<String, Object> jsonSchema() {
        Map<String, Object> properties = new LinkedHashMap<>();
        ALL.forEach(argument -> properties.put(argument.name(), argument.jsonSchema()));
        Map<String, Object> schema = new LinkedHashMap<>();
        schema.put("type", "object");
        schema.put("properties", properties);
        schema.put("required", List.of(URL.name()));
        return schema;
    }

    /** Reads the {@linkplain Option#OFFERED offered options} alone. */
    public static EngineOptions readOptions(Map<String, ? extends @Nullable Object> arguments) {
        EngineOptions options = EngineOptions.NONE;
        for (Option<?> option : Option.OFFERED) {
            options = withGiven(options, option, arguments);
        }
        return options;
    }

    private static <T> EngineOptions withGiven(
            EngineOptions options, Option<T> option, Map<String, ? extends @Nullable Object> arguments) {
        return value(option, arguments)
                .map(value -> options.with(option, value))
                .orElse(options);
    }

    private static <T> Optional<T> value(Option<T> option, Map<String, ? extends @Nullable Object> arguments) {
        Object value = arguments.get(option.name());
        return value == null || option.type().meansAbsent(value.toString().strip())
                ? Optional.empty()
                : Optional.of(option.read(value));
    }
}
