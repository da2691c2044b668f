package io.fetchcache.engine.core;

import io.fetchcache.support.DaemonThreads;
import io.fetchcache.support.Futures;
import io.fetchcache.support.MemoryBudget;
import io.fetchcache.support.Permit;
import io.fetchcache.support.Timer;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Runs the work that turns bodies into documents, once the memory budget has room for it. Small and large work have a
 * pool each, so that a small page never waits for a thread behind a large one. Cancelling skips the work, or
 * asks it to stop if it has begun. Work that outgrows its reservation is run again with a larger one.
 */
final class Conversions {
    /** However large the heap, no real document needs more than this, plus a multiple of its own size. */
    private static final long MAX_BYTES_FOR_ANY_BODY = 256 << 20;

    private static final long MAX_BYTES_PER_BODY_BYTE = 40;
    private static final long USUAL_BYTES_PER_BODY_BYTE = 10;

    private final MemoryBudget memory;
    private final Timer timer;
    private final ExecutorService smallPool;
    private final ExecutorService largePool;

    Conversions(MemoryBudget memory, Timer timer) {
        int processors = Runtime.getRuntime().availableProcessors();
        this.memory = memory;
        this.timer = timer;
        // More threads than processors, because a few small files that are slow to convert must not hold up the rest.
        smallPool = DaemonThreads.atMost(Math.max(8, 2 * processors), "fetchcache-convert");
        largePool = DaemonThreads.atMost(Math.max(4, processors), "fetchcache-convert-large");
    }

    /** Runs work that does not count its own memory, so {@code estimate} is all that bounds it. */
    <T> CompletableFuture<T> run(long estimate, Supplier<Duration> maxWait, Supplier<T> work) {
        if (estimate > memory.maxReservation()) {
            return CompletableFuture.failedFuture(Failures.tooLargeForHeap());
        }
        return new Task<>(0, estimate, maxWait, unused -> work.get()).attempt(estimate, memory.reserve(estimate));
    }

    /** Runs work that starts with what a usual body of its size takes, and asks for more as it needs it. */
    <T> CompletableFuture<T> runMetered(long bodyBytes, Supplier<Duration> maxWait, Function<ReaderMemory, T> work) {
        if (bodyBytes >= memory.maxReservation()) {
            return CompletableFuture.failedFuture(Failures.tooLargeForHeap());
        }
        long usual = USUAL_BYTES_PER_BODY_BYTE * bodyBytes;
        long limit = Math.min(memory.maxReservation(), MAX_BYTES_FOR_ANY_BODY + MAX_BYTES_PER_BODY_BYTE * bodyBytes);
        return new Task<>(bodyBytes, limit, maxWait, work).attempt(usual, memory.reserve(usual));
    }

    void close() {
        smallPool.shutdown();
        largePool.shutdown();
    }

    /**
     * One piece of work. If it outgrows its reservation while others have the rest, it cannot wait where it is: two that
     * did would wait for each other. So it gives up all of its memory, and starts again with twice what it asked for.
     */
    private final class Task<T> {
        private final long bodyBytes;
        private final long limit;
        private final Supplier<Duration> maxWait;
        private final Function<ReaderMemory, T> work;
        private volatile long unmetBytes;

        Task(long bodyBytes, long limit, Supplier<Duration> maxWait, Function<ReaderMemory, T> work) {
            this.bodyBytes = bodyBytes;
            this.limit = limit;
            this.maxWait = maxWait;
            this.work = work;
        }

        CompletableFuture<T> attempt(long bytes, CompletableFuture<MemoryBudget.Reservation> reserving) {
            Futures.failAfter(maxWait.get(), timer, reserving, Failures::noMemoryInTime);
            ExecutorService pool = memory.isSmall(bytes) ? smallPool : largePool;
            unmetBytes = 0;
            CompletableFuture<T> result = Permit.using(
                    reserving, reservation -> StoppableTask.start(stopped -> runWith(reservation, stopped), pool));
            return Futures.recover(result, failure -> {
                long more = Math.min(limit, 2 * unmetBytes);
                return more > bytes
                        ? attempt(more, memory.reserveFirst(more))
                        : CompletableFuture.failedFuture(failure);
            });
        }

        private T runWith(MemoryBudget.Reservation reservation, BooleanSupplier stopped) {
            ReaderMemory readerMemory = new ReaderMemory(reservation, bodyBytes, limit, stopped);
            try {
                T value = work.apply(readerMemory);
                // A parser that caught the refusal and went on may have left part of the document out.
                if (readerMemory.unmetTotal() > 0) {
                    throw Failures.noMemoryInTime();
                }
                return value;
            } finally {
                unmetBytes = readerMemory.unmetTotal();
            }
        }
    }
}
