package io.fetchcache.engine.core;

import okio.Buffer;

/**
 * Guesses how much heap it takes to parse a body of JSON or markup, for readers that do not count their own memory.
 * Text is copied several times on its way, and each value, object, array or tag becomes a node.
 */
final class MemoryEstimate {
    private static final int BYTES_PER_BYTE = 7;
    private static final int BYTES_PER_VALUE = 50;
    private static final int BYTES_PER_CONTAINER = 100;

    private long bytes;

    /** Counts the next part of the body, without consuming it. */
    void add(Buffer chunk) {
        long cost = BYTES_PER_BYTE * chunk.size();
        for (byte b : chunk.copy().readByteArray()) {
            cost += b == '{' || b == '[' || b == '<' ? BYTES_PER_CONTAINER : b == ',' ? BYTES_PER_VALUE : 0;
        }
        bytes += cost;
    }

    long bytes() {
        return bytes;
    }
}
