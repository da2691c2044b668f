package io.fetchcache.adapter.webui;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;

/** Bounds the pages that have arrived for batches which still wait for others. Thread-safe. */
final class HeldPages {
    private final long capacity;
    private long used;

    HeldPages(long capacity) {
        this.capacity = capacity;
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
        Document hold(Document page) {
            synchronized (HeldPages.this) {
                long size = closed ? 0 : page.text().size();
                if (used > 0 && used + size > capacity) {
                    throw new FetchException(
                            Reason.OVERLOADED, "Unfinished batches hold all the memory that they may. Raise -Xmx.");
                }
                used += size;
                bytes += size;
            }
            return page;
        }

        void close() {
            synchronized (HeldPages.this) {
                closed = true;
                used -= bytes;
                bytes = 0;
            }
        }
    }
}
