package io.fetchcache.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Option;
import io.fetchcache.domain.OptionType;
import io.fetchcache.domain.TextSelection;
import io.fetchcache.domain.Window;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A caller's named arguments, as an {@link ArgumentReader} has read them.
 *
 * @param request what to fetch
 * @param selection which part to return
 */
public record FetchArguments(FetchRequest request, TextSelection selection) {
    public static final Option<String> URL = Option.serving("url", OptionType.text(), "The http or https URL to read.");

    /** What a caller who gives no {@link #URL} is told. */
    public static final String URL_MISSING = "Argument 'url' is required: give the page's address as a string.";

    /** The arguments that transports act on themselves, and do not pass to the dispatcher as options. */
    static final List<Option<?>> OWN = Stream.<Option<?>>concat(Stream.of(URL), TextSelection.OPTIONS.stream())
            .toList();

    /** Reads only the arguments that say which part of a document to return. */
    public static TextSelection readSelection(Map<String, ? extends @Nullable Object> arguments) {
        Window window = new Window(
                value(Window.START_CHAR, arguments).orElse(0),
                value(Window.MAX_CHARS, arguments).orElse(0));
        return new TextSelection(
                window,
                value(TextSelection.SECTION, arguments).orElse(""),
                value(TextSelection.QUERY, arguments).orElse(""),
                value(TextSelection.OUTLINE, arguments).orElse(false),
                value(TextSelection.LINKS, arguments).orElse(true));
    }

    /** The query string, with its question mark, from which {@link #readSelection} reads this selection; empty for all. */
    public String selectionQuery() {
        StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
        if (!selection.window().equals(Window.WHOLE)) {
            query.add("start_char=" + selection.window().start())
                    .add("max_chars=" + selection.window().maxChars());
        }
        if (!selection.section().isEmpty()) {
            query.add("section=" + URLEncoder.encode(selection.section(), UTF_8));
        }
        if (!selection.query().isEmpty()) {
            query.add("query=" + URLEncoder.encode(selection.query(), UTF_8));
        }
        if (selection.outline()) {
            query.add("outline=true");
        }
        return (selection.links() ? query : query.add("links=false")).toString();
    }

    static <T> Optional<T> value(Option<T> option, Map<String, ? extends @Nullable Object> arguments) {
        Object value = arguments.get(option.name());
        return value == null || option.type().meansAbsent(value.toString().strip())
                ? Optional.empty()
                : Optional.of(option.read(value));
    }
}
