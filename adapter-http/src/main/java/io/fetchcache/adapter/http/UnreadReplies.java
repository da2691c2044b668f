package io.fetchcache.adapter.http;

import io.fetchcache.domain.Storage;
import io.fetchcache.transport.Reply;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongSupplier;

/**
 * Bounds the memory that replies keep alive while they wait for their readers. A text counts once however many are
 * reading it. Readers who have stopped give way to a newcomer, and those who are reading never do. Thread-safe.
 */
final class UnreadReplies {
    /** How long a reader may take nothing while others need its room. */
    static final Duration PATIENCE = Duration.ofSeconds(2);

    private final long capacity;
    private final LongSupplier nanoTime;
    private final Map<Storage, Integer> readersOf = new HashMap<>();

    /** The one that has gone longest without reading comes first. */
    private final Set<Place> places = new LinkedHashSet<>();

    private long used;

    UnreadReplies(long capacity, LongSupplier nanoTime) {
        this.capacity = capacity;
        this.nanoTime = nanoTime;
    }

    /** A place that is not yet taken. {@code cutOff} runs, under no lock, if it has to give way. */
    Place placeFor(Reply reply, Runnable cutOff) {
        return new Place(reply, cutOff);
    }

    /** One reply's share of the memory. */
    final class Place {
        private final List<Storage> shared;
        private final long ownBytes;
        private final Runnable cutOff;
        private long lastRead;

        private Place(Reply reply, Runnable cutOff) {
            this.shared = reply.shared();
            this.ownBytes = reply.body().stream()
                    .filter(part -> shared.isEmpty() || !part.isReadOnly())
                    .mapToLong(ByteBuffer::remaining)
                    .sum();
            this.cutOff = cutOff;
        }

        /** Says whether there was room. There always is for a reply that is alone, whatever its size. */
        boolean take() {
            List<Place> stopped = new ArrayList<>();
            boolean fits;
            synchronized (UnreadReplies.this) {
                enter();
                while (used > capacity && hasStopped(first())) {
                    stopped.add(first());
                    first().leave();
                }
                fits = used <= capacity || places.size() == 1;
                if (!fits) {
                    leave();
                }
            }
            stopped.forEach(place -> place.cutOff.run());
            return fits;
        }

        void markRead() {
            synchronized (UnreadReplies.this) {
                if (places.remove(this)) {
                    lastRead = nanoTime.getAsLong();
                    places.add(this);
                }
            }
        }

        void leave() {
            synchronized (UnreadReplies.this) {
                if (places.remove(this)) {
                    used -= ownBytes;
                    for (Storage storage : shared) {
                        if (readersOf.merge(storage, -1, Integer::sum) == 0) {
                            readersOf.remove(storage);
                            used -= storage.bytes();
                        }
                    }
                }
            }
        }

        private void enter() {
            lastRead = nanoTime.getAsLong();
            places.add(this);
            used += ownBytes;
            for (Storage storage : shared) {
                if (readersOf.merge(storage, 1, Integer::sum) == 1) {
                    used += storage.bytes();
                }
            }
        }

        private boolean hasStopped(Place other) {
            return lastRead - other.lastRead >= PATIENCE.toNanos();
        }
    }

    private Place first() {
        return places.iterator().next();
    }
}
