package io.fetchcache.cache;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.cache.FailSafeBackend.Write;
import io.fetchcache.domain.CacheKey;
import io.fetchcache.support.KeyedQueue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * Keeps a fetch that ends late from undoing what a newer fetch on this replica wrote:
 *
 * <ol>
 *   <li>Fetch A begins, and its origin is slow.
 *   <li>Fetch B begins with {@code no_cache}, ends, and writes. That cancels A's ticket.
 *   <li>A ends. Its callers get its result, but it writes nothing.
 * </ol>
 */
final class WriteOrder {
    /** The tickets that may still write, oldest first. */
    private final Map<CacheKey, List<Ticket>> valid = new HashMap<>();

    private final KeyedQueue<CacheKey> writes = new KeyedQueue<>();

    /** Marks the start of a fetch. The caller closes the ticket when the fetch is over. */
    synchronized Ticket begin(CacheKey key) {
        Ticket ticket = new Ticket(key);
        valid.computeIfAbsent(key, unused -> new ArrayList<>()).add(ticket);
        return ticket;
    }

    final class Ticket {
        private final CacheKey key;

        private Ticket(CacheKey key) {
            this.key = key;
        }

        /** Runs {@code write} after the key's earlier writes, since a backend may reorder those that overlap. */
        CompletableFuture<Write> write(Supplier<CompletableFuture<Write>> write) {
            return writes.run(key, () -> cancelOlderTickets() ? write.get() : completedFuture(Write.SKIPPED));
        }

        /** Does nothing, and answers false, if this ticket has itself been cancelled. */
        private boolean cancelOlderTickets() {
            synchronized (WriteOrder.this) {
                List<Ticket> tickets = valid.getOrDefault(key, List.of());
                int position = tickets.indexOf(this);
                if (position > 0) {
                    tickets.subList(0, position).clear();
                }
                return position >= 0;
            }
        }

        void close() {
            synchronized (WriteOrder.this) {
                valid.computeIfPresent(
                        key, (same, tickets) -> tickets.remove(this) && tickets.isEmpty() ? null : tickets);
            }
        }
    }
}
