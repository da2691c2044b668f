package io.fetchcache.support;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The heap that all work in progress shares, in bytes. Make one for the process and give it to every builder.
 * Thread-safe. Memory is taken in two ways:
 *
 * <ul>
 *   <li>Work that has yet to start, such as a conversion, calls {@link #reserve} and waits until it fits.
 *   <li>Data that is already on the heap, such as a reply that its caller has not read, calls {@link #tryHold}. That
 *       never waits, and it delays later work until it is released.
 * </ul>
 *
 * <p>An eighth is kept for small work, so that an ordinary page never waits behind a large one.
 */
public final class MemoryBudget {
    private static final long MAX_SMALL_WORK = 16 << 20;
    private static final long MAX_SMALL_HOLD = 1 << 20;
    private static final MemoryBudget SHARED =
            new MemoryBudget(Runtime.getRuntime().maxMemory() / 2);

    private record Waiter(long bytes, CompletableFuture<Reservation> granted) {}

    private final long capacity;
    private final long smallReserve;
    private final Deque<Waiter> smallWaiters = new ArrayDeque<>();
    private final Deque<Waiter> largeWaiters = new ArrayDeque<>();
    private long smallBytes;
    private long largeBytes;
    private long heldBytes;
    private boolean granting;

    public MemoryBudget(long capacity) {
        this.capacity = Checks.atLeast(1, "capacity", capacity);
        this.smallReserve = capacity / 8;
    }

    /** The budget of builders that are given none: half of the heap, shared by all of them in this JVM. */
    public static MemoryBudget shared() {
        return SHARED;
    }

    public long capacity() {
        return capacity;
    }

    /** The most that one piece of work can reserve. */
    public long maxReservation() {
        return capacity - smallReserve;
    }

    /** Whether work of this size may use the part that is kept for small work. */
    public boolean isSmall(long bytes) {
        return bytes <= Math.min(MAX_SMALL_WORK, smallReserve / 2);
    }

    /** The bytes that are reserved or held now. */
    public synchronized long used() {
        return smallBytes + largeBytes + heldBytes;
    }

    /** Whether any work is waiting for memory now. */
    public synchronized boolean hasWaiters() {
        return !smallWaiters.isEmpty() || !largeWaiters.isEmpty();
    }

    /**
     * Waits, in order of arrival and without a thread, for {@code bytes} or {@link #maxReservation}, whichever is less.
     * Cancelling the future leaves the queue. Pass it to {@link Permit#using}, and reserve nothing more inside.
     */
    public CompletableFuture<Reservation> reserve(long bytes) {
        return enqueue(bytes, Deque::addLast);
    }

    /** Like {@link #reserve}, but ahead of the queue. It is for work that has waited once and must start again. */
    public CompletableFuture<Reservation> reserveFirst(long bytes) {
        return enqueue(bytes, Deque::addFirst);
    }

    /**
     * Counts {@code bytes} that are already on the heap, and says whether they may stay there. Large data may fill five
     * eighths of the budget and small data three quarters. Data of any size may stay while little else is held.
     */
    public synchronized boolean tryHold(long bytes) {
        long limit = capacity / 8 * (bytes <= MAX_SMALL_HOLD ? 6 : 5);
        if (heldBytes > smallReserve && heldBytes + bytes > limit) {
            return false;
        }
        heldBytes += bytes;
        return true;
    }

    /** Gives back bytes that {@link #tryHold} accepted. It may start waiting work, so call it outside your own locks. */
    public void release(long bytes) {
        synchronized (this) {
            heldBytes -= bytes;
        }
        grantWaiters();
    }

    private CompletableFuture<Reservation> enqueue(long bytes, BiConsumer<Deque<Waiter>, Waiter> add) {
        Waiter waiter = new Waiter(Math.min(bytes, maxReservation()), new CompletableFuture<>());
        Deque<Waiter> queue = isSmall(waiter.bytes()) ? smallWaiters : largeWaiters;
        synchronized (this) {
            add.accept(queue, waiter);
        }
        Futures.whenDone(waiter.granted(), (reservation, left) -> {
            if (left != null) {
                synchronized (this) {
                    queue.remove(waiter);
                }
                grantWaiters();
            }
        });
        grantWaiters();
        return waiter.granted();
    }

    /** One thread at a time completes the futures, outside the lock. It also sees what others free meanwhile. */
    private void grantWaiters() {
        synchronized (this) {
            if (granting) {
                return;
            }
            granting = true;
        }
        for (Runnable grant = nextGrant(); grant != null; grant = nextGrant()) {
            grant.run();
        }
    }

    private synchronized @Nullable Runnable nextGrant() {
        for (Deque<Waiter> queue : List.of(smallWaiters, largeWaiters)) {
            Waiter first = queue.peek();
            if (first != null && fits(first.bytes())) {
                queue.remove();
                Reservation reservation = new Reservation();
                reservation.resize(first.bytes());
                return () -> {
                    if (!first.granted().complete(reservation)) {
                        reservation.close();
                    }
                };
            }
        }
        granting = false;
        return null;
    }

    private boolean fits(long bytes) {
        if (isSmall(bytes)) {
            // Held data counts against the reserve, or the two together could keep the largest work out for ever. It
            // counts for half of the reserve at most, so that one piece of small work can always run.
            boolean fitsReserve = smallBytes + Math.min(heldBytes, smallReserve / 2) + bytes <= smallReserve;
            // Past its reserve, small work takes only what no large work is waiting for.
            return fitsReserve || (largeWaiters.isEmpty() && used() + bytes <= capacity);
        }
        return largeBytes + bytes + Math.max(smallReserve, smallBytes + heldBytes) <= capacity;
    }

    /** The memory of one piece of work. */
    public final class Reservation implements Permit {
        private long bytes;

        private Reservation() {}

        /** Makes the reservation at least {@code total} bytes if those are free now, ahead of any waiters. */
        public boolean tryGrowTo(long total) {
            boolean fits;
            synchronized (MemoryBudget.this) {
                long before = bytes;
                if (total <= before) {
                    return true;
                }
                resize(0);
                fits = fits(total);
                resize(fits ? total : before);
            }
            // Work that is no longer small has left room in the reserve.
            grantWaiters();
            return fits;
        }

        @Override
        public void close() {
            resize(0);
            grantWaiters();
        }

        private void resize(long total) {
            synchronized (MemoryBudget.this) {
                smallBytes += (isSmall(total) ? total : 0) - (isSmall(bytes) ? bytes : 0);
                largeBytes += (isSmall(total) ? 0 : total) - (isSmall(bytes) ? 0 : bytes);
                bytes = total;
            }
        }
    }
}
