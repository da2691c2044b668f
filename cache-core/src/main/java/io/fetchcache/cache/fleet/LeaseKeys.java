package io.fetchcache.cache.fleet;

import io.fetchcache.domain.CacheKey;

/**
 * The names of the notes that make up one lease.
 *
 * @param holder holds the token of the fetch that is running, for as long as that keeps renewing it
 */
record LeaseKeys(String holder) {

    /** The purge token is part of the name, so that nobody waits for a fetch from before a purge. */
    static LeaseKeys of(CacheKey key, String purgeToken) {
        return new LeaseKeys("lease:" + key.hash() + (purgeToken.isEmpty() ? "" : ":" + purgeToken));
    }

    /** Holds the token of the fetch that began last. It outlasts the lease, so a slow fetch learns it was overtaken. */
    String newest() {
        return holder + ":newest";
    }

    /** How one fetch ended. Only those who saw its token can find this, so a newcomer never takes an old outcome. */
    String endingOf(String token) {
        return holder + ":ended:" + token;
    }
}
