package io.fetchcache.transport;

import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Option;
import io.fetchcache.domain.OptionType;
import io.fetchcache.domain.Window;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A caller's named arguments, as an {@link ArgumentReader} has read them.
 *
 * @param request what to fetch
 * @param window which part to return
 */
public record FetchArguments(FetchRequest request, Window window) {
    public static final Option<String> URL = Option.serving("url", OptionType.text(), "The http or https URL to read.");

    /** What a caller who gives no {@link #URL} is told. */
    public static final String URL_MISSING = "Argument 'url' is required: give the page's address as a string.";

    /** The arguments that transports act on themselves, and do not pass to the dispatcher as options. */
    static final List<Option<?>> OWN = List.of(URL, Window.MAX_CHARS, Window.START_CHAR);

    /** Reads {@code start_char} and {@code max_chars} alone. */
    public static Window readWindow(Map<String, ? extends @Nullable Object> arguments) {
        return new Window(
                value(Window.START_CHAR, arguments).orElse(0),
                value(Window.MAX_CHARS, arguments).orElse(0));
    }

    static <T> Optional<T> value(Option<T> option, Map<String, ? extends @Nullable Object> arguments) {
        Object value = arguments.get(option.name());
        return value == null || option.type().meansAbsent(value.toString().strip())
                ? Optional.empty()
                : Optional.of(option.read(value));
    }
}
