package io.fetchcache.engine.threads.common;

import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.Format;
import io.fetchcache.domain.Option;
import java.time.Duration;
import okhttp3.HttpUrl;

/** What both builders share. A check that fails throws {@link IllegalArgumentException}, naming the setting. */
public final class Settings {
    /** The options that apply to a thread on either site, with their defaults. */
    public static final EngineOptions THREAD_DEFAULTS = EngineOptions.NONE
            .with(Option.FORMAT, Format.MARKDOWN)
            .with(Option.MAX_TOP_LEVEL, 0)
            .with(Option.MAX_PER_SUBTREE, 0)
            .with(Option.MAX_COMMENTS, 0)
            .with(Option.KEEP_DEPTH, false)
            .with(Option.KEEP_CREATED, true);

    private Settings() {}

    /** {@code url} as a scheme, host and port with no closing slash. */
    public static String baseUrl(String name, String url) {
        HttpUrl parsed = HttpUrl.parse(url.strip());
        if (parsed == null
                || !parsed.encodedPath().equals("/")
                || parsed.query() != null
                || parsed.fragment() != null
                || !(parsed.username() + parsed.password()).isEmpty()) {
            throw new IllegalArgumentException(
                    name + " must be a scheme, host and port only, such as https://api.example.com:8443");
        }
        String withSlash = parsed.toString();
        return withSlash.substring(0, withSlash.length() - 1);
    }

    public static Duration positive(String name, Duration length) {
        if (length.isNegative() || length.isZero()) {
            throw new IllegalArgumentException(name + " must be longer than zero");
        }
        return length;
    }
}
