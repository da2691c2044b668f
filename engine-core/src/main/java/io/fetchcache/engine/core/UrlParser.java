package io.fetchcache.engine.core;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Fragments;
import io.fetchcache.domain.Urls;
import io.fetchcache.engine.core.address.IpLiterals;
import java.util.StringJoiner;
import okhttp3.HttpUrl;

/** Reads URLs as people and models type them. */
final class UrlParser {
    static final int MAX_LENGTH = 16_384;

    private static final String OPENERS = "<`\"'(“‘";
    private static final String CLOSERS = ">`\"')”’";
    private static final String INVISIBLE = "\u200B\u200E\u200F\uFEFF";

    private UrlParser() {}

    /**
     * The URL to fetch: absolute, encoded, and without tracking parameters or a fragment that names no resource.
     *
     * @throws FetchException if {@code typed} is not an http or https URL
     */
    static String canonical(String typed, Fragments fragments) {
        String url = parse(typed).toString();
        int hash = url.indexOf('#');
        if (hash < 0) {
            return withoutTracking(url);
        }
        String fragment = url.substring(hash);
        return withoutTracking(url.substring(0, hash)) + (fragments.keeps(fragment) ? fragment : "");
    }

    static HttpUrl parse(String typed) {
        if (typed.length() > MAX_LENGTH) {
            throw FetchException.invalidRequest(
                    "The URL has " + typed.length() + " characters, and the limit is " + MAX_LENGTH + ".");
        }
        String text = unwrapped(typed);
        boolean hasScheme = startsWith(text, "https:") || startsWith(text, "http:");
        HttpUrl url = HttpUrl.parse(hasScheme ? text : withScheme(text));
        // OkHttp turns some names that are not ASCII into a form that it then refuses to read.
        if (url == null
                || !isHostName(url.host())
                || (url.host().contains("xn--") && HttpUrl.parse(url.toString()) == null)) {
            throw notAUrl(text);
        }
        return IpLiterals.canonical(url);
    }

    /** OkHttp lets through punctuation that no host has, and that a proxy or a browser might read differently. */
    private static boolean isHostName(String host) {
        for (int i = 0; i < host.length(); i++) {
            char c = host.charAt(i);
            if (!Character.isLetterOrDigit(c) && c != '.' && c != '-' && c != '_' && c != ':') {
                return false;
            }
        }
        return true;
    }

    private static String unwrapped(String typed) {
        int from = 0;
        int to = typed.length();
        while (from < to) {
            char first = typed.charAt(from);
            char last = typed.charAt(to - 1);
            int opener = OPENERS.indexOf(first);
            int linkTarget = first == '[' && last == ')' ? typed.indexOf("](", from) : -1;
            if (isBlank(first)) {
                from++;
            } else if (isBlank(last)) {
                to--;
            } else if (opener >= 0 && to - from > 1 && last == CLOSERS.charAt(opener)) {
                from++;
                to--;
            } else if (linkTarget >= 0 && linkTarget + 2 < to) {
                from = linkTarget + 2;
                to--;
            } else {
                break;
            }
        }
        return typed.substring(from, to);
    }

    private static boolean isBlank(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || INVISIBLE.indexOf(c) >= 0;
    }

    /** Takes text for an https URL if it opens with something like a host: a lone word or an email address is not. */
    private static String withScheme(String text) {
        String rest = text.startsWith("//") ? text.substring(2) : text;
        int end = 0;
        while (end < rest.length() && "/?#".indexOf(rest.charAt(end)) < 0) {
            end++;
        }
        String authority = rest.substring(0, end);
        if (authority.endsWith(":") && rest.startsWith("/", end)) {
            throw FetchException.invalidRequest(
                    "Only http and https URLs can be fetched, not " + FetchException.quote(Urls.redact(text)) + ".");
        }
        boolean likeAHost = authority.indexOf('.') > 0 || authority.indexOf(':') > 0 || authority.equals("localhost");
        if (!likeAHost || authority.indexOf('@') >= 0) {
            throw notAUrl(text);
        }
        return "https://" + rest;
    }

    private static String withoutTracking(String url) {
        int query = url.indexOf('?');
        if (query < 0) {
            return url;
        }
        StringJoiner kept = new StringJoiner("&", "?", "").setEmptyValue("");
        for (String parameter : url.substring(query + 1).split("&", -1)) {
            if (!startsWith(parameter, "utm_") && !isNamed(parameter, "gclid") && !isNamed(parameter, "fbclid")) {
                kept.add(parameter);
            }
        }
        return url.substring(0, query) + kept;
    }

    private static boolean isNamed(String parameter, String name) {
        return startsWith(parameter, name)
                && (parameter.length() == name.length() || parameter.charAt(name.length()) == '=');
    }

    private static boolean startsWith(String text, String prefix) {
        return text.regionMatches(true, 0, prefix, 0, prefix.length());
    }

    private static FetchException notAUrl(String text) {
        return FetchException.invalidRequest(
                FetchException.quote(Urls.redact(text)) + " is not a URL. Give one such as https://example.com/page.");
    }
}
