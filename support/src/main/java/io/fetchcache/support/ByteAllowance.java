package io.fetchcache.support;

/** A bound on the bytes that concurrent work holds. A lone holder may take any amount, so none is refused for ever. */
public final class ByteAllowance {
    private final long capacity;
    private long used;

    public ByteAllowance(long capacity) {
        this.capacity = capacity;
    }

    /** Takes {@code bytes} if they fit or nothing is taken, and says whether it did. Thread-safe. */
    public synchronized boolean tryTake(long bytes) {
        if (used > 0 && used + bytes > capacity) {
            return false;
        }
        used += bytes;
        return true;
    }

    /** Returns bytes that were taken. Thread-safe. */
    public synchronized void giveBack(long bytes) {
        used -= bytes;
    }
}
