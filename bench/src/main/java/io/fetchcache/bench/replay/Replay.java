package io.fetchcache.bench.replay;

import io.fetchcache.bench.agents.Result;
import io.fetchcache.bench.agents.Stopwatch;
import io.fetchcache.bench.replay.Sites.Sent;
import io.fetchcache.bench.replay.Trace.Page;
import io.fetchcache.bench.replay.Trace.Visit;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;

/** One playing of the trace to one contender: the calls that were made, and what the origins sent. */
record Replay(List<Call> calls, List<Sent> sent) {

    /** @param pinned whether it named the version of an earlier window */
    record Call(Page page, int start, boolean pinned, Duration asked, Duration answered, Result result) {}

    /** Plays in real time. A visit reads its windows one after another, and ends at the first that fails. */
    static Replay play(Trace trace, Contender contender) {
        Stopwatch clock = new Stopwatch();
        try (Sites sites = new Sites(trace.pages(), clock)) {
            Agents agents = new Agents(contender, sites, clock, new ConcurrentLinkedQueue<>());
            CompletableFuture.allOf(trace.visits().stream().map(agents::visit).toArray(CompletableFuture<?>[]::new))
                    .join();
            return new Replay(List.copyOf(agents.calls()), sites.sent());
        }
    }

    private record Agents(Contender contender, Sites sites, Stopwatch clock, Queue<Call> calls) {
        CompletableFuture<Void> visit(Visit visit) {
            long delay = visit.at().minus(clock.elapsed()).toNanos();
            return CompletableFuture.runAsync(
                            () -> {}, CompletableFuture.delayedExecutor(delay, TimeUnit.NANOSECONDS, Runnable::run))
                    .thenCompose(due -> read(visit, 0, ""));
        }

        private CompletableFuture<Void> read(Visit visit, int window, String version) {
            int start = window * Trace.WINDOW_CHARS;
            Map<String, Object> arguments =
                    Map.of("start_char", start, "max_chars", Trace.WINDOW_CHARS, "version", version);
            String url = sites.url(visit.page()) + visit.query();
            Duration asked = clock.elapsed();
            return contender
                    .call(visit.replicas().get(window), visit.transport(), url, arguments)
                    .thenCompose(result -> {
                        calls.add(new Call(visit.page(), start, !version.isEmpty(), asked, clock.elapsed(), result));
                        return result.ok() && window + 1 < visit.replicas().size()
                                ? read(visit, window + 1, result.field("version"))
                                : CompletableFuture.completedFuture(null);
                    });
        }
    }
}
