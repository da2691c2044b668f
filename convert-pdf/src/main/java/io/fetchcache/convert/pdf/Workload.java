package io.fetchcache.convert.pdf;

import io.fetchcache.convert.ConversionBudget;

/**
 * Counts the work that a file's pages ask for. Pages and forms can be used any number of times, so a small file could
 * otherwise take until its deadline, and again at each retry. The limits grow with the file, as real work does.
 */
final class Workload {
    private static final int BYTES_PER_CALL = 200;

    private final ConversionBudget budget;
    private final long maxBytes;
    private final long maxGlyphs;
    private long bytes;
    private long glyphs;

    Workload(int fileSize, ConversionBudget budget) {
        this.budget = budget;
        this.maxBytes = 48_000_000 + 40L * fileSize;
        this.maxGlyphs = 3_000_000 + 4L * fileSize;
    }

    /** Counts one run of a page's or a form's instructions. */
    void addInstructions(long length) {
        bytes += length + BYTES_PER_CALL;
        budget.requireAtMost(bytes, maxBytes, "bytes of drawing instructions");
    }

    void addGlyphs(int count) {
        glyphs += count;
        budget.requireAtMost(glyphs, maxGlyphs, "characters");
    }
}
