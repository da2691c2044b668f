package io.fetchcache.engine.threads.common;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class LoopTest {
    private static final int MORE_THAN_A_STACK = 50_000;

    private final List<CompletableFuture<Boolean>> steps = new ArrayList<>();

    private CompletableFuture<Boolean> pendingStep() {
        steps.add(new CompletableFuture<>());
        return steps.get(steps.size() - 1);
    }

    @Test
    void anyNumberOfStepsTakesNoStack() {
        AtomicInteger count = new AtomicInteger();
        assertThat(Loop.whileTrue(() -> CompletableFuture.completedFuture(count.incrementAndGet() < MORE_THAN_A_STACK)))
                .isCompleted();

        CompletableFuture<Void> loop = Loop.whileTrue(this::pendingStep);
        for (int i = 0; i <= MORE_THAN_A_STACK; i++) {
            steps.get(i).complete(i < MORE_THAN_A_STACK);
        }
        assertThat(loop).isCompleted();
    }

    @Test
    void cancellingEndsTheRunningStepAndStartsNoOther() {
        Loop.whileTrue(this::pendingStep).cancel(false);

        assertThat(steps).singleElement().matches(CompletableFuture::isCancelled);
    }
}
