package io.fetchcache.cache;

import io.fetchcache.domain.CacheKey;
import io.fetchcache.support.Futures;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * Keeps a fetch that ends late from undoing what a newer fetch of the same key wrote. It remembers a key only while
 * one of its fetches or writes is running.
 */
final class WriteOrder {
    private final Map<CacheKey, Line> lines = new HashMap<>();

    private static final class Line {
        int users;
        long begun;
        long newestWriter;
        CompletableFuture<?> lastWrite = CompletableFuture.completedFuture(null);
    }

    /** Marks the start of a fetch. The caller closes the turn when the fetch is over. */
    synchronized Turn begin(CacheKey key) {
        Line line = lines.computeIfAbsent(key, unused -> new Line());
        line.users++;
        return new Turn(key, line, ++line.begun);
    }

    final class Turn {
        private final CacheKey key;
        private final Line line;
        private final long number;

        private Turn(CacheKey key, Line line, long number) {
            this.key = key;
            this.line = line;
            this.number = number;
        }

        /**
         * Runs {@code write} once earlier writes have ended, since a backend may reorder those that overlap. If a newer
         * fetch has written, the answer is {@code ifOvertaken} instead. Cancelling the result does not stop the write.
         */
        <T> CompletableFuture<T> write(Supplier<CompletableFuture<T>> write, T ifOvertaken) {
            CompletableFuture<T> written = new CompletableFuture<>();
            CompletableFuture<?> earlier;
            synchronized (WriteOrder.this) {
                if (number < line.newestWriter || line.users == 0) {
                    return CompletableFuture.completedFuture(ifOvertaken);
                }
                line.users++;
                line.newestWriter = number;
                earlier = line.lastWrite;
                line.lastWrite = written;
            }
            Futures.whenDone(written, (value, failure) -> close());
            Futures.whenDone(earlier, (value, failure) -> Futures.forward(Futures.attempt(write), written));
            return written.copy();
        }

        void close() {
            synchronized (WriteOrder.this) {
                if (--line.users == 0) {
                    lines.remove(key);
                }
            }
        }
    }
}
