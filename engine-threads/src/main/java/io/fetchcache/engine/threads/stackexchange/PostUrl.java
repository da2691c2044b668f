package io.fetchcache.engine.threads.stackexchange;

import io.fetchcache.engine.threads.internal.SiteUrls;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The question or answer that a Stack Exchange URL names.
 *
 * @param site the site's host, which the API takes as its name
 * @param isAnswer whether the URL gives only an answer's id, so that the API must be asked for its question
 */
record PostUrl(String site, long id, boolean isAnswer) {
    private static final Pattern HOST = Pattern.compile("(www\\.)?(((ru|pt|es|ja)\\.)?(meta\\.)?stackoverflow\\.com"
            + "|(meta\\.)?(superuser\\.com|serverfault\\.com|askubuntu\\.com|mathoverflow\\.net)|stackapps\\.com"
            + "|(?!(api|chat|data|area51|www)\\.)([a-z0-9]+|[a-z0-9]+\\.meta|meta\\.[a-z0-9]+)\\.stackexchange\\.com)");
    private static final Pattern PATH = Pattern.compile("(questions|q|a)/0*([1-9]\\d{0,9})(/[^/]+(/\\d+)?)?");

    static Optional<PostUrl> parse(String url) {
        return SiteUrls.parse(url, HOST.asMatchPredicate()).flatMap(parsed -> {
            Matcher path = PATH.matcher(String.join("/", SiteUrls.segments(parsed)));
            // meta.math.stackexchange.com is the old spelling of math.meta.stackexchange.com.
            String site = parsed.host()
                    .replaceFirst("^www\\.", "")
                    .replaceFirst("^meta\\.(\\w+)\\.stackexchange", "$1.meta.stackexchange");
            return path.matches()
                    ? Optional.of(new PostUrl(
                            site, Long.parseLong(path.group(2)), path.group(1).equals("a")))
                    : Optional.empty();
        });
    }

    /** The one spelling that all others reduce to. */
    String canonical() {
        return "https://" + site + (isAnswer ? "/a/" : "/questions/") + id;
    }
}
