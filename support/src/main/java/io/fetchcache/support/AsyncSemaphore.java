package io.fetchcache.support;

import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A semaphore whose waiters hold no thread. They are served in order of arrival, on the thread that frees their
 * permits and never under the lock. Thread-safe.
 */
public final class AsyncSemaphore {
    private record Waiter(long permits, CompletableFuture<Permit> granted) {}

    private final long capacity;
    private final Set<Waiter> waiters = new LinkedHashSet<>();
    private long free;
    private boolean granting;

    public AsyncSemaphore(long permits) {
        capacity = Checks.atLeast(1, "permits", permits);
        free = permits;
    }

    /**
     * Starts {@code task} once a permit is free, and keeps the permit until the task's future ends. Cancelling the
     * result skips a task that has not started and cancels one that has; cancel a {@code copy()} to let it run.
     */
    public <T> CompletableFuture<T> run(Supplier<CompletableFuture<T>> task) {
        return Permit.using(acquire(1), permit -> task.get());
    }

    /** Waits for {@code permits}, or for all of them if there are fewer. Cancelling leaves the queue. */
    public CompletableFuture<Permit> acquire(long permits) {
        Waiter waiter = new Waiter(Math.min(permits, capacity), new CompletableFuture<>());
        synchronized (this) {
            Optional<Permit> atOnce = tryAcquire(waiter.permits());
            if (atOnce.isPresent()) {
                return CompletableFuture.completedFuture(atOnce.get());
            }
            waiters.add(waiter);
        }
        Futures.whenDone(waiter.granted(), (permit, cancelled) -> {
            synchronized (this) {
                waiters.remove(waiter);
            }
            // Those behind a waiter that left may need less than it did.
            release(0);
        });
        return waiter.granted();
    }

    /** Takes {@code permits} if they are free and nobody is waiting. */
    public synchronized Optional<Permit> tryAcquire(long permits) {
        return waiters.isEmpty() && permits <= free ? Optional.of(take(permits)) : Optional.empty();
    }

    private synchronized Permit take(long permits) {
        free -= permits;
        AtomicBoolean closed = new AtomicBoolean();
        return () -> {
            if (closed.compareAndSet(false, true)) {
                release(permits);
            }
        };
    }

    private void release(long permits) {
        synchronized (this) {
            free += permits;
            // A task that ends at once releases from inside the loop below. Leaving its successor to that loop keeps
            // a long queue from overflowing the stack.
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
        Waiter first = waiters.isEmpty() ? null : waiters.iterator().next();
        if (first == null || first.permits() > free) {
            granting = false;
            return null;
        }
        waiters.remove(first);
        Permit permit = take(first.permits());
        return () -> {
            if (!first.granted().complete(permit)) {
                permit.close();
            }
        };
    }
}
