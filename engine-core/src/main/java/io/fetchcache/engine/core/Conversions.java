package io.fetchcache.engine.core;

import io.fetchcache.support.AsyncSemaphore;
import io.fetchcache.support.DaemonThreads;
import io.fetchcache.support.Permit;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.function.Supplier;
import okio.Buffer;

/**
 * Runs the work that turns bodies into documents, on few threads and within a share of the heap. Small and large jobs
 * have a lane each, so that a small one never waits behind a large one.
 */
final class Conversions {
    private static final long MAX_SMALL_COST = 16 << 20;

    private final Lane small;
    private final Lane large;
    private final long heapBytes;

    private record Lane(ExecutorService threads, AsyncSemaphore bytes) {}

    Conversions(long heapBytes, int processors) {
        this.heapBytes = heapBytes;
        small = new Lane(
                DaemonThreads.atMost(Math.max(2, processors), "fetchcache-convert"),
                new AsyncSemaphore(heapBytes / 16));
        large = new Lane(
                DaemonThreads.atMost(Math.max(2, processors / 2), "fetchcache-convert-large"),
                new AsyncSemaphore(heapBytes / 4));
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

    /** Runs {@code work} once {@code cost} bytes are free. Cancelling skips it, or interrupts it if it has begun. */
    <T> CompletableFuture<T> run(long cost, Supplier<T> work) {
        if (cost > heapBytes / 2) {
            return CompletableFuture.failedFuture(Failures.tooLargeForHeap());
        }
        Lane lane = cost <= Math.min(MAX_SMALL_COST, heapBytes / 32) ? small : large;
        return Permit.using(lane.bytes.acquire(cost), memory -> InterruptibleTask.start(work, lane.threads));
    }

    void close() {
        small.threads.shutdown();
        large.threads.shutdown();
    }
}
