package io.fetchcache.domain;

import java.util.Optional;

/**
 * What an origin said about keeping its page.
 *
 * @param validators how to ask whether the page has changed, if the origin offered a way
 * @param noStore whether it sent {@code Cache-Control: no-store}
 */
public record CacheHints(Optional<Validators> validators, boolean noStore) {
    public static final CacheHints NONE = new CacheHints(Optional.empty(), false);
}
