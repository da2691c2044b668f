package io.fetchcache.convert;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.fetchcache.domain.Text;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;

/**
 * Bounds one conversion as it runs. A small file can unpack or expand to any size, so a converter reports what it
 * keeps in memory, and the budget stops it with a {@link FetchException}. For one thread.
 */
public final class ConversionBudget {
    private static final long MIB = 1 << 20;
    private static final long MIN_STEP = 256 << 10;

    private final long maxBytes;
    private final LongConsumer reserve;
    private final BooleanSupplier stopped;
    private long usedBytes;
    private long reservedBytes;

    private ConversionBudget(long maxBytes, LongConsumer reserve, BooleanSupplier stopped) {
        this.stopped = stopped;
        this.maxBytes = maxBytes;
        this.reserve = reserve;
    }

    /** A budget of {@code maxBytes} of heap. Interrupting the thread stops the work. */
    public static ConversionBudget of(long maxBytes) {
        return of(maxBytes, total -> {}, () -> Thread.currentThread().isInterrupted());
    }

    /**
     * A budget of up to {@code maxBytes} of heap that other work shares.
     *
     * @param reserve is given the total before the conversion uses that much, and throws to stop the conversion
     * @param stopped says whether the conversion should end at its next checkpoint
     */
    public static ConversionBudget of(long maxBytes, LongConsumer reserve, BooleanSupplier stopped) {
        return new ConversionBudget(maxBytes, reserve, stopped);
    }

    /** A budget for input that is trusted. Interrupting the thread still stops the work. */
    public static ConversionBudget unlimited() {
        return of(Long.MAX_VALUE);
    }

    /**
     * Records that about {@code bytes} of heap are about to be kept, and does a {@link #checkpoint}.
     *
     * @param what what takes them, in the plural, such as {@code table cells}; the error names it
     */
    public void allocate(long bytes, String what) {
        checkpoint();
        usedBytes += bytes;
        if (usedBytes > reservedBytes) {
            reserveMore(what);
        }
    }

    private void reserveMore(String what) {
        if (usedBytes > maxBytes) {
            throw tooLarge((maxBytes < MIB ? maxBytes + " bytes" : maxBytes / MIB + " MiB") + " of memory for its "
                    + what + ", which is all that this server allows it");
        }
        long total = usedBytes + Math.min(maxBytes - usedBytes, Math.max(MIN_STEP, usedBytes / 16));
        reserve.accept(total);
        reservedBytes = total;
    }

    /** Records that {@code bytes} which were allocated are garbage now, such as those of a finished page. */
    public void release(long bytes) {
        usedBytes -= bytes;
    }

    /** Records that a converter has returned, so that all it kept is garbage but {@code text}, which is encoded next. */
    public void keepOnly(String text) {
        usedBytes = 0;
        // Two bytes a character, and as much again for a copy with a line added.
        allocate(4L * text.length() + Text.sizeOf(text), "characters");
    }

    /** Fails for good if {@code count} is past a limit that no real document reaches, such as a depth of nesting. */
    public void requireAtMost(long count, long limit, String what) {
        if (count > limit) {
            throw tooLarge(limit + " " + what);
        }
    }

    /** Stops the work if its time is up or nobody waits for it. It is cheap, so call it in every long loop. */
    public void checkpoint() {
        if (stopped.getAsBoolean()) {
            throw new FetchException(Reason.CANCELED, "The conversion was stopped.");
        }
    }

    private static FetchException tooLarge(String limit) {
        return new FetchException(
                Reason.ERROR,
                "The document is too large to convert: it needs more than " + limit + ". Look for a smaller version.");
    }
}
