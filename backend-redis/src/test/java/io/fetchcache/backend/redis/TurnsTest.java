package io.fetchcache.backend.redis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class TurnsTest {
    private final Turns turns = new Turns(2, Runnable::run);
    private final List<CompletableFuture<String>> started = new ArrayList<>();

    @Test
    void aTaskWaitsUntilAnotherHasEndedHoweverThatEnds() {
        List<CompletableFuture<String>> results = List.of(run(), run(), run(), run());
        results.get(0).cancel(false);
        assertThat(started).hasSize(2);

        started.get(0).complete("first");
        assertThat(started).hasSize(3);
        started.get(1).completeExceptionally(new IllegalStateException());
        started.get(3).complete("fourth");

        assertThat(results.get(1)).isCompletedExceptionally();
        assertThat(results.get(3)).isCompletedWithValue("fourth");
        assertThat(List.of(run(), run())).noneMatch(CompletableFuture::isDone);
        assertThat(started).hasSize(5);
    }

    private CompletableFuture<String> run() {
        return turns.run(() -> {
            CompletableFuture<String> task = new CompletableFuture<>();
            started.add(task);
            return task;
        });
    }
}
