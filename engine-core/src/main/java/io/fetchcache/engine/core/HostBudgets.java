package io.fetchcache.engine.core;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.HostGate;
import io.fetchcache.engine.core.HostQueue.Waiter;
import io.fetchcache.support.Futures;
import io.fetchcache.support.Permit;
import io.fetchcache.support.Timer;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Decides when each request may start: by its host's concurrency, spacing and hold, the fleet's gate, and this
 * process's bounds. Waiting holds no thread, and no future is completed under the lock.
 *
 * <p>The process bounds its fetches and its connections, and no host may use them up: a host gets another only while
 * its own count is below the number that are free. Of 256 connections, one slow host stops at 128 and a second at 64.
 */
final class HostBudgets {
    private final int maxFetches;
    private final int maxConnections;
    private final HostGate gate;
    private final InstantSource clock;
    private final Timer timer;

    private final Map<String, HostQueue> queues = new HashMap<>();
    private final Set<HostQueue> waitingForConnection = new LinkedHashSet<>();
    private long arrivals;
    private int waiting;
    private int open;
    private boolean closed;

    HostBudgets(int maxFetches, int maxConnections, HostGate gate, InstantSource clock, Timer timer) {
        this.maxFetches = maxFetches;
        this.maxConnections = maxConnections;
        this.gate = gate;
        this.clock = clock;
        this.timer = timer;
    }

    /** A turn to send one request. It fails as soon as it is known that none can come within {@code maxWait}. */
    CompletableFuture<Permit> acquire(String host, HostBudget budget, Duration maxWait) {
        return enqueue(host, false, budget, maxWait);
    }

    /** Like {@link #acquire}, but ahead of all fetches that have not started yet. */
    CompletableFuture<Permit> acquireForRedirect(String host, HostBudget budget, Duration maxWait) {
        return enqueue(host, true, budget, maxWait);
    }

    private CompletableFuture<Permit> enqueue(String host, boolean redirect, HostBudget budget, Duration maxWait) {
        Instant now = clock.instant();
        Waiter waiter;
        HostQueue queue;
        synchronized (this) {
            waiter = new Waiter(redirect, arrivals++, budget, now.plus(maxWait), new CompletableFuture<>());
            HostQueue known = queues.get(host);
            queue = known != null ? known : new HostQueue(host);
            if (closed) {
                return CompletableFuture.failedFuture(Failures.closed());
            }
            if (!redirect && queue.earliestNewTurn(now, budget.spacing()).isAfter(waiter.giveUpAt())) {
                return CompletableFuture.failedFuture(queue.refusal(now, budget));
            }
            if (queue.waiters.size() + queue.open >= maxFetches - waiting - open) {
                return CompletableFuture.failedFuture(Failures.overloaded("fetches"));
            }
            queues.put(host, queue);
            queue.waiters.add(waiter);
            waiting++;
        }
        Futures.whenDone(waiter.turn(), (turn, failure) -> {
            if (leave(queue, waiter)) {
                advance(queue);
            }
        });
        if (redirect) {
            refuseLateWaiters(queue);
        }
        advance(queue);
        Futures.failAfter(
                Duration.between(clock.instant(), waiter.giveUpAt()),
                timer,
                waiter.turn(),
                () -> refusal(queue, waiter));
        return waiter.turn();
    }

    /** Sends {@code host} nothing for {@code length}. The future ends once the fleet knows. A longer hold stays. */
    CompletableFuture<Void> hold(String host, Duration length) {
        advance(holdLocally(host, length));
        return gate.hold(host, length);
    }

    synchronized List<HeldHost> heldHosts() {
        Instant now = clock.instant();
        return queues.values().stream()
                .filter(queue -> queue.heldUntil.isAfter(now))
                .map(queue -> new HeldHost(queue.host, Duration.between(now, queue.heldUntil)))
                .sorted(Comparator.comparing(HeldHost::remaining).reversed())
                .toList();
    }

    synchronized int fetchesInFlight() {
        return waiting + open;
    }

    synchronized int hostsTracked() {
        return queues.size();
    }

    void close() {
        List<Waiter> stranded;
        synchronized (this) {
            closed = true;
            stranded = queues.values().stream()
                    .flatMap(queue -> queue.waiters.stream())
                    .toList();
        }
        stranded.forEach(waiter -> waiter.turn().completeExceptionally(Failures.closed()));
    }

    private HostQueue holdLocally(String host, Duration length) {
        HostQueue queue;
        synchronized (this) {
            queue = queues.computeIfAbsent(host, HostQueue::new);
            queue.heldUntil = HostQueue.latest(queue.heldUntil, clock.instant().plus(length));
        }
        refuseLateWaiters(queue);
        return queue;
    }

    /** Called when turns have moved later, so that callers who can no longer get one do not wait in vain. */
    private void refuseLateWaiters(HostQueue queue) {
        List<Waiter> late;
        synchronized (this) {
            late = queue.tooLate(clock.instant());
        }
        late.forEach(waiter -> waiter.turn().completeExceptionally(refusal(queue, waiter)));
    }

    private synchronized FetchException refusal(HostQueue queue, Waiter waiter) {
        return waitingForConnection.contains(queue)
                ? Failures.overloaded("connections")
                : queue.refusal(clock.instant(), waiter.budget());
    }

    private synchronized boolean leave(HostQueue queue, Waiter waiter) {
        boolean wasWaiting = queue.waiters.remove(waiter);
        if (wasWaiting) {
            waiting--;
        }
        return wasWaiting;
    }

    private void advance(HostQueue queue) {
        nextStep(queue).ifPresent(Runnable::run);
    }

    /** Decides under the lock, and returns what must then be done outside it. */
    private synchronized Optional<Runnable> nextStep(HostQueue queue) {
        if (queue.pending || closed) {
            return Optional.empty();
        }
        Duration pause = Duration.between(clock.instant(), queue.freeAt());
        if (pause.compareTo(Duration.ZERO) > 0) {
            queue.pending = true;
            waitingForConnection.remove(queue);
            return Optional.of(() -> Futures.whenDone(timer.after(pause), (nothing, failure) -> resume(queue)));
        }
        HostBudget budget =
                queue.waiters.isEmpty() ? null : queue.waiters.first().budget();
        if (budget == null || queue.open >= budget.concurrency()) {
            waitingForConnection.remove(queue);
            if (queue.open == 0) {
                queues.remove(queue.host, queue);
            }
            return Optional.empty();
        }
        if (!hasConnectionFor(queue)) {
            waitingForConnection.add(queue);
            return Optional.empty();
        }
        waitingForConnection.remove(queue);
        queue.pending = true;
        queue.open++;
        open++;
        return Optional.of(() -> Futures.whenDone(
                Futures.attempt(() -> gate.tryTurn(queue.host, budget.spacing())),
                (answer, failure) -> onGate(queue, failure == null ? answer : new HostGate.Turn.Go())));
    }

    private boolean hasConnectionFor(HostQueue queue) {
        return queue.open < maxConnections - open;
    }

    private void onGate(HostQueue queue, HostGate.Turn answer) {
        if (answer instanceof HostGate.Turn.Held held) {
            holdLocally(queue.host, held.remaining());
        }
        Waiter chosen = null;
        synchronized (this) {
            Instant now = clock.instant();
            if (answer instanceof HostGate.Turn.TooSoon tooSoon) {
                queue.nextTurn = now.plus(tooSoon.pause());
            } else if (answer instanceof HostGate.Turn.Go
                    && !queue.heldUntil.isAfter(now)
                    && !queue.waiters.isEmpty()) {
                chosen = queue.waiters.first();
                leave(queue, chosen);
                queue.nextTurn = now.plus(chosen.budget().spacing());
            }
        }
        AtomicBoolean released = new AtomicBoolean();
        Permit turn = () -> {
            if (released.compareAndSet(false, true)) {
                release(queue);
            }
        };
        if (chosen == null || !chosen.turn().complete(turn)) {
            turn.close();
        }
        if (answer instanceof HostGate.Turn.TooSoon) {
            refuseLateWaiters(queue);
        }
        resume(queue);
    }

    private void resume(HostQueue queue) {
        synchronized (this) {
            queue.pending = false;
        }
        advance(queue);
    }

    private void release(HostQueue queue) {
        List<HostQueue> next;
        synchronized (this) {
            queue.open--;
            open--;
            // Hosts that were waiting for a connection come before the one that has just had it.
            next = waitingForConnection.stream()
                    .filter(this::hasConnectionFor)
                    .limit(2)
                    .toList();
        }
        next.forEach(this::advance);
        advance(queue);
    }
}
