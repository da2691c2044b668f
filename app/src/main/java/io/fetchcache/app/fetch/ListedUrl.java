package io.fetchcache.app.fetch;

import io.fetchcache.domain.CacheKey;
import io.fetchcache.domain.Dispatcher;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Fragments;
import io.fetchcache.domain.Urls;
import io.fetchcache.engine.core.HostBudget;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.Locale;
import okhttp3.HttpUrl;

/**
 * A valid URL of the list.
 *
 * @param request as the user gave it
 * @param key the same for all spellings of the URL
 */
record ListedUrl(FetchRequest request, CacheKey key) {
    private static final int MAX_SLUG_LENGTH = 80;
    private static final int HASH_DIGITS = 12;

    /** Resolves a request, or throws the {@link FetchException} that says why it is not valid. */
    static ListedUrl of(FetchRequest request, Dispatcher dispatcher) {
        if (request.url().contains("\uFFFD")) {
            throw FetchException.invalidRequest("Some characters of this URL could not be decoded."
                    + " Save the list as UTF-8, use a UTF-8 locale, or percent-encode them.");
        }
        return new ListedUrl(request, CacheKey.of("", Fragments.ROUTES, dispatcher.resolve(request)));
    }

    /** The URL as it was typed, without any credentials, on one line. */
    String shownUrl() {
        return shown(request.url());
    }

    static String shown(String url) {
        return Urls.withoutCredentials(url).replaceAll("\\p{Cc}", " ");
    }

    /** The host, with its port if that is not the default, as the host budgets count it. */
    String host() {
        return HostBudget.hostOf(HttpUrl.get(key.url()));
    }

    /**
     * A file name, less its extension, that depends on the URL alone. It is lower-case ASCII with no dot, so no file
     * system folds two together or takes one for a device, and it shows no credentials or query.
     */
    String fileStem() {
        String hostAndPath = host() + HttpUrl.get(key.url()).encodedPath();
        // A percent sign that opens no escape would make the decoder throw.
        String decoded = URLDecoder.decode(hostAndPath.replaceAll("%(?!\\p{XDigit}{2})", "-"), StandardCharsets.UTF_8);
        String slug = Normalizer.normalize(decoded, Normalizer.Form.NFKD)
                .replaceAll("\\p{M}", "")
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", "-");
        String stem = slug.substring(0, Math.min(slug.length(), MAX_SLUG_LENGTH)) + "-"
                + key.urlHash().substring(0, HASH_DIGITS);
        return stem.replace("--", "-").replaceFirst("^-", "");
    }
}
