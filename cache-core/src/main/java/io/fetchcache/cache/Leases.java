package io.fetchcache.cache;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.domain.CacheKey;
import io.fetchcache.domain.FetchException;
import java.util.concurrent.CompletableFuture;

/**
 * Lets one replica of a fleet fetch while the others wait. A lease only saves work, so its futures never fail: any
 * doubt ends in a {@link Lease}, and the caller fetches.
 */
public interface Leases {
    /** For a backend that no other process shares: every claim is granted. */
    Leases NONE = new Leases() {
        @Override
        public CompletableFuture<Claim> claim(CacheKey key, String lastPurge) {
            return completedFuture(Lease.UNSHARED);
        }

        @Override
        public CompletableFuture<Claim> seize(CacheKey key, String lastPurge) {
            return completedFuture(Lease.UNSHARED);
        }
    };

    /**
     * Takes the key's lease, or waits until the replica that holds it no longer does. Cancelling stops the wait, and
     * gives up a lease that was being taken.
     *
     * @param lastPurge the token of the URL's last purge, so that nobody waits for a fetch from before it
     */
    CompletableFuture<Claim> claim(CacheKey key, String lastPurge);

    /** Takes the key's lease from whoever holds it. The answer is always a {@link Lease}. */
    CompletableFuture<Claim> seize(CacheKey key, String lastPurge);

    /** The answer to {@link #claim}. */
    sealed interface Claim {}

    /** What a holder tells those who wait. */
    sealed interface LeaseOutcome {}

    /** The holder has stored its document, given up or died. The cache shows whether there is anything left to do. */
    record Released() implements Claim, LeaseOutcome {}

    /**
     * The holder's fetch failed.
     *
     * @param fallbackForbidden whether its caller kept a fallback from being tried, which a waiter's caller may allow
     */
    record Failed(FetchException error, boolean fallbackForbidden) implements Claim, LeaseOutcome {}

    /** The fetch gave a document that is not in the store, so the waiters all fetch for themselves at once. */
    record Unshareable() implements LeaseOutcome {}

    /** Who has a lease now. */
    enum Holder {
        US,
        ANOTHER,
        /** Nobody has it, or the store cannot say. */
        UNKNOWN
    }

    /** The right to fetch. It renews itself until it is ended, which its holder must do on every path. */
    non-sealed interface Lease extends Claim {
        /** A right to fetch that no other replica knows of. */
        Lease UNSHARED = new Lease() {
            @Override
            public CompletableFuture<Holder> holder() {
                return completedFuture(Holder.UNKNOWN);
            }

            @Override
            public CompletableFuture<Void> end(LeaseOutcome outcome) {
                return completedFuture(null);
            }
        };

        /** Asks the store who has the lease. A fetch does so before it writes. */
        CompletableFuture<Holder> holder();

        /** Ends the lease, unless another has taken it. */
        CompletableFuture<Void> end(LeaseOutcome outcome);
    }
}
