package io.fetchcache.cache.fleet;

import io.fetchcache.cache.Leases;
import io.fetchcache.domain.CacheKey;
import io.fetchcache.support.Futures;
import io.fetchcache.support.Timer;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * {@link Leases} made of expiring keys. A waiter polls, so the store needs no scripts and no messaging. Thread-safe.
 *
 * <p>The lease's key holds a random token of the fetch that is running. A fetch that ends with anything but a stored
 * document leaves its outcome under a second key, which has that token in its name. Only those who were waiting have
 * seen the token, so a newcomer never takes an old error for its own.
 */
final class FleetLeases implements Leases {
    private static final Duration FIRST_PAUSE = Duration.ofMillis(5);
    private static final Duration MAX_PAUSE = Duration.ofMillis(50);

    private final KeyValueStore store;
    private final Timer timer;
    private final Set<HeldLease> held = ConcurrentHashMap.newKeySet();

    FleetLeases(KeyValueStore store, Timer timer) {
        this.store = store;
        this.timer = timer;
    }

    @Override
    public CompletableFuture<Claim> claim(CacheKey key, String lastPurge) {
        Claimant claimant = new Claimant(key, lastPurge);
        claimant.tryToTake();
        return claimant.result;
    }

    @Override
    public CompletableFuture<Claim> seize(CacheKey key, String lastPurge) {
        Claimant claimant = new Claimant(key, lastPurge);
        claimant.ask(store.put(claimant.key, claimant.token, HeldLease.LENGTH), written -> claimant.hold());
        return claimant.result;
    }

    /** Gives up every lease that this replica holds, so that no other waits for them to run out. Never fails. */
    CompletableFuture<Void> releaseAll() {
        return CompletableFuture.allOf(
                held.stream().map(lease -> lease.end(new Released())).toArray(CompletableFuture<?>[]::new));
    }

    /** One claim, from its first try to its answer. Its steps run one after another. */
    private final class Claimant {
        private final CompletableFuture<Claim> result = new CompletableFuture<>();
        private final String token = UUID.randomUUID().toString();
        private final String key;

        Claimant(CacheKey document, String lastPurge) {
            this.key = "lease:" + document.hash() + (lastPurge.isEmpty() ? "" : ":" + lastPurge);
        }

        void tryToTake() {
            ask(store.putIfAbsent(key, token, HeldLease.LENGTH), taken -> {
                if (taken) {
                    hold();
                } else {
                    ask(store.get(key), this::onHolder);
                }
            });
        }

        private void onHolder(String holder) {
            if (holder.equals(token)) {
                // A client that reconnects sends a command again, and then hears that its own value is in the way.
                hold();
            } else if (holder.isEmpty()) {
                later(FIRST_PAUSE, this::tryToTake);
            } else {
                waitFor(holder, FIRST_PAUSE);
            }
        }

        private void waitFor(String holder, Duration pause) {
            later(
                    pause,
                    () -> ask(store.get(key), current -> {
                        if (current.equals(holder)) {
                            waitFor(holder, Collections.min(List.of(pause.multipliedBy(2), MAX_PAUSE)));
                        } else {
                            ask(
                                    store.get(HeldLease.outcomeKey(key, holder)),
                                    outcome -> result.complete(LeaseOutcomeCodec.read(outcome)));
                        }
                    }));
        }

        @SuppressWarnings("FutureReturnValueIgnored") // Nobody is left to wait for the end of an unwanted lease.
        private void hold() {
            HeldLease lease = new HeldLease(store, timer, key, token);
            held.add(lease);
            Futures.whenDone(lease.ended(), (nothing, failure) -> held.remove(lease));
            lease.renewLater();
            if (!result.complete(lease)) {
                lease.end(new Released());
            }
        }

        private void later(Duration delay, Runnable step) {
            ask(timer.after(delay), due -> {
                if (!result.isDone()) {
                    step.run();
                }
            });
        }

        /** Goes on with the store's answer. If there is none, the caller fetches without a lease. */
        private <A> void ask(CompletableFuture<A> question, Consumer<A> next) {
            Futures.whenDone(question.thenAccept(next), (nothing, failure) -> {
                if (failure != null) {
                    result.complete(Lease.UNSHARED);
                }
            });
        }
    }
}
