package io.fetchcache.cache.internal;

import io.fetchcache.domain.CacheKey;
import io.fetchcache.domain.Dispatcher;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Fragments;
import io.fetchcache.domain.Urls;

/**
 * Everything that follows from a request alone.
 *
 * @param asked the request as the caller gave it
 * @param hasCredentials whether the document is this caller's alone, so that nothing is read, joined or stored
 */
public record Target(FetchRequest asked, FetchRequest resolved, CacheKey key, Demands demands, boolean hasCredentials) {

    /** Throws a {@code FetchException} if the request is not valid. */
    public static Target of(FetchRequest asked, Dispatcher resolver, String namespace, Fragments fragments) {
        FetchRequest resolved = resolver.resolve(asked);
        return new Target(
                asked,
                resolved,
                CacheKey.of(namespace, fragments, resolved),
                // A resolver that drops the options it does not read must not cost the caller its no_cache.
                Demands.of(resolved.options().withDefaults(asked.options())),
                Urls.hasCredentials(resolved.url()) || Urls.hasCredentials(asked.url()));
    }
}
