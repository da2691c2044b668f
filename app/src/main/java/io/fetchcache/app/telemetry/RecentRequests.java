package io.fetchcache.app.telemetry;

import io.fetchcache.domain.FetchException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** What the console shows and the metrics cannot: the latest requests, and the time that hits take. Thread-safe. */
public final class RecentRequests {
    private static final int KEPT = 10;

    /**
     * One request that has ended.
     *
     * @param url as the caller gave it, so it must be redacted before it is shown
     * @param outcome what the cache did, {@code shared} for a hit that waited for another's fetch, or {@code failed}
     */
    public record Request(
            long endMillis,
            String tenant,
            String url,
            String outcome,
            long nanos,
            @Nullable FetchException error) {}

    /** A number of requests, and the time that they took in all. */
    public record Timing(long count, long nanos) {}

    private final Ring all = new Ring();
    private final Ring failures = new Ring();
    private final Stopwatch hits = new Stopwatch();
    private final Stopwatch fetches = new Stopwatch();

    void add(Request request) {
        all.add(request);
        if (request.error() != null) {
            failures.add(request);
        } else if (!request.outcome().equals("stale")) {
            // A stale copy is neither: it may be served at once, or only after a fetch has failed.
            (request.outcome().equals(RequestCounts.HIT) ? hits : fetches).add(request.nanos());
        }
    }

    /** The latest requests, the newest first. */
    public List<Request> latest() {
        return all.newestFirst();
    }

    /** The latest failures, which are kept apart so that a stream of hits does not push them out. */
    public List<Request> latestFailures() {
        return failures.newestFirst();
    }

    /** The documents that were served from a stored copy. */
    public Timing hitTiming() {
        return hits.total();
    }

    /** The documents whose callers waited for a fetch, their own or another's. */
    public Timing fetchTiming() {
        return fetches.total();
    }

    /** Keeps the last few of what is added. It takes no lock, since every cache hit adds to it. */
    private static final class Ring {
        private final AtomicReferenceArray<Request> slots = new AtomicReferenceArray<>(KEPT);
        private final AtomicLong added = new AtomicLong();

        void add(Request request) {
            slots.lazySet((int) (added.getAndIncrement() % KEPT), request);
        }

        List<Request> newestFirst() {
            long end = added.get();
            return LongStream.rangeClosed(1, KEPT)
                    .mapToObj(age -> slots.get(Math.floorMod(end - age, KEPT)))
                    .filter(Objects::nonNull)
                    .toList();
        }
    }

    private static final class Stopwatch {
        private final LongAdder count = new LongAdder();
        private final LongAdder nanos = new LongAdder();

        void add(long elapsed) {
            count.increment();
            nanos.add(elapsed);
        }

        Timing total() {
            return new Timing(count.sum(), nanos.sum());
        }
    }
}
