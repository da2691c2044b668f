package io.fetchcache.domain;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Locale;
import java.util.regex.Pattern;

/** What the cache and the logs need to know about a URL. Reading URLs as people type them is the dispatcher's job. */
public final class Urls {
    private static final int MAX_LOGGED_LENGTH = 300;
    private static final String SCHEME = "[^/?#]*?(?::[/\\\\]+|//+)";
    private static final String USER_INFO = "[^/?#]*@";
    /** A password with a bare {@code /}, {@code ?} or {@code #} shows as a port that is no number. */
    private static final String UNESCAPED_USER_INFO = "[^/?#:\\[]*:(?!\\d+[/?#]).*@";

    private static final Pattern CREDENTIALS =
            Pattern.compile("^((?:" + SCHEME + ")?+)(?:" + USER_INFO + "|" + UNESCAPED_USER_INFO + ")", Pattern.DOTALL);
    private static final Pattern QUERY_VALUE = Pattern.compile("(?<=[?&])(?:([^=&]*=)[^&]*|[^=&]+)");
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\u2028\\u2029]");

    private Urls() {}

    /** {@code url} fit for a log line or a span: no credentials, query values, fragment or control characters. */
    public static String redact(String url) {
        String shown = withoutCredentials(url);
        shown = shown.substring(0, Math.min(MAX_LOGGED_LENGTH, firstOf("#", shown, 0)));
        int query = firstOf("?", shown, 0);
        shown = shown.substring(0, query)
                + QUERY_VALUE.matcher(shown.substring(query)).replaceAll("$1*");
        return CONTROL.matcher(shown).replaceAll(" ");
    }

    /** {@code url} less any {@code user:password@}, also where the URL is mistyped or the password is not escaped. */
    public static String withoutCredentials(String url) {
        return CREDENTIALS.matcher(url).replaceFirst("$1");
    }

    /** Whether an absolute URL carries {@code user:password@}. */
    public static boolean hasCredentials(String url) {
        int at = url.indexOf('@');
        int authority = url.indexOf("://") + 3;
        return at >= authority && at < firstOf("/?#", url, authority);
    }

    /** The host of an absolute URL, with its port if it gives one. */
    public static String hostAndPort(String url) {
        int authority = url.indexOf("://") + 3;
        int path = firstOf("/?#", url, authority);
        return url.substring(Math.max(authority, url.lastIndexOf('@', path - 1) + 1), path);
    }

    /**
     * Evens out spellings of one resource: the case of scheme and host, a default port, the fragment and the order of
     * distinct query names. The result shapes a key and is never fetched.
     *
     * @throws FetchException if {@code url} is not absolute
     */
    static String normalise(String url, Fragments fragments) {
        int schemeEnd = url.indexOf("://");
        int authority = schemeEnd + 3;
        int path = firstOf("/?#", url, authority);
        if (schemeEnd < 1 || path <= authority || firstOf(" /?#", url, 0) < schemeEnd) {
            throw FetchException.invalidRequest(
                    FetchException.quote(redact(url)) + " is not a URL. Give one such as https://example.com/page.");
        }
        int fragment = firstOf("#", url, path);
        int query = Math.min(fragment, firstOf("?", url, path));
        String hostAndPort = hostAndPort(url);
        String scheme = url.substring(0, authority).toLowerCase(Locale.ROOT);
        return scheme
                + url.substring(authority, path - hostAndPort.length())
                + withoutDefaultPort(scheme, hostAndPort.toLowerCase(Locale.ROOT))
                + (path == query ? "/" : url.substring(path, query))
                + sortedByName(url.substring(query, fragment))
                + (fragments.keeps(url.substring(fragment)) ? url.substring(fragment) : "");
    }

    private static String withoutDefaultPort(String scheme, String hostAndPort) {
        boolean isDefault = (scheme.equals("https://") && hostAndPort.endsWith(":443"))
                || (scheme.equals("http://") && hostAndPort.endsWith(":80"));
        return isDefault ? hostAndPort.substring(0, hostAndPort.lastIndexOf(':')) : hostAndPort;
    }

    private static String sortedByName(String query) {
        if (query.indexOf('&') < 0) {
            return query;
        }
        String[] parameters = query.substring(1).split("&", -1);
        // The sort is stable: repeats of a name keep their order, which may carry meaning.
        Arrays.sort(parameters, Comparator.comparing(parameter -> parameter.substring(0, firstOf("=", parameter, 0))));
        return "?" + String.join("&", parameters);
    }

    private static int firstOf(String stops, String text, int from) {
        int first = text.length();
        for (int i = 0; i < stops.length(); i++) {
            int at = text.indexOf(stops.charAt(i), from);
            first = at < 0 ? first : Math.min(first, at);
        }
        return first;
    }
}
