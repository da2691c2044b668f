package io.fetchcache.support;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class KeyedQueueTest {
    private final KeyedQueue<String> queue = new KeyedQueue<>();
    private final CompletableFuture<String> slow = new CompletableFuture<>();

    @Test
    void aTaskWaitsOnlyForThoseOfItsOwnKeyHoweverTheyEnd() {
        CompletableFuture<String> first = queue.run("a", () -> slow);
        CompletableFuture<String> second = queue.run("a", () -> completedFuture("second"));

        assertThat(queue.run("b", () -> completedFuture("other"))).isCompletedWithValue("other");
        assertThat(second).isNotDone();
        slow.completeExceptionally(new IllegalStateException());

        assertThat(first).isCompletedExceptionally();
        assertThat(second).isCompletedWithValue("second");
    }

    @Test
    void cancellingAResultDoesNotLetTheNextTaskOverlap() {
        queue.run("a", () -> slow).cancel(false);

        assertThat(queue.run("a", () -> completedFuture("next"))).isNotDone();
        assertThat(slow).isNotDone();
    }

    @Test
    void aLongRunOfQuickTasksKeepsItsOrderAndTheStackShallow() {
        List<Integer> ran = new ArrayList<>();
        assertThat(queue.run("a", () -> slow)).isNotDone();
        List<CompletableFuture<Boolean>> results = IntStream.range(0, 50_000)
                .mapToObj(n -> queue.run("a", () -> completedFuture(ran.add(n))))
                .toList();

        slow.complete("done");

        assertThat(ran).hasSameSizeAs(results).isSorted();
    }
}
