package io.fetchcache.engine.page;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;

/** Tells a {@code Refresh} header or meta tag that forwards the reader from one that reloads the page or times out. */
final class Refresh {
    private static final int MAX_DELAY_SECONDS = 10;
    private static final Pattern CONTENT = Pattern.compile(
            "(?is)\\s*+(\\d{1,9})(?:\\.\\d*+)?[\\s;,]++(?:url\\s*+=\\s*+)?(?:'([^']*)|\"([^\"]*)|(.+))");

    private Refresh() {}

    /** The web address to which the page at {@code url} forwards, if it does. */
    static Optional<String> target(String content, String base, String url) {
        Matcher refresh = CONTENT.matcher(content);
        if (!refresh.lookingAt() || Integer.parseInt(refresh.group(1)) > MAX_DELAY_SECONDS) {
            return Optional.empty();
        }
        String link = refresh.group(refresh.group(2) != null ? 2 : refresh.group(3) != null ? 3 : 4);
        HttpUrl here = HttpUrl.get(url);
        return Optional.ofNullable(here.resolve(base))
                .map(resolvedBase -> resolvedBase.resolve(link))
                .filter(target -> !withoutFragment(target).equals(withoutFragment(here)))
                .map(HttpUrl::toString);
    }

    private static HttpUrl withoutFragment(HttpUrl url) {
        return url.newBuilder().fragment(null).build();
    }
}
