package io.fetchcache.cache;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.cache.FailSafeBackend.Write;
import io.fetchcache.cache.Leases.Holder;
import io.fetchcache.cache.Leases.Lease;
import io.fetchcache.cache.internal.PurgeTokens;
import io.fetchcache.cache.internal.ResolvedRequest;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.fetchcache.support.Futures;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * Writes the result of one fetch to the backend, unless that would undo a purge or a newer fetch. If the origin says
 * that the document is gone or forbidden, it removes the stored copy.
 *
 * <p>{@link WriteOrder} knows of newer fetches on this replica. One on another replica shows in either of two ways:
 *
 * <ul>
 *   <li>It has taken our lease.
 *   <li>It has ended, or could not reach the store when it began. Then the stored entry began later than we did.
 * </ul>
 *
 * @param startedAt when the origin was asked
 */
record CacheWriter(
        FailSafeBackend backend,
        ResolvedRequest request,
        WriteOrder.Ticket ticket,
        Lease lease,
        Instant startedAt,
        Clock clock) {
    private static final int UNAUTHORIZED = 401;

    CompletableFuture<Write> store(Entry entry, Duration keepFor) {
        CompletableFuture<String> token = backend.purgeToken(request.key());
        CompletableFuture<Boolean> overtaken = Futures.then(
                backend.holderOf(lease),
                holder -> holder == Holder.ANOTHER ? completedFuture(true) : newerEntryIsStored(holder));
        // A token that is missing or cannot be read stops nothing here, since every read checks the entry's token too.
        return writeUnless(
                token.thenCombine(
                        overtaken,
                        (current, late) -> late
                                || !(current.isEmpty()
                                        || PurgeTokens.accepted(current).contains(entry.purgeToken()))),
                () -> replaceWith(token.join().isEmpty() ? entry : entry.withPurgeToken(token.join()), keepFor));
    }

    /** Drops the entry of a page that was deleted or made private, so that it cannot come back as a stale copy. */
    CompletableFuture<Write> dropIfGone(FetchException error) {
        boolean gone = error.reason() == Reason.NOT_FOUND
                || error.reason() == Reason.HTTP_403
                || error.upstreamStatus().orElse(0) == UNAUTHORIZED;
        return gone ? dropOlderEntry() : completedFuture(Write.SKIPPED);
    }

    /** A fetch that took our lease may yet fail, so it stops the drop only once it has stored something. */
    CompletableFuture<Write> dropOlderEntry() {
        return writeUnless(
                Futures.then(backend.holderOf(lease), this::newerEntryIsStored), () -> backend.remove(request.key()));
    }

    private CompletableFuture<Boolean> newerEntryIsStored(Holder holder) {
        // A plain miss that has kept its lease is the common case, and is spared the read.
        if (holder == Holder.US && !request.directives().noCache()) {
            return completedFuture(false);
        }
        return backend.getLatest(request.key())
                .thenApply(stored -> stored.map(Entry::startedAt)
                        .filter(theirs -> theirs.isAfter(startedAt))
                        // A start in our future comes from a clock that runs ahead, and must not keep the holder from
                        // storing.
                        .filter(theirs -> holder != Holder.US || !theirs.isAfter(clock.instant()))
                        .isPresent());
    }

    /** If the backend turns the entry away, the older one is removed, since it is now known to be out of date. */
    private CompletableFuture<Write> replaceWith(Entry entry, Duration keepFor) {
        return Futures.then(
                backend.put(request.key(), entry, keepFor),
                write -> write == Write.DONE
                        ? completedFuture(write)
                        : Futures.map(backend.remove(request.key()), removed -> write));
    }

    private CompletableFuture<Write> writeUnless(
            CompletableFuture<Boolean> skip, Supplier<CompletableFuture<Write>> write) {
        return Futures.then(skip, skipped -> skipped ? completedFuture(Write.SKIPPED) : ticket.write(write));
    }
}
