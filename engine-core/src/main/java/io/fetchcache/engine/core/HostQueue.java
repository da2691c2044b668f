package io.fetchcache.engine.core;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.fetchcache.support.Permit;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;

/** One host's requests and pacing. {@link HostBudgets} reads and changes it under its lock. */
final class HostQueue {

    /**
     * A request that waits for its turn until {@code giveUpAt}.
     *
     * @param arrival its place among all requests, by the time that they came
     */
    record Waiter(
            boolean redirect, long arrival, HostBudget budget, Instant giveUpAt, CompletableFuture<Permit> turn) {}

    /** A redirect's next hop goes first: the host has already spent a request on that fetch. */
    private static final Comparator<Waiter> ORDER =
            Comparator.comparing((Waiter waiter) -> !waiter.redirect()).thenComparingLong(Waiter::arrival);

    final String host;
    final NavigableSet<Waiter> waiters = new TreeSet<>(ORDER);
    int open;
    Instant nextTurn = Instant.EPOCH;
    Instant heldUntil = Instant.EPOCH;
    /** Whether the queue is waiting for a timer or for the fleet's gate, either of which will advance it. */
    boolean pending;

    HostQueue(String host) {
        this.host = host;
    }

    Instant freeAt() {
        return latest(nextTurn, heldUntil);
    }

    /** The earliest that a newcomer could start, if each waiter ahead of it takes one {@code spacing}. */
    Instant earliestNewTurn(Instant now, Duration spacing) {
        return latest(now, freeAt()).plus(spacing.multipliedBy(waiters.size()));
    }

    /** The waiters that cannot start in time, even if each of the others ahead of them takes only its spacing. */
    List<Waiter> tooLate(Instant now) {
        List<Waiter> late = new ArrayList<>();
        Instant turn = latest(now, freeAt());
        for (Waiter waiter : waiters) {
            if (turn.isAfter(waiter.giveUpAt())) {
                late.add(waiter);
            } else {
                turn = turn.plus(waiter.budget().spacing());
            }
        }
        return late;
    }

    /** Why a request that cannot wait any longer gets no turn. */
    FetchException refusal(Instant now, HostBudget budget) {
        if (heldUntil.isAfter(now)) {
            return new FetchException(
                            Reason.HTTP_429, host + " asked us to slow down. Wait before you ask for it again.")
                    .withRetryAfter(Duration.between(now, heldUntil));
        }
        Instant retryAt = latest(now.plusSeconds(1), earliestNewTurn(now, budget.spacing()));
        return new FetchException(
                        Reason.QUOTA_EXHAUSTED,
                        "Too many requests are waiting for " + host + " to start this one in time. Try again later.")
                .withRetryAfter(Duration.between(now, retryAt));
    }

    static Instant latest(Instant one, Instant other) {
        return one.isAfter(other) ? one : other;
    }
}
