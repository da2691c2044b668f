package io.fetchcache.cache.fleet;

import io.fetchcache.cache.Leases;
import io.fetchcache.domain.CacheKey;
import io.fetchcache.support.Futures;
import io.fetchcache.support.Timer;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * {@link Leases} made of expiring notes. A waiter polls, so the store needs no scripts and no messaging. Thread-safe.
 */
public final class FleetLeases implements Leases {
    private static final Duration FIRST_PAUSE = Duration.ofMillis(5);
    private static final Duration LONGEST_PAUSE = Duration.ofMillis(50);
    /** A holder and its heir. A lease that no_cache keeps seizing never ends, and waiters would wait out their deadline. */
    private static final int MOST_HOLDERS_AWAITED = 2;

    private final Notes notes;
    private final Timer timer;
    private final Set<HeldLease> held = ConcurrentHashMap.newKeySet();

    public FleetLeases(Notes notes, Timer timer) {
        this.notes = notes;
        this.timer = timer;
    }

    @Override
    public CompletableFuture<Claim> claim(CacheKey key, String purgeToken) {
        Claimant claimant = new Claimant(LeaseKeys.of(key, purgeToken));
        claimant.tryToTake();
        return claimant.result;
    }

    @Override
    public CompletableFuture<Lease> seize(CacheKey key, String purgeToken) {
        LeaseKeys keys = LeaseKeys.of(key, purgeToken);
        String token = UUID.randomUUID().toString();
        CompletableFuture<Lease> result = new CompletableFuture<>();
        Futures.whenDone(notes.put(keys.holder(), token, HeldLease.LENGTH), (nothing, failure) -> {
            if (failure == null) {
                hold(keys, token, result);
            } else {
                result.complete(Lease.UNSHARED);
            }
        });
        return result;
    }

    /** Gives up every lease that this replica holds, so that no other waits for them to run out. Never fails. */
    public CompletableFuture<Void> abandonAll() {
        return CompletableFuture.allOf(
                held.stream().map(lease -> lease.end(new Abandoned())).toArray(CompletableFuture<?>[]::new));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Nobody is left to wait for the end of an unwanted lease.
    private void hold(LeaseKeys keys, String token, CompletableFuture<? super Lease> result) {
        HeldLease lease = new HeldLease(notes, timer, keys, token);
        held.add(lease);
        Futures.whenDone(lease.ended(), (nothing, failure) -> held.remove(lease));
        Futures.whenDone(lease.begin(), (nothing, failure) -> {
            if (failure != null || !result.complete(lease)) {
                lease.end(new Abandoned());
                result.complete(Lease.UNSHARED);
            }
        });
    }

    /** One claim, from its first try to its answer. Its steps run one after another. */
    private final class Claimant {
        private final CompletableFuture<Claim> result = new CompletableFuture<>();
        private final String token = UUID.randomUUID().toString();
        private final Set<String> holdersSeen = new HashSet<>();
        private final LeaseKeys keys;
        private Duration pause = FIRST_PAUSE;

        Claimant(LeaseKeys keys) {
            this.keys = keys;
        }

        void tryToTake() {
            ask(notes.putIfAbsent(keys.holder(), token, HeldLease.LENGTH), taken -> {
                if (taken) {
                    hold(keys, token, result);
                } else {
                    ask(notes.get(keys.holder()), this::waitFor);
                }
            });
        }

        private void waitFor(String holder) {
            if (holder.equals(token)) {
                // A client that reconnects sends a command again, and then hears that its own note is in the way.
                hold(keys, token, result);
            } else if (holder.isEmpty()) {
                later(FIRST_PAUSE, this::tryToTake);
            } else if (holdersSeen.add(holder) && holdersSeen.size() > MOST_HOLDERS_AWAITED) {
                result.complete(Lease.UNSHARED);
            } else {
                later(pause, () -> ask(notes.get(keys.holder()), now -> compare(holder, now)));
                Duration doubled = pause.multipliedBy(2);
                pause = doubled.compareTo(LONGEST_PAUSE) < 0 ? doubled : LONGEST_PAUSE;
            }
        }

        private void compare(String awaited, String holder) {
            if (holder.equals(awaited)) {
                waitFor(holder);
                return;
            }
            ask(notes.get(keys.endingOf(awaited)), note -> {
                Ending ending = Endings.read(note);
                if (ending instanceof Claim answer) {
                    result.complete(answer);
                } else if (ending instanceof Unshareable) {
                    result.complete(Lease.UNSHARED);
                } else {
                    waitFor(holder);
                }
            });
        }

        private void later(Duration delay, Runnable step) {
            ask(timer.after(delay), due -> {
                if (!result.isDone()) {
                    step.run();
                }
            });
        }

        /** Goes on with the answer. Without one there is doubt, and the caller fetches. */
        private <T> void ask(CompletableFuture<T> question, Consumer<T> next) {
            Futures.whenDone(question.thenAccept(next), (nothing, failure) -> {
                if (failure != null) {
                    result.complete(Lease.UNSHARED);
                }
            });
        }
    }
}
