package io.fetchcache.engine.core;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import okhttp3.HttpUrl;

/** One host's requests and pacing. {@link HostBudgets} reads and changes it under its lock. */
final class HostQueue {

    /** A request that waits for its turn until {@code giveUpAt}. */
    record Waiter(HostBudget budget, Instant giveUpAt, CompletableFuture<Reservation> turn) {}

    final String host;
    final Set<Waiter> waiters = new LinkedHashSet<>();
    int open;
    Instant nextTurn = Instant.EPOCH;
    Instant heldUntil = Instant.EPOCH;
    /** Whether a timer or the fleet's gate is due to move this queue on, so that nobody else need. */
    boolean pending;

    HostQueue(String host) {
        this.host = host;
    }

    /** The unit that budgets apply to: the host, with its port if that is not the scheme's default. */
    static String hostOf(HttpUrl url) {
        String name = url.host();
        String host = name.contains(":")
                ? "[" + name + "]"
                : name.endsWith(".") ? name.substring(0, name.length() - 1) : name;
        return url.port() == HttpUrl.defaultPort(url.scheme()) ? host : host + ":" + url.port();
    }

    Instant freeAt() {
        return latest(nextTurn, heldUntil);
    }

    /** The earliest that a newcomer could start, if each waiter ahead of it takes one {@code spacing}. */
    Instant turnOfNewcomer(Instant now, Duration spacing) {
        return latest(now, freeAt()).plus(spacing.multipliedBy(waiters.size()));
    }

    /** Why a request that cannot wait any longer gets no turn. */
    FetchException refusal(Instant now, HostBudget budget) {
        if (heldUntil.isAfter(now)) {
            return new FetchException(
                            Reason.HTTP_429, host + " asked us to slow down. Wait before you ask for it again.")
                    .withRetryAfter(Duration.between(now, heldUntil));
        }
        Instant retryAt = latest(now.plusSeconds(1), turnOfNewcomer(now, budget.spacing()));
        return new FetchException(
                        Reason.QUOTA_EXHAUSTED,
                        "Too many requests are waiting for " + host + " to start this one in time. Try again later.")
                .withRetryAfter(Duration.between(now, retryAt));
    }

    static Instant latest(Instant one, Instant other) {
        return one.isAfter(other) ? one : other;
    }
}
