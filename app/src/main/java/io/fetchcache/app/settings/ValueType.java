package io.fetchcache.app.settings;

import io.fetchcache.backend.redis.RedisBackend;
import io.fetchcache.domain.Option;
import io.fetchcache.engine.core.address.AddressGuard;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;

/**
 * The values that a {@link Setting} takes.
 *
 * @param name its name in the manual
 * @param expectation what a value must be, worded to follow "must be"
 * @param secret whether a value may hold a password, and so is never shown
 * @param reader gives nothing for a bad value, or throws an {@link IllegalArgumentException} that says more
 */
public record ValueType<T>(String name, String expectation, boolean secret, Function<String, Optional<T>> reader) {
    private static final Pattern SIZE_FORM = Pattern.compile("(-?\\d{1,18}) *(?:([kmg])(i?)b?|b)?");
    /** That of a browser extension or a desktop app, such as {@code chrome-extension://id}. */
    private static final Pattern APP_ORIGIN = Pattern.compile("(?!https?:)[a-z][a-z0-9+.-]*://[^/?#@]+");

    public static final ValueType<Boolean> FLAG = of("flag", "true or false", text -> switch (lowerCase(text)) {
        case "1", "t", "true", "yes", "on" -> Optional.of(true);
        case "0", "f", "false", "no", "off" -> Optional.of(false);
        default -> Optional.empty();
    });

    /** Less than zero is read as zero, which turns the feature off. */
    public static final ValueType<Duration> DURATION = of(
            "duration",
            "a duration such as 1500ms, 30s or 1h30m",
            text -> GoDuration.read(lowerCase(text)).map(length -> length.isNegative() ? Duration.ZERO : length));

    public static final ValueType<Duration> TIMEOUT =
            DURATION.where(length -> length.toMillis() > 0, "a duration above zero, such as 1500ms or 30s");

    public static final ValueType<Long> SIZE =
            of("size", "a number of bytes, such as 1048576 or 64MiB", ValueType::size);
    public static final ValueType<Long> LIMIT =
            SIZE.where(bytes -> bytes > 0, "a number of bytes above zero, such as 1048576 or 64MiB");

    public static final ValueType<String> TEXT = of("text", "text", Optional::of);
    public static final ValueType<String> HEADER_TEXT =
            TEXT.where(text -> text.chars().allMatch(c -> c >= ' ' && c <= '~'), "one line of ASCII text");
    public static final ValueType<String> SECRET = HEADER_TEXT.hidden("secret");

    public static final ValueType<ListenAddress> ADDRESS =
            of("address", "an address such as :8080, 127.0.0.1:8080 or [::1]:8080", ListenAddress::read);

    public static final ValueType<String> URL = TEXT.where(
                    text -> webUrl(text).isPresent(), "an http or https URL, such as http://renderer:11235")
            .hidden("URL");
    public static final ValueType<String> BASE_URL = of(
                    "URL", "a scheme, a host and at most a port, such as https://example.com:8443", ValueType::origin)
            .hidden("URL");

    public static final ValueType<String> LEVEL =
            of("choice", "one of debug, info, warn, error", text -> switch (lowerCase(text)) {
                case "debug", "info", "warn", "error" -> Optional.of(lowerCase(text));
                case "warning" -> Optional.of("warn");
                case "trace" -> Optional.of("debug");
                default -> Optional.empty();
            });

    public static final ValueType<List<String>> ORIGINS = listOf(
            "a list of origins such as https://chat.example.com, or *",
            item -> item.equals("*") || APP_ORIGIN.matcher(lowerCase(item)).matches()
                    ? Optional.of(lowerCase(item))
                    : origin(item));
    public static final ValueType<List<String>> HOSTS = listOf(
            "a list of host names such as fetch.example.com",
            item -> Optional.of(lowerCase(item).replaceFirst(":\\d+$", ""))
                    .filter(name -> name.matches("[a-z0-9._-]+")));
    public static final ValueType<List<String>> RANGES = listOf(
            "a list of address ranges such as 10.1.0.0/16 or fd00::/8",
            acceptedBy(item -> AddressGuard.allowing(List.of(item))));

    // A lambda, since a method reference would load the Redis client even where no URL is set.
    public static final ValueType<String> REDIS = of("URL", "a Redis URL", acceptedBy(url -> RedisBackend.builder(url)))
            .hidden("URL");
    public static final ValueType<String> KEY_PREFIX =
            TEXT.where(text -> text.matches("[^\\s:]\\S*"), "a key prefix with no blanks, such as omnifeed:cache");

    private static <T> ValueType<T> of(String name, String expectation, Function<String, Optional<T>> reader) {
        return new ValueType<>(name, expectation, false, reader);
    }

    /** The values that the argument {@code option} takes. */
    public static <T> ValueType<T> like(Option<T> option) {
        String name = option.type().choices().isEmpty() ? "number" : "choice";
        return of(name, option.type().expectation(), option.type()::read);
    }

    public static ValueType<Integer> atLeast(int least) {
        return of("number", "a whole number of " + least + " or more", text -> {
            try {
                return Optional.of(Integer.parseInt(text)).filter(number -> number >= least);
            } catch (NumberFormatException e) {
                return Optional.empty();
            }
        });
    }

    public static ValueType<Double> between(int least, int most) {
        return of("decimal", "a number from " + least + " to " + most + ", with a point for decimals", text -> {
            try {
                return Optional.of(Double.parseDouble(text)).filter(number -> number >= least && number <= most);
            } catch (NumberFormatException e) {
                return Optional.empty();
            }
        });
    }

    public static ValueType<String> oneOf(String... choices) {
        return of(
                "choice",
                "one of " + String.join(", ", choices),
                text -> Optional.of(lowerCase(text)).filter(List.of(choices)::contains));
    }

    /** Items separated by commas, semicolons or blanks. */
    public static <T> ValueType<List<T>> listOf(String expectation, Function<String, Optional<T>> itemReader) {
        return of("list", expectation, text -> {
            List<T> items = new ArrayList<>();
            for (String item : text.split("[,;\\s\"']+", -1)) {
                if (!item.isEmpty()) {
                    Optional<T> value = itemReader.apply(item);
                    if (value.isEmpty()) {
                        return Optional.empty();
                    }
                    items.add(value.get());
                }
            }
            return Optional.of(List.copyOf(items));
        });
    }

    /** Takes the text at which another module's {@code parser} does not throw. */
    private static Function<String, Optional<String>> acceptedBy(Consumer<String> parser) {
        return text -> {
            parser.accept(text);
            return Optional.of(text);
        };
    }

    /** A URL that has no more than a scheme, a host and a port, spelled as a browser's {@code Origin} header is. */
    private static Optional<String> origin(String text) {
        return webUrl(lowerCase(text))
                .filter(url -> url.getRawPath().length() <= 1
                        && url.getRawQuery() == null
                        && url.getRawFragment() == null
                        && !url.getRawAuthority().contains("@"))
                .map(url -> url.getScheme() + "://"
                        + url.getRawAuthority().replaceFirst(url.getScheme().equals("http") ? ":80$" : ":443$", ""));
    }

    ValueType<T> where(Predicate<T> test, String narrowerExpectation) {
        return new ValueType<>(
                name, narrowerExpectation, secret, text -> reader.apply(text).filter(test));
    }

    ValueType<T> hidden(String newName) {
        return new ValueType<>(newName, expectation, true, reader);
    }

    private static Optional<URI> webUrl(String text) {
        try {
            // The authority and not the host: URI finds no host in a name with an underscore, as containers have.
            return Optional.of(new URI(text))
                    .filter(url ->
                            "http".equalsIgnoreCase(url.getScheme()) || "https".equalsIgnoreCase(url.getScheme()))
                    .filter(url -> url.getRawAuthority() != null)
                    // URI takes any text as an authority, such as one with a port that is no number.
                    .filter(url -> HttpUrl.parse(text) != null);
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
    }

    private static Optional<Long> size(String text) {
        Matcher form = SIZE_FORM.matcher(lowerCase(text));
        if (!form.matches()) {
            return Optional.empty();
        }
        long number = Long.parseLong(form.group(1));
        if (form.group(2) == null) {
            return Optional.of(number);
        }
        double unit = Math.pow(form.group(3).isEmpty() ? 1000 : 1024, "kmg".indexOf(form.group(2)) + 1);
        return Optional.of((long) (number * unit));
    }

    private static String lowerCase(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}
