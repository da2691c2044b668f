package io.fetchcache.engine.threads.common;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * An absolute URL cut into the parts that say what it names. Engines look at every URL, also on a cache hit, so this
 * uses no regular expression and turns other hosts away before it reads the path.
 *
 * @param host in lower case
 * @param segments those of the path that are not empty
 * @param query without its {@code ?}, and empty if there is none
 */
public record UrlParts(String host, List<String> segments, String query) {

    /** The parts of {@code url}, if its host is one of {@code hosts} and it has no port or credentials. */
    public static Optional<UrlParts> of(String url, List<String> hosts) {
        int authority = url.indexOf("://") + 3;
        for (String host : hosts) {
            int path = authority + host.length();
            // The end is checked first, since that is what rules most URLs out.
            if (endsHost(url, path) && url.regionMatches(true, authority, host, 0, host.length())) {
                int fragment = indexOrEnd(url, '#', path, url.length());
                int query = indexOrEnd(url, '?', path, fragment);
                return Optional.of(new UrlParts(
                        host, segments(url, path, query), url.substring(Math.min(query + 1, fragment), fragment)));
            }
        }
        return Optional.empty();
    }

    /** The first value of a query parameter, still encoded; empty if it has none. */
    public String parameter(String name) {
        for (int at = 0; at < query.length(); ) {
            int end = indexOrEnd(query, '&', at, query.length());
            if (query.startsWith(name, at) && query.startsWith("=", at + name.length())) {
                return query.substring(at + name.length() + 1, end);
            }
            at = end + 1;
        }
        return "";
    }

    /** A query parameter if it is one of {@code values}, and otherwise empty. */
    public String parameterAmong(String name, Set<String> values) {
        String value = parameter(name);
        return values.contains(value) ? value : "";
    }

    /** A query parameter as a number, or 0 if it is not one. */
    public long number(String name) {
        String value = parameter(name);
        return isMadeOf(value, "0123456789", 18) ? Long.parseLong(value) : 0;
    }

    /** Whether {@code text} is between one and {@code longest} characters of {@code alphabet}. */
    public static boolean isMadeOf(String text, String alphabet, int longest) {
        if (text.isEmpty() || text.length() > longest) {
            return false;
        }
        for (int i = 0; i < text.length(); i++) {
            if (alphabet.indexOf(text.charAt(i)) < 0) {
                return false;
            }
        }
        return true;
    }

    private static boolean endsHost(String url, int at) {
        if (at >= url.length()) {
            return at == url.length();
        }
        char next = url.charAt(at);
        return next == '/' || next == '?' || next == '#';
    }

    private static List<String> segments(String url, int from, int to) {
        List<String> segments = new ArrayList<>();
        for (int at = from; at < to; ) {
            int end = indexOrEnd(url, '/', at, to);
            if (end > at) {
                segments.add(url.substring(at, end));
            }
            at = end + 1;
        }
        return segments;
    }

    private static int indexOrEnd(String text, char wanted, int from, int end) {
        int at = text.indexOf(wanted, from);
        return at < 0 ? end : Math.min(at, end);
    }
}
