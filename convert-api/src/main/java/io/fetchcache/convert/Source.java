package io.fetchcache.convert;

import java.util.Locale;

/**
 * A downloaded body, ready to be converted.
 *
 * @param bytes the body, with any content coding removed; it is shared, so do not change it
 * @param contentType the {@code Content-Type} header as it was sent, or an empty string
 * @param url where the body came from, after redirects
 * @param raw whether the caller asked for the whole document, and not only its main content
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to copy.
public record Source(byte[] bytes, String contentType, String url, boolean raw) {

    /** The content type in lower case and without parameters, such as {@code text/html}. */
    public String mediaType() {
        return contentType.split("[;,]", 2)[0].strip().toLowerCase(Locale.ROOT);
    }
}
