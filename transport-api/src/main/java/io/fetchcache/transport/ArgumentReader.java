package io.fetchcache.transport;

import io.fetchcache.domain.Capabilities;
import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Option;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns a caller's arguments into a request and a text selection. Every transport reads its arguments here, and builds
 * its schema from the same list.
 */
public final class ArgumentReader {
    private final List<Option<?>> options;
    private final List<Option<?>> all;

    private ArgumentReader(Capabilities declared) {
        Capabilities fetching = new Capabilities(List.of(), Option.COMMON).and(declared);
        options = fetching.options();
        all = new Capabilities(List.of(), FetchArguments.OWN).and(fetching).options();
    }

    /** The built-in arguments and the {@code declared} ones. A name that is in both throws {@link IllegalArgumentException}. */
    public static ArgumentReader of(Capabilities declared) {
        return new ArgumentReader(declared);
    }

    /** Every argument that {@link #read} knows. */
    public List<Option<?>> all() {
        return all;
    }

    /** The arguments that models are shown. */
    public List<Option<?>> listed() {
        return all.stream().filter(Option::listed).toList();
    }

    /**
     * Reads JSON members or query parameters. Null and blank values mean absent, and unknown names are ignored.
     *
     * @throws FetchException naming the argument that is missing or cannot be read
     */
    public FetchArguments read(Map<String, ? extends @Nullable Object> arguments) {
        if (!(arguments.get(FetchArguments.URL.name()) instanceof String url) || url.isBlank()) {
            throw FetchException.invalidRequest(FetchArguments.URL_MISSING);
        }
        return new FetchArguments(
                FetchRequest.of(url, readOptions(arguments)), FetchArguments.readSelection(arguments));
    }

    /** Reads only the arguments that go to the dispatcher. */
    public EngineOptions readOptions(Map<String, ? extends @Nullable Object> arguments) {
        EngineOptions given = EngineOptions.NONE;
        for (Option<?> option : options) {
            given = withGiven(given, option, arguments);
        }
        return given;
    }

    private static <T> EngineOptions withGiven(
            EngineOptions options, Option<T> option, Map<String, ? extends @Nullable Object> arguments) {
        return FetchArguments.value(option, arguments)
                .map(value -> options.with(option, value))
                .orElse(options);
    }
}
