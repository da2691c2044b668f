package io.fetchcache.convert;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;

/**
 * Bounds one conversion as it runs. A small file can unpack or expand to any size, so a converter reports what it
 * keeps in memory, and the budget stops it with a {@link FetchException}. For one thread.
 */
public final class ConversionBudget {
    private final long maxBytes;
    private long usedBytes;

    private ConversionBudget(long maxBytes) {
        this.maxBytes = maxBytes;
    }

    /** A budget of {@code maxBytes} of heap. */
    public static ConversionBudget of(long maxBytes) {
        return new ConversionBudget(maxBytes);
    }

    /** A budget for input that is trusted. Interrupting the thread still stops the work. */
    public static ConversionBudget unlimited() {
        return new ConversionBudget(Long.MAX_VALUE);
    }

    /**
     * Records that about {@code bytes} of heap are about to be kept, and does a {@link #checkpoint}.
     *
     * @param what what takes them, in the plural, such as {@code table cells}; the error names it
     */
    public void allocate(long bytes, String what) {
        checkpoint();
        usedBytes += bytes;
        requireAtMost(usedBytes, maxBytes, "bytes of memory for its " + what);
    }

    /** Records that {@code bytes} which were allocated are garbage now, such as those of a finished page. */
    public void release(long bytes) {
        usedBytes -= bytes;
    }

    /** Fails for good if {@code count} is past a limit that no real document reaches, such as a depth of nesting. */
    public void requireAtMost(long count, long limit, String what) {
        if (count > limit) {
            throw new FetchException(
                    Reason.ERROR,
                    "The document is too large to convert: it needs more than " + limit + " " + what
                            + ". Look for a smaller version.");
        }
    }

    /** Stops the work if its time is up or nobody waits for it. It is cheap, so call it in every long loop. */
    public void checkpoint() {
        if (Thread.currentThread().isInterrupted()) {
            throw new FetchException(Reason.CANCELED, "The conversion was stopped.");
        }
    }
}
