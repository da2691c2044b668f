package io.fetchcache.domain;

import java.time.Duration;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What an origin said about keeping its page.
 *
 * @param validators how to ask whether the page has changed, if the origin offered a way
 * @param lifetime how much longer the origin calls the page fresh, if it said
 * @param hasCacheControl whether the last reply had a {@code Cache-Control} header, which outranks {@code Expires}
 */
public record CacheHints(
        Optional<Validators> validators,
        Set<Restriction> restrictions,
        Optional<Duration> lifetime,
        boolean hasCacheControl) {
    public static final CacheHints NONE = new CacheHints(Optional.empty(), false);

    /** A limit on reuse. A page that has any of them is never served past its lifetime. */
    public enum Restriction {
        /** The page is kept for a minute at most, and never on disk. */
        NO_STORE,
        /** The page is meant for one reader, and is never kept on disk. */
        PRIVATE,
        /** Once its lifetime is over, the page may be used only if the origin confirms it. */
        MUST_REVALIDATE
    }

    public CacheHints {
        restrictions = Set.copyOf(restrictions);
    }

    /** Hints from an origin that said no more than whether the page is {@code no-store}. */
    public CacheHints(Optional<Validators> validators, boolean noStore) {
        this(validators, noStore ? Set.of(Restriction.NO_STORE) : Set.of(), Optional.empty(), noStore);
    }

    /** Whether the origin sent {@code Cache-Control: no-store}. */
    public boolean noStore() {
        return restrictions.contains(Restriction.NO_STORE);
    }

    /** These hints with the restrictions of {@code other} added, and the shorter of the two lifetimes. */
    public CacheHints limitedBy(CacheHints other) {
        Set<Restriction> both = new HashSet<>(restrictions);
        both.addAll(other.restrictions);
        Optional<Duration> shorter =
                Stream.concat(lifetime.stream(), other.lifetime.stream()).min(Comparator.naturalOrder());
        return new CacheHints(validators, both, shorter, hasCacheControl);
    }

    /** These hints after a 304. The headers that it carries replace ours, and the rest stay (RFC 9111, 4.3.4). */
    public CacheHints updatedBy(CacheHints newer) {
        CacheHints merged;
        if (newer.hasCacheControl) {
            merged = newer;
        } else if (hasCacheControl) {
            merged = limitedBy(newer);
        } else {
            // Our lifetime, if any, ran up to a fixed date. Confirming the page does not move that date.
            Optional<Duration> left = newer.lifetime.or(() -> lifetime.map(spent -> Duration.ZERO));
            merged = new CacheHints(validators, limitedBy(newer).restrictions, left, false);
        }
        return new CacheHints(
                newer.validators.or(() -> validators), merged.restrictions, merged.lifetime, merged.hasCacheControl);
    }
}
