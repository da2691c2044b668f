package io.fetchcache.testing;

import io.fetchcache.support.Timer;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A clock and a timer that move only when a test says so. */
public final class FakeTime extends Clock implements Timer {
    private record Alarm(Instant due, long order, CompletableFuture<Void> future) {}

    private final PriorityQueue<Alarm> alarms =
            new PriorityQueue<>(Comparator.comparing(Alarm::due).thenComparingLong(Alarm::order));
    private Instant now = Instant.parse("2030-01-01T00:00:00Z");
    private long alarmsSet;

    /** Moves time on, and completes each timer on this thread at the moment it falls due. */
    public void advance(Duration by) {
        Instant target = instant().plus(by);
        for (Alarm alarm = stepTowards(target); alarm != null; alarm = stepTowards(target)) {
            alarm.future().complete(null);
        }
    }

    private synchronized @Nullable Alarm stepTowards(Instant target) {
        Alarm next = alarms.peek();
        if (next == null || next.due().isAfter(target)) {
            now = target;
            return null;
        }
        now = next.due().isAfter(now) ? next.due() : now;
        return alarms.poll();
    }

    @Override
    public synchronized CompletableFuture<Void> after(Duration delay) {
        Alarm alarm = new Alarm(now.plus(delay), alarmsSet++, new CompletableFuture<>());
        alarms.add(alarm);
        return alarm.future();
    }

    @Override
    public synchronized Instant instant() {
        return now;
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        throw new UnsupportedOperationException("fake time is always UTC");
    }
}
