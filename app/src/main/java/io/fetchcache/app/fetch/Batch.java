package io.fetchcache.app.fetch;

import io.fetchcache.domain.Dispatcher;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.fetchcache.support.Futures;
import io.fetchcache.support.Timer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * Works through a list a few URLs at a time. A fetch's deadline includes its wait for the host, so a long list handed
 * over at once would run out of time in our own queue. For one thread.
 */
final class Batch {
    private static final Duration SHORTEST_PAUSE = Duration.ofMillis(250);
    private static final Duration LONGEST_HOLD = Duration.ofMinutes(1);
    private static final int MOST_HOLDS = 2;

    private final Dispatcher dispatcher;
    private final Timer timer;
    private final int parallel;
    private final boolean waitsOutHolds;
    private final Map<String, Queue<Target>> waitingByHost = new HashMap<>();
    /** A host appears here once for each further fetch that it may have. */
    private final Queue<String> turns = new ArrayDeque<>();

    private final BlockingQueue<Result> ended = new LinkedBlockingQueue<>();
    private int running;

    /** How one URL ended. */
    sealed interface Result {
        Target target();
    }

    record Fetched(Target target, Document document) implements Result {}

    record Failed(Target target, FetchException error) implements Result {}

    Batch(List<Target> targets, Dispatcher dispatcher, Timer timer, int parallel, int perHost) {
        this.dispatcher = dispatcher;
        this.timer = timer;
        this.parallel = parallel;
        // One 429 holds its whole host, and would fail the rest of a list. A lone URL is better told at once.
        this.waitsOutHolds = targets.size() > 1;
        for (Target target : targets) {
            String host = target.host();
            Queue<Target> waiting = waitingByHost.computeIfAbsent(host, absent -> new ArrayDeque<>());
            waiting.add(target);
            if (waiting.size() <= perHost) {
                turns.add(host);
            }
        }
    }

    /** Waits for the next URL to end, in any order. Call it once for each target. */
    Result next() throws InterruptedException {
        while (running < parallel && !turns.isEmpty()) {
            Queue<Target> waiting = waitingByHost.get(turns.remove());
            if (waiting != null && !waiting.isEmpty()) {
                start(waiting.remove());
            }
        }
        Result result = ended.take();
        running--;
        turns.add(result.target().host());
        return result;
    }

    private void start(Target target) {
        running++;
        CompletableFuture<Document> fetch = fetch(target, 0);
        Futures.whenDone(
                fetch,
                (document, failure) -> ended.add(
                        failure == null
                                ? new Fetched(target, document)
                                : new Failed(target, FetchException.from(failure))));
    }

    private CompletableFuture<Document> fetch(Target target, int holds) {
        return Futures.recover(Futures.attempt(() -> dispatcher.dispatch(target.request())), failure -> {
            FetchException error = FetchException.from(failure);
            Duration asked = error.retryAfter().orElse(Duration.ZERO);
            Duration pause = asked.compareTo(SHORTEST_PAUSE) > 0 ? asked : SHORTEST_PAUSE;
            if (error.reason() == Reason.OVERLOADED || error.reason() == Reason.QUOTA_EXHAUSTED) {
                return again(target, pause, holds);
            }
            boolean shortHold = error.reason() == Reason.HTTP_429
                    && error.retryAfter().isPresent()
                    && pause.compareTo(LONGEST_HOLD) <= 0;
            return shortHold && waitsOutHolds && holds < MOST_HOLDS
                    ? again(target, pause, holds + 1)
                    : CompletableFuture.failedFuture(error);
        });
    }

    private CompletableFuture<Document> again(Target target, Duration pause, int holds) {
        return Futures.then(timer.after(pause), over -> fetch(target, holds));
    }
}
