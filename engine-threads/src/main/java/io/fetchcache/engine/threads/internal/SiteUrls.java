package io.fetchcache.engine.threads.internal;

import io.fetchcache.domain.Urls;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;

/** Reads the URLs that engines claim, and the base URLs that their builders are given. */
public final class SiteUrls {
    private static final Pattern NUMBER = Pattern.compile("\\d{1,18}");

    private SiteUrls() {}

    /** {@code url}, if its host is one of {@code hosts} and it has no port or credentials. */
    public static Optional<HttpUrl> parse(String url, Predicate<String> hosts) {
        return Optional.ofNullable(HttpUrl.parse(url))
                .filter(parsed -> hosts.test(parsed.host()) && !Urls.hasCredentials(url))
                .filter(parsed -> parsed.port() == HttpUrl.defaultPort(parsed.scheme()));
    }

    /** The path's segments that are not empty, still percent-encoded. */
    public static List<String> segments(HttpUrl url) {
        return url.encodedPathSegments().stream()
                .filter(segment -> !segment.isEmpty())
                .toList();
    }

    /** The first value of a query parameter, or empty. */
    public static String parameter(HttpUrl url, String name) {
        return Objects.requireNonNullElse(url.queryParameter(name), "");
    }

    /** A query parameter as a number, or 0 if it is not one. */
    public static long number(HttpUrl url, String name) {
        String value = parameter(url, name);
        return NUMBER.matcher(value).matches() ? Long.parseLong(value) : 0;
    }

    /** Checks that {@code url}, given to the builder method {@code name}, is an origin. Returns it without a slash. */
    public static String baseUrl(String name, String url) {
        HttpUrl parsed = HttpUrl.parse(url.strip());
        if (parsed == null || !parsed.equals(parsed.resolve("/")) || Urls.hasCredentials(parsed.toString())) {
            throw new IllegalArgumentException(
                    name + " must be a scheme, host and port only, such as https://api.example.com:8443");
        }
        return parsed.toString().replaceFirst("/$", "");
    }
}
