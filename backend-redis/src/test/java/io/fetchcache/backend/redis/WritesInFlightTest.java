package io.fetchcache.backend.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fetchcache.cache.BackendException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class WritesInFlightTest {
    private final WritesInFlight writes = new WritesInFlight(100);
    private final CompletableFuture<Void> slow = new CompletableFuture<>();

    @Test
    void aWritePastTheBoundIsRefusedUntilAnEarlierOneReallyEnds() {
        writes.run(60, () -> slow).cancel(false);

        assertThatThrownBy(quick(60)::join).hasCauseInstanceOf(BackendException.Unavailable.class);
        assertThat(quick(40)).isCompleted();

        slow.completeExceptionally(new IllegalStateException("Redis went away"));
        assertThat(quick(60)).isCompleted();
    }

    @Test
    void aLoneWriteMayBeOfAnySize() {
        assertThat(quick(1000)).isCompleted();
    }

    private CompletableFuture<Void> quick(long bytes) {
        return writes.run(bytes, () -> CompletableFuture.completedFuture(null));
    }
}
