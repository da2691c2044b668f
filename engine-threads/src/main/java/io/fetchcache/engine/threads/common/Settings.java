package io.fetchcache.engine.threads.common;

import java.time.Duration;
import okhttp3.HttpUrl;

/** What both builders share. A check that fails throws {@link IllegalArgumentException}, naming the setting. */
public final class Settings {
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
