package io.fetchcache.engine.core;

import io.fetchcache.support.DaemonThreads;
import io.fetchcache.support.Futures;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import okio.Buffer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs the work that turns bodies into documents, on few threads and within a share of the heap. Small and large jobs
 * have a lane each, so that a small one never waits behind a large one.
 */
final class Conversions {
    private static final Logger LOG = LoggerFactory.getLogger(Conversions.class);
    private static final long KIB = 1024;
    private static final long LARGEST_SMALL_JOB = 16 << 20;

    private final Lane small;
    private final Lane large;
    private final long smallJob;
    private final long heapBytes;
    private final LongPredicate heapHasRoom;

    Conversions(long heapBytes, int processors, LongPredicate heapHasRoom) {
        this.heapBytes = heapBytes;
        this.heapHasRoom = heapHasRoom;
        small = new Lane("fetchcache-convert", Math.max(2, processors), heapBytes / 16);
        large = new Lane("fetchcache-convert-large", Math.max(2, processors / 2), heapBytes / 4);
        smallJob = Math.min(LARGEST_SMALL_JOB, small.capacity / 2);
    }

    /**
     * A guess at the most heap that converting {@code body} takes. Text is copied several times on its way, and each
     * tag or JSON object becomes a node. Binary files, told by their zero bytes, are mostly skipped.
     */
    static long costOf(Buffer body) {
        long nodes = 0;
        long zeros = 0;
        boolean wide = false;
        try (Buffer.UnsafeCursor cursor = body.readUnsafe()) {
            while (cursor.next() >= 0) {
                byte[] data = Objects.requireNonNull(cursor.data);
                for (int i = cursor.start; i < cursor.end; i++) {
                    nodes += data[i] == '<' || data[i] == '{' ? 1 : 0;
                    zeros += data[i] == 0 ? 1 : 0;
                    // One character beyond Latin-1, even from an entity, doubles every string that holds the text.
                    wide |= data[i] < 0 || data[i] == '&';
                }
            }
        }
        return body.size() * (zeros > body.size() / 1000 ? 2 : wide ? 10 : 7) + nodes * 100;
    }

    /**
     * Runs {@code work} once {@code cost} bytes are free. Cancelling skips it, or interrupts it if it has begun.
     *
     * @param input closed when the work has really ended or been skipped, and before the future completes
     */
    <T> CompletableFuture<T> run(long cost, Reservation input, Supplier<T> work) {
        if (cost > heapBytes / 5 * 3) {
            input.close();
            return CompletableFuture.failedFuture(Failures.tooLargeForHeap());
        }
        Lane lane = cost <= smallJob ? small : large;
        // A job this large runs alone in its lane, and whether it fits depends on what else fills the heap, such as a
        // cache.
        boolean huge = cost > heapBytes / 8;
        Job<T> job = new Job<>(lane.kibibytes, (int) ((huge ? lane.capacity : cost) / KIB), input, () -> {
            // The margin is for a low guess, and for large arrays that need their room in one piece.
            if (huge && !heapHasRoom.test(cost + cost * 2 / 5)) {
                throw Failures.heapIsBusy();
            }
            try {
                return work.get();
            } catch (OutOfMemoryError e) {
                // A small file can unpack to far more than was guessed. All that the work held is garbage now.
                LOG.warn("A conversion that was expected to take {} bytes ended in OutOfMemoryError", cost);
                throw Failures.heapIsBusy();
            }
        });
        Futures.whenDone(job.result, (value, failure) -> job.interrupt());
        try {
            lane.threads.execute(job);
        } catch (RejectedExecutionException e) {
            input.close();
            job.result.completeExceptionally(Failures.closed());
        }
        return job.result;
    }

    /** Whether this JVM has {@code bytes} to spare. When it seems not to, only a collection can tell. */
    static boolean jvmHasRoom(long bytes) {
        if (freeHeap() < bytes) {
            System.gc();
        }
        return freeHeap() >= bytes;
    }

    private static long freeHeap() {
        Runtime jvm = Runtime.getRuntime();
        return jvm.maxMemory() - jvm.totalMemory() + jvm.freeMemory();
    }

    void close() {
        small.threads.shutdown();
        large.threads.shutdown();
    }

    private static final class Lane {
        final ExecutorService threads;
        final Semaphore kibibytes;
        final long capacity;

        Lane(String name, int threadCount, long capacity) {
            this.threads = DaemonThreads.atMost(threadCount, name);
            this.capacity = Math.min(capacity, Integer.MAX_VALUE * KIB);
            this.kibibytes = new Semaphore((int) (this.capacity / KIB), true);
        }
    }

    private static final class Job<T> implements Runnable {
        final CompletableFuture<T> result = new CompletableFuture<>();
        private final Semaphore room;
        private final int weight;
        private final Reservation input;
        private final Supplier<T> work;
        private @Nullable Thread worker;

        Job(Semaphore room, int weight, Reservation input, Supplier<T> work) {
            this.room = room;
            this.weight = weight;
            this.input = input;
            this.work = work;
        }

        @Override
        public void run() {
            room.acquireUninterruptibly(weight);
            CompletableFuture<T> outcome =
                    begin() ? Futures.attempt(() -> CompletableFuture.completedFuture(work.get())) : result;
            end();
            room.release(weight);
            input.close();
            Futures.forward(outcome, result);
        }

        private synchronized boolean begin() {
            worker = Thread.currentThread();
            return !result.isDone();
        }

        private synchronized void end() {
            worker = null;
            // An interrupt that was meant for the work must not reach the callbacks that run next.
            Thread.interrupted();
        }

        synchronized void interrupt() {
            if (worker != null) {
                worker.interrupt();
            }
        }
    }
}
