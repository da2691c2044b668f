package io.fetchcache.adapter.webui;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.fetchcache.support.ByteAllowance;

/** Bounds the pages that have arrived for batches which still wait for others. Thread-safe. */
final class HeldPages {
    private final ByteAllowance allowance;

    HeldPages(long capacity) {
        allowance = new ByteAllowance(capacity);
    }

    /** One batch's pages, which count until it is closed. */
    final class Batch {
        private long bytes;
        private boolean closed;

        /**
         * Counts {@code page} and returns it. One of any size fits while there is no other.
         *
         * @throws FetchException if there is no room
         */
        synchronized Document hold(Document page) {
            long size = closed ? 0 : page.text().size();
            if (!allowance.tryTake(size)) {
                throw new FetchException(
                        Reason.OVERLOADED, "Unfinished batches hold all the memory that they may. Raise -Xmx.");
            }
            bytes += size;
            return page;
        }

        synchronized void close() {
            closed = true;
            allowance.giveBack(bytes);
            bytes = 0;
        }
    }
}
