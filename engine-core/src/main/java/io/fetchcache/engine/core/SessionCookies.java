package io.fetchcache.engine.core;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import okhttp3.Cookie;
import okhttp3.Headers;
import okhttp3.HttpUrl;

/** The cookies of one fetch, for sites that set one and redirect until it comes back. Thread-safe. */
final class SessionCookies {
    private static final int MAX_COOKIES = 50;

    private final List<Cookie> cookies = new ArrayList<>();

    synchronized void accept(HttpUrl url, Headers headers) {
        for (Cookie cookie : Cookie.parseAll(url, headers)) {
            cookies.removeIf(old -> old.name().equals(cookie.name())
                    && old.domain().equals(cookie.domain())
                    && old.path().equals(cookie.path()));
            // OkHttp dates a cookie's expiry by the system clock.
            if (cookie.expiresAt() > System.currentTimeMillis() && cookies.size() < MAX_COOKIES) {
                cookies.add(cookie);
            }
        }
    }

    /** The value of the {@code Cookie} header, which is empty if there is nothing to send. */
    synchronized String headerFor(HttpUrl url) {
        return cookies.stream()
                .filter(cookie -> cookie.matches(url))
                .map(cookie -> cookie.name() + "=" + cookie.value())
                .collect(Collectors.joining("; "));
    }
}
