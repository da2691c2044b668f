package io.fetchcache.support;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AsyncSemaphoreTest {
    private final AsyncSemaphore one = new AsyncSemaphore(1);

    @Test
    void aLongQueueOfTasksThatEndAtOnceRunsWithoutOverflowingTheStack() {
        Permit held = one.acquire(1).join();
        List<CompletableFuture<Integer>> results = IntStream.range(0, 20_000)
                .mapToObj(n -> one.run(() -> completedFuture(n)))
                .toList();
        assertThat(results.get(0)).isNotDone();

        held.close();

        assertThat(results.get(19_999)).isCompletedWithValue(19_999);
    }

    @Test
    void cancellingSkipsAWaitingTaskAndCancelsARunningOne() {
        CompletableFuture<String> work = new CompletableFuture<>();
        AtomicBoolean ran = new AtomicBoolean();
        CompletableFuture<String> running = one.run(() -> work);
        CompletableFuture<Boolean> waiting = one.run(() -> completedFuture(ran.getAndSet(true)));
        CompletableFuture<String> last = one.run(() -> completedFuture("last"));

        waiting.cancel(false);
        running.cancel(false);

        assertThat(work).isCancelled();
        assertThat(ran).isFalse();
        assertThat(last).isCompletedWithValue("last");
    }

    @Test
    void aTaskThatThrowsGivesItsPermitBack() {
        assertThat(one.run(() -> {
                    throw new IllegalStateException();
                }))
                .isCompletedExceptionally();
        assertThat(one.tryAcquire(1)).isPresent();
    }

    @Test
    void nobodyPassesALargeWaiterUntilItLeaves() {
        AsyncSemaphore ten = new AsyncSemaphore(10);
        Permit twice = ten.acquire(3).join();
        twice.close();
        twice.close();
        ten.acquire(6).join();
        CompletableFuture<Permit> large = ten.acquire(5);
        CompletableFuture<Permit> small = ten.acquire(1);
        assertThat(ten.tryAcquire(1)).isEmpty();
        assertThat(small).isNotDone();

        large.cancel(false);

        assertThat(small).isCompleted();
    }
}
