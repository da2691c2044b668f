package io.fetchcache.engine.page;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;

/** Tells a page that forwards its reader from one that reloads itself, or that has its own text to read first. */
final class MetaRefresh {
    private static final int LONGEST_DELAY_SECONDS = 10;
    private static final int MOST_TEXT = 600;
    private static final Pattern CONTENT = Pattern.compile(
            "(?is)\\s*+(\\d{1,9})(?:\\.\\d*+)?[\\s;,]++(?:url\\s*+=\\s*+)?(?:'([^']*)|\"([^\"]*)|(.+))");

    private MetaRefresh() {}

    /** The web address to which the page at {@code url} forwards, if it does. */
    static Optional<String> target(Glance page, String base, String url) {
        Matcher refresh = CONTENT.matcher(page.refresh());
        if (!refresh.lookingAt()
                || Integer.parseInt(refresh.group(1)) > LONGEST_DELAY_SECONDS
                || page.textLength() > MOST_TEXT) {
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
