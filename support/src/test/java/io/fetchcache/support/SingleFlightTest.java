package io.fetchcache.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class SingleFlightTest {
    private final SingleFlight<String, String> flights = new SingleFlight<>();
    private final List<CompletableFuture<String>> started = new ArrayList<>();

    private CompletableFuture<String> work() {
        started.add(new CompletableFuture<>());
        return started.get(started.size() - 1);
    }

    @Test
    void callersOfOneKeyShareTheWorkAndItsFailure() {
        var first = flights.join("a", this::work);
        var second = flights.join("a", this::work);
        var other = flights.join("b", this::work);

        started.get(0).completeExceptionally(new IllegalStateException("down"));

        assertThat(List.of(first.joined(), second.joined(), other.joined())).containsExactly(false, true, false);
        assertThatThrownBy(first.result()::join).hasRootCauseMessage("down");
        assertThatThrownBy(second.result()::join).hasRootCauseMessage("down");
        assertThat(other.result()).isNotDone();
    }

    @Test
    void theWorkIsCancelledOnlyWhenTheLastCallerLeaves() {
        CompletableFuture<String> first = flights.run("a", this::work);
        CompletableFuture<String> second = flights.run("a", this::work);

        first.cancel(false);
        assertThat(started.get(0)).isNotDone();
        second.cancel(false);

        assertThat(started.get(0)).isCancelled();
        assertThat(flights.join("a", this::work).joined()).isFalse();
    }

    @Test
    void aCallerWhoAsksAgainAsItHearsStartsANewFlight() {
        CompletableFuture<Boolean> joined = flights.run("a", this::work)
                .thenApply(result -> flights.join("a", this::work).joined());

        started.get(0).complete("done");

        assertThat(joined).isCompletedWithValue(false);
    }

    @Test
    void aReplacedFlightKeepsItsCallersAndDoesNotReleaseItsSuccessorsKey() {
        CompletableFuture<String> old = flights.run("a", this::work);
        flights.restart("a", this::work);

        started.get(0).complete("old");
        CompletableFuture<String> later = flights.run("a", this::work);
        started.get(1).complete("new");

        assertThat(old).isCompletedWithValue("old");
        assertThat(later).isCompletedWithValue("new");
    }
}
