package io.fetchcache.server;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * A few direct buffers, lent to replies while they are written. Jetty's own pool keeps none this large, and has no
 * bound on how many are out, which readers who never read would push past the limit on direct memory.
 */
final class SendBuffers {
    /** Large enough for most pages in one write, and small enough to stay in a core's cache between copy and write. */
    static final int SIZE = 256 * 1024;

    static final int COUNT = 32;

    private final Deque<ByteBuffer> free = new ArrayDeque<>();
    private int allocated;

    /** A buffer, or null if all are lent. */
    synchronized @Nullable ByteBuffer borrow() {
        if (free.isEmpty() && allocated < COUNT) {
            allocated++;
            return ByteBuffer.allocateDirect(SIZE);
        }
        return free.poll();
    }

    synchronized void giveBack(ByteBuffer buffer) {
        free.push(buffer);
    }
}
