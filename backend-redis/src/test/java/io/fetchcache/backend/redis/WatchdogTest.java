package io.fetchcache.backend.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fetchcache.testing.FakeTime;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;

class WatchdogTest {
    private static final Duration LIMIT = Duration.ofMillis(250);

    private final FakeTime time = new FakeTime();
    private final CompletableFuture<String> reply = new CompletableFuture<>();

    @Test
    void aReplyThatNeverComesTimesOutAtItsLimit() {
        new Watchdog(time).watch(reply, LIMIT);

        time.advance(LIMIT);
        assertThat(reply).isNotDone();
        time.advance(Duration.ofMillis(25));

        assertThatThrownBy(reply::join).hasCauseInstanceOf(TimeoutException.class);
    }

    @Test
    void timeSpentBehindALargeValueDoesNotCount() {
        Watchdog watchdog = new Watchdog(time);
        CompletableFuture<String> large = new CompletableFuture<>();
        watchdog.watch(large, Duration.ofSeconds(2));
        watchdog.watch(reply, LIMIT);

        time.advance(Duration.ofSeconds(1));
        large.complete("ok");
        time.advance(LIMIT);
        assertThat(reply).isNotDone();
        time.advance(LIMIT);

        assertThat(reply).isCompletedExceptionally();
    }

    @Test
    void aPauseOfThisProcessIsOneTickHoweverLong() {
        Queue<CompletableFuture<Void>> alarms = new ArrayDeque<>();
        Watchdog watchdog = new Watchdog(delay -> {
            CompletableFuture<Void> alarm = new CompletableFuture<>();
            alarms.add(alarm);
            return alarm;
        });
        watchdog.watch(reply, LIMIT);

        // On waking, every alarm that was set is overdue.
        for (int overdue = alarms.size(); overdue > 0; overdue--) {
            alarms.remove().complete(null);
        }
        assertThat(reply).isNotDone();

        reply.complete("ok");
        alarms.remove().complete(null);
        assertThat(alarms).as("alarms while nothing is awaited").isEmpty();
    }
}
