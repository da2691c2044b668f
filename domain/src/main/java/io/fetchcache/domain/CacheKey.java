package io.fetchcache.domain;

/**
 * What makes two requests the same document. Equal keys share an entry and a flight.
 *
 * @param namespace the settings that change what a URL yields, such as the address policy and the renderer
 * @param url the normalised URL
 * @param options every keyed option
 */
public record CacheKey(String namespace, String url, String options) {
    private static final String FORMAT_VERSION = "1";

    /**
     * The key of a {@linkplain Dispatcher#resolve resolved} request.
     *
     * @throws FetchException if its URL is not absolute
     */
    public static CacheKey of(String namespace, Fragments fragments, FetchRequest resolved) {
        return new CacheKey(
                namespace,
                Urls.normalise(resolved.url(), fragments),
                resolved.options().keyText());
    }

    /** The key as 64 hex digits, for a store outside this process. It is the same in every process and release. */
    public String hash() {
        return Sha256.hex(delimited(FORMAT_VERSION) + delimited(namespace) + delimited(url) + delimited(options));
    }

    /** 64 hex digits that all keys of this URL share, whatever their namespace and options. */
    public String urlHash() {
        return Sha256.hex(url);
    }

    /** Prefixes the length, so that no value can pass for the end of one field and the start of the next. */
    static String delimited(String field) {
        return field.length() + ":" + field;
    }

    @Override
    public String toString() {
        return Urls.redact(url) + " " + options;
    }
}
