package io.fetchcache.support;

import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.support.MemoryBudget.Reservation;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MemoryBudgetTest {
    private static final long MIB = 1 << 20;

    /** 10 MiB are kept for work of up to 5 MiB. */
    private final MemoryBudget budget = new MemoryBudget(80 * MIB);

    @Test
    void largeWorkWaitsInOrderWhileSmallWorkPasses() {
        Reservation running = budget.reserve(50 * MIB).join();
        CompletableFuture<Reservation> second = budget.reserve(30 * MIB);
        CompletableFuture<Reservation> third = budget.reserve(10 * MIB);

        assertThat(budget.reserve(5 * MIB)).isCompleted();
        assertThat(second).isNotDone();
        assertThat(third).isNotDone();

        running.close();
        running.close();
        assertThat(budget.used()).isEqualTo(45 * MIB);
    }

    @Test
    void aStreamOfSmallWorkCannotStarveTheLargest() {
        List<Reservation> small =
                Stream.generate(() -> budget.reserve(5 * MIB).join()).limit(3).toList();
        CompletableFuture<Reservation> largest = budget.reserve(Long.MAX_VALUE);
        CompletableFuture<Reservation> later = budget.reserve(5 * MIB);

        small.get(0).close();

        assertThat(largest).isCompleted();
        assertThat(later).isNotDone();
    }

    @Test
    void smallWorkAndItsWaitingBodiesTogetherCannotStarveTheLargest() {
        budget.tryHold(MIB);
        Reservation first = budget.reserve(5 * MIB).join();
        budget.reserve(5 * MIB).join();
        CompletableFuture<Reservation> largest = budget.reserve(Long.MAX_VALUE);
        CompletableFuture<Reservation> later = budget.reserve(5 * MIB);

        first.close();

        assertThat(largest).isCompleted();
        assertThat(later).isNotDone();
    }

    @Test
    void smallWorkThatGrowsLargeLeavesItsPlaceToTheNext() {
        Reservation growing = budget.reserve(5 * MIB).join();
        budget.reserve(5 * MIB).join();
        budget.reserve(40 * MIB).join();
        CompletableFuture<Reservation> large = budget.reserve(40 * MIB);
        CompletableFuture<Reservation> small = budget.reserve(5 * MIB);

        assertThat(growing.tryGrowTo(20 * MIB)).isTrue();

        assertThat(small).isCompleted();
        assertThat(large).isNotDone();
    }

    @Test
    void aWaiterThatLeavesLetsTheNextOneIn() {
        budget.reserve(50 * MIB).join();
        CompletableFuture<Reservation> leaving = budget.reserve(30 * MIB);
        CompletableFuture<Reservation> next = budget.reserve(10 * MIB);

        leaving.cancel(false);

        assertThat(next).isCompleted();
    }

    @Test
    void workThatHasStartedGrowsOrRestartsAheadOfTheQueue() {
        Reservation running = budget.reserve(MIB).join();
        Reservation other = budget.reserve(40 * MIB).join();
        CompletableFuture<Reservation> waiting = budget.reserve(70 * MIB);

        assertThat(running.tryGrowTo(30 * MIB)).isTrue();
        assertThat(running.tryGrowTo(31 * MIB)).isFalse();
        running.close();
        CompletableFuture<Reservation> restart = budget.reserveFirst(60 * MIB);
        other.close();

        assertThat(restart).isCompleted();
        assertThat(waiting).isNotDone();
    }

    @Test
    void heldDataIsBoundedAndDelaysWorkButIsNotRefusedBecauseOfWork() {
        Reservation running = budget.reserve(70 * MIB).join();

        assertThat(budget.tryHold(50 * MIB)).isTrue();
        assertThat(budget.tryHold(2 * MIB)).isFalse();
        assertThat(budget.tryHold(MIB)).isTrue();

        running.close();
        CompletableFuture<Reservation> next = budget.reserve(40 * MIB);
        assertThat(next).isNotDone();
        budget.release(50 * MIB);
        assertThat(next).isCompleted();
    }
}
