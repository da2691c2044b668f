package io.fetchcache.engine.core;

import io.fetchcache.convert.ConversionBudget;
import io.fetchcache.domain.FetchException;
import io.fetchcache.support.MemoryBudget;
import java.util.function.BooleanSupplier;

/**
 * The memory of a reader that counts what it uses as it runs. See {@link UpstreamSession#sendMetered}. For one thread.
 */
public final class ReaderMemory {
    private final MemoryBudget.Reservation reservation;
    private final long bodyBytes;
    private final long maxTotal;
    private final BooleanSupplier stopped;
    private long unmetTotal;

    ReaderMemory(MemoryBudget.Reservation reservation, long bodyBytes, long maxTotal, BooleanSupplier stopped) {
        this.stopped = stopped;
        this.reservation = reservation;
        this.bodyBytes = bodyBytes;
        this.maxTotal = maxTotal;
    }

    /** A budget for a converter that draws on this memory, and stops the converter once nobody waits for it. */
    public ConversionBudget conversionBudget() {
        return ConversionBudget.of(limit(), this::require, stopped);
    }

    /** The most that this reader could ever have, besides one copy of the body. Past it, the reader should fail. */
    public long limit() {
        return maxTotal - bodyBytes;
    }

    /**
     * Makes sure that the reader may use {@code bytes} in all, which must not be more than {@link #limit}.
     *
     * @throws FetchException if other work has that memory now. Let it end the reader, which is then run again from the
     *     start once there is room.
     */
    public void require(long bytes) {
        if (!reservation.tryGrowTo(bodyBytes + bytes)) {
            unmetTotal = bodyBytes + bytes;
            throw Failures.noMemoryInTime();
        }
    }

    /** The reservation that was asked for and refused, or zero. */
    long unmetTotal() {
        return unmetTotal;
    }
}
