package io.fetchcache.domain;

import org.jspecify.annotations.Nullable;

/**
 * The makings of a conditional request.
 *
 * @param url the address that issued them, after redirects; they mean nothing at any other
 * @param etag the {@code ETag} header as it was sent
 * @param lastModified the {@code Last-Modified} header as it was sent
 */
public record Validators(
        String url, @Nullable String etag, @Nullable String lastModified) {}
