package io.fetchcache.backend.redis;

import io.fetchcache.support.Futures;
import io.fetchcache.support.Timer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;

/**
 * Times out commands when Redis has stalled, and not when the delay is ours. A deadline on each command would blame a
 * healthy Redis for two things, and each mistake costs a whole cooldown:
 *
 * <ul>
 *   <li>Replies come in order, so a small command may wait behind a large one. Only the oldest is timed here, from the
 *       moment that it became the oldest.
 *   <li>This JVM may be warming up, collecting garbage or short of CPU while the reply waits in the socket. Time is
 *       counted here in ticks of the threads that read it, and a delay of any length is one tick.
 * </ul>
 */
final class Watchdog {
    private static final Duration TICK = Duration.ofMillis(25);

    private static final class Awaited {
        private final CompletableFuture<?> reply;
        private final Duration limit;
        private int ticks;

        Awaited(CompletableFuture<?> reply, Duration limit) {
            this.reply = reply;
            this.limit = limit;
        }
    }

    private final Timer timer;
    private final Deque<Awaited> awaited = new ArrayDeque<>();
    private boolean ticking;

    Watchdog(Timer timer) {
        this.timer = timer;
    }

    /** Fails {@code reply} with a {@link TimeoutException} if it is the oldest one awaited for {@code limit}. */
    synchronized void watch(CompletableFuture<?> reply, Duration limit) {
        dropAnswered();
        awaited.addLast(new Awaited(reply, limit));
        if (!ticking) {
            ticking = true;
            tickLater();
        }
    }

    private void tick() {
        Awaited oldest;
        synchronized (this) {
            dropAnswered();
            oldest = awaited.peekFirst();
            if (oldest == null) {
                ticking = false;
                return;
            }
            tickLater();
            // The first tick may come at once, so it does not count.
            if (TICK.multipliedBy(oldest.ticks++).compareTo(oldest.limit) < 0) {
                return;
            }
        }
        oldest.reply.completeExceptionally(new TimeoutException("no reply within " + oldest.limit.toMillis() + " ms"));
    }

    private void tickLater() {
        Futures.whenDone(Futures.attempt(() -> timer.after(TICK)), (due, shutDown) -> {
            if (shutDown == null) {
                tick();
            }
        });
    }

    private void dropAnswered() {
        while (!awaited.isEmpty() && awaited.getFirst().reply.isDone()) {
            awaited.removeFirst();
        }
    }
}
