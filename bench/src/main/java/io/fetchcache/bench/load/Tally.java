package io.fetchcache.bench.load;

import io.fetchcache.bench.agents.Result;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/** Counts how calls ended. Thread-safe. */
final class Tally {
    static final String RIGHT = "right";
    static final String REFUSED = "refused as retryable";
    static final String NO_REPLY = "no whole reply";

    private final Map<String, Integer> counts = new TreeMap<>();

    /** Counts a call when it ends: {@link #RIGHT} if its document passes {@code isRight}. The future never fails. */
    CompletableFuture<Void> watch(CompletableFuture<Result> call, Predicate<Result> isRight) {
        return call.thenApply(result -> outcome(result, isRight))
                .exceptionally(failure -> NO_REPLY + ": " + failure.getMessage())
                .thenAccept(this::add);
    }

    private static String outcome(Result result, Predicate<Result> isRight) {
        if (result.ok()) {
            return isRight.test(result) ? RIGHT : "wrong text";
        }
        boolean refused =
                Set.of("rate_limited", "quota_exhausted", "unavailable").contains(result.error());
        return refused && result.retryable() ? REFUSED : result.error();
    }

    static void await(List<CompletableFuture<Void>> calls) {
        calls.forEach(CompletableFuture::join);
    }

    synchronized void add(String outcome) {
        counts.merge(outcome, 1, Integer::sum);
    }

    synchronized int count(String outcome) {
        return counts.getOrDefault(outcome, 0);
    }

    synchronized boolean allRight() {
        return counts.keySet().stream().allMatch(RIGHT::equals);
    }

    /** Whether some were right, and all others are among {@code allowed}. */
    synchronized boolean rightOr(String... allowed) {
        return count(RIGHT) > 0
                && counts.keySet().stream()
                        .allMatch(outcome ->
                                outcome.equals(RIGHT) || List.of(allowed).contains(outcome));
    }

    @Override
    public synchronized String toString() {
        return counts.toString();
    }
}
