package io.fetchcache.engine.threads.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.domain.FetchException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class ApiRequestsTest {
    private final List<CompletableFuture<Boolean>> steps = new ArrayList<>();
    private final CompletableFuture<Optional<FetchException>> repeating = ApiRequests.repeat(() -> {
        steps.add(new CompletableFuture<>());
        return steps.get(steps.size() - 1);
    });

    @Test
    void anyNumberOfStepsFitsTheStack() {
        for (int i = 0; i < 50_000; i++) {
            steps.get(i).complete(true);
        }
        steps.get(50_000).complete(false);

        assertThat(repeating).isCompletedWithValue(Optional.empty());
    }

    @Test
    void cancellingEndsTheRunningStepAndStartsNoOther() {
        steps.get(0).complete(true);

        repeating.cancel(false);

        assertThat(steps).hasSize(2);
        assertThat(steps.get(1)).isCancelled();
    }
}
