package io.fetchcache.cache.internal;

import io.fetchcache.domain.CacheKey;
import io.fetchcache.domain.Dispatcher;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Fragments;
import io.fetchcache.domain.Urls;

/**
 * A request with everything that follows from it alone: its engine, canonical URL, cache key and directives.
 *
 * @param asked the request as the caller gave it
 * @param hasCredentials whether the document is this caller's alone, so that nothing is read, joined or stored
 */
public record ResolvedRequest(
        FetchRequest asked, FetchRequest resolved, CacheKey key, CacheDirectives directives, boolean hasCredentials) {

    /** Throws a {@code FetchException} if the request is not valid. */
    public static ResolvedRequest of(FetchRequest asked, Dispatcher resolver, String namespace, Fragments fragments) {
        FetchRequest resolved = resolver.resolve(asked);
        CacheKey key = CacheKey.of(namespace, fragments, resolved);
        return new ResolvedRequest(
                asked,
                new FetchRequest(reusing(asked.url(), resolved.url()), resolved.options(), resolved.engine()),
                new CacheKey(namespace, reusing(asked.url(), key.url()), key.options()),
                // A resolver that drops the options it does not read must not cost the caller its no_cache.
                CacheDirectives.of(resolved.options().withDefaults(asked.options())),
                Urls.hasCredentials(resolved.url()) || Urls.hasCredentials(asked.url()));
    }

    /** The asked, resolved and key URLs are usually equal. Sharing one string saves a hit two memory reads. */
    private static String reusing(String known, String url) {
        return url.equals(known) ? known : url;
    }

    /** About the heap bytes that keeping it takes: its objects, and up to three spellings of the URL. */
    public int footprint() {
        return 256 + 3 * (asked.url().length() + asked.options().toString().length());
    }
}
