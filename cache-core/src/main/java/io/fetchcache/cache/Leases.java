package io.fetchcache.cache;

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
        public CompletableFuture<Claim> claim(CacheKey key, String purgeToken) {
            return CompletableFuture.completedFuture(Lease.UNSHARED);
        }

        @Override
        public CompletableFuture<Lease> seize(CacheKey key, String purgeToken) {
            return CompletableFuture.completedFuture(Lease.UNSHARED);
        }
    };

    /**
     * Takes the key's lease, or waits for the replica that holds it to finish or die. The wait is bounded even if the
     * lease keeps changing hands. Cancelling stops it, and gives up a lease that was being taken.
     *
     * @param purgeToken the URL's current one, so that nobody waits for a fetch from before a purge
     */
    CompletableFuture<Claim> claim(CacheKey key, String purgeToken);

    /** Takes the key's lease from whoever holds it. */
    CompletableFuture<Lease> seize(CacheKey key, String purgeToken);

    /** The answer to {@link #claim}. */
    sealed interface Claim {}

    /** Another replica stored the document while we waited. */
    record Stored() implements Claim, Ending {}

    /**
     * Another replica's fetch failed while we waited.
     *
     * @param fallbackForbidden whether its caller kept a fallback from being tried, which ours may not
     */
    record Failed(FetchException error, boolean fallbackForbidden) implements Claim, Ending {}

    /** The fetch gave a document that is not in the store, so the waiters all fetch for themselves at once. */
    record Unshareable() implements Ending {}

    /** The holder stopped without a result, so one of the waiters takes over. */
    record Abandoned() implements Ending {}

    /** What a holder tells those who wait. */
    sealed interface Ending {}

    /** The right to fetch. It renews itself until it is ended, which its holder must do on every path. */
    non-sealed interface Lease extends Claim {

        /** A right to fetch that no other replica knows of. */
        Lease UNSHARED = new Lease() {
            @Override
            public CompletableFuture<Boolean> wasTaken() {
                return CompletableFuture.completedFuture(false);
            }

            @Override
            public CompletableFuture<Void> end(Ending ending) {
                return CompletableFuture.completedFuture(null);
            }
        };

        /** Whether a newer fetch has taken this lease, in which case this one must not store its result. */
        CompletableFuture<Boolean> wasTaken();

        /** Ends the lease, unless another has taken it. */
        CompletableFuture<Void> end(Ending ending);
    }
}
