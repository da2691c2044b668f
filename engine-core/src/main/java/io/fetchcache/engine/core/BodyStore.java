package io.fetchcache.engine.core;

import io.fetchcache.support.MemoryBudget;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * Decides where response bodies stay from their download until their conversion. A little of the memory budget is
 * theirs, and bodies that do not fit there go to temporary files. So a download never waits for memory, and a body
 * that waits for its conversion cannot use up the memory that conversions need. Thread-safe.
 */
final class BodyStore {
    private static final long MAX_SMALL_BODY = 1 << 20;
    private static final long MAX_TOTAL_BYTES = 4L << 30;

    private final MemoryBudget memory;
    private final Path directory;
    private long heapBytes;
    private long allBytes;

    BodyStore(MemoryBudget memory, Path directory) {
        this.memory = memory;
        this.directory = directory;
    }

    /** The bytes of all bodies, on the heap and in files. */
    synchronized long bytes() {
        return allBytes;
    }

    /** Counts {@code more} bytes of a body, wherever they are kept. */
    synchronized void add(long more) {
        if (allBytes + more > MAX_TOTAL_BYTES) {
            throw Failures.overloaded("bytes");
        }
        allBytes += more;
    }

    synchronized void remove(long bytes) {
        allBytes -= bytes;
    }

    /** Whether a body may keep {@code more} bytes on the heap, which makes it {@code size} bytes long. */
    synchronized boolean tryKeepOnHeap(long more, long size) {
        // Half of the reserve for small work, so that waiting bodies never block even the largest conversion.
        long share = (memory.capacity() - memory.maxReservation()) / 2;
        // Large bodies leave a quarter of that share to small ones.
        long limit = size > MAX_SMALL_BODY ? share / 4 * 3 : share;
        boolean fits = heapBytes + more <= limit && memory.tryHold(more);
        heapBytes += fits ? more : 0;
        return fits;
    }

    void releaseHeap(long bytes) {
        synchronized (this) {
            heapBytes -= bytes;
        }
        memory.release(bytes);
    }

    /** A file that only this user can read. Unix removes its name at once, so not even a crash leaves it behind. */
    FileChannel newFile() throws IOException {
        return FileChannel.open(
                Files.createTempFile(directory, "fetchcache-", ".body"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
    }
}
