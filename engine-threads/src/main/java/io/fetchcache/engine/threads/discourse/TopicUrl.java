package io.fetchcache.engine.threads.discourse;

import io.fetchcache.domain.Urls;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;

/**
 * A URL whose path has the shape of a Discourse topic's. Only the forum's page can show whether it is one.
 *
 * @param forum the forum's address with no closing slash. It has a path if the forum is in a folder
 */
record TopicUrl(String forum, long id) {
    /** A slug is never only digits, so {@code /t/12/3} is post 3 of topic 12. */
    private static final Pattern PATH = Pattern.compile(
            "((?:/[^/]+){0,3}?)/[tn]/(?:(?!\\d+/)[^/]+/)?([1-9]\\d{0,9})(?:/(?:\\d{1,9}|last|print))?/?");

    /** Empty for a URL with credentials too: they are for the page that the caller named, and no other request. */
    static Optional<TopicUrl> parse(String url) {
        boolean mayMatch = (url.contains("/t/") || url.contains("/n/")) && !Urls.hasCredentials(url);
        HttpUrl parsed = mayMatch ? HttpUrl.parse(url) : null;
        Matcher path = PATH.matcher(parsed == null ? "" : parsed.encodedPath());
        if (parsed == null || !path.matches()) {
            return Optional.empty();
        }
        String root = String.valueOf(parsed.resolve("/"));
        return Optional.of(
                new TopicUrl(root.substring(0, root.length() - 1) + path.group(1), Long.parseLong(path.group(2))));
    }

    /** The one spelling that all others reduce to. */
    String canonical() {
        return forum + "/t/" + id;
    }

    String host() {
        return HttpUrl.get(forum).host();
    }
}
