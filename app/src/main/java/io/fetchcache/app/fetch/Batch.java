package io.fetchcache.app.fetch;

import io.fetchcache.domain.Dispatcher;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchException;
import io.fetchcache.support.AsyncSemaphore;
import io.fetchcache.support.Futures;
import io.fetchcache.support.Timer;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * Hands a list to the dispatcher a few URLs at a time. Pacing is the host budgets' job, but a fetch's deadline includes
 * its wait there, so a long list handed over at once would run out of time in that queue.
 */
final class Batch {
    private static final Duration FIRST_PAUSE = Duration.ofMillis(250);
    private static final Duration MAX_HOLD = Duration.ofMinutes(1);
    private static final int MAX_RETRIES_AFTER_HOLDS = 2;
    private static final int MAX_RETRIES_AFTER_OWN_LIMITS = 8;

    private final Dispatcher dispatcher;
    private final Timer timer;
    private final boolean waitsOutHolds;
    private final BlockingQueue<Ended> ended = new LinkedBlockingQueue<>();

    /** One URL with its finished fetch. */
    record Result(ListedUrl target, CompletableFuture<Document> fetch) {}

    /** A result keeps its place until it is taken, so that documents cannot pile up behind a slow output. */
    private record Ended(Result result, CompletableFuture<Void> taken) {}

    @SuppressWarnings("FutureReturnValueIgnored") // Results arrive through the queue.
    Batch(List<ListedUrl> targets, Dispatcher dispatcher, Timer timer, int parallel, int perHost) {
        this.dispatcher = dispatcher;
        this.timer = timer;
        // One 429 holds its whole host, and would fail the rest of a list. A lone URL is better told at once.
        this.waitsOutHolds = targets.size() > 1;
        AsyncSemaphore all = new AsyncSemaphore(parallel);
        Map<String, AsyncSemaphore> hosts = new HashMap<>();
        for (ListedUrl target : targets) {
            hosts.computeIfAbsent(target.host(), host -> new AsyncSemaphore(perHost))
                    .run(() -> all.run(() -> start(target)));
        }
    }

    /** Waits for the next URL to end, in any order. Call it once for each target. */
    Result next() throws InterruptedException {
        Ended next = ended.take();
        next.taken().complete(null);
        return next.result();
    }

    private CompletableFuture<Void> start(ListedUrl target) {
        Ended entry = new Ended(new Result(target, fetch(target, 0)), new CompletableFuture<>());
        Futures.whenDone(entry.result().fetch(), (document, failure) -> ended.add(entry));
        return entry.taken();
    }

    private CompletableFuture<Document> fetch(ListedUrl target, int retries) {
        return Futures.recover(Futures.attempt(() -> dispatcher.dispatch(target.request())), failure -> {
            FetchException error = FetchException.from(failure);
            if (retries >= retriesAllowedAfter(error)) {
                return CompletableFuture.failedFuture(error);
            }
            Duration backoff = FIRST_PAUSE.multipliedBy(1L << retries);
            Duration pause = error.retryAfter()
                    .filter(asked -> asked.compareTo(backoff) > 0)
                    .orElse(backoff);
            return Futures.then(timer.after(pause), over -> fetch(target, retries + 1));
        });
    }

    private int retriesAllowedAfter(FetchException error) {
        boolean shortHold = error.retryAfter()
                .filter(asked -> asked.compareTo(MAX_HOLD) <= 0)
                .isPresent();
        return switch (error.reason()) {
            case OVERLOADED, QUOTA_EXHAUSTED -> MAX_RETRIES_AFTER_OWN_LIMITS;
            case HTTP_429 -> shortHold && waitsOutHolds ? MAX_RETRIES_AFTER_HOLDS : 0;
            default -> 0;
        };
    }
}
