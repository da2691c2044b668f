package io.fetchcache.app.telemetry;

import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.metrics.Meter;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongSupplier;
import java.util.function.Predicate;

/**
 * The one count of requests for documents. {@code /metrics} and the console both read it, so they cannot disagree.
 * Thread-safe.
 */
public final class RequestCounts {
    static final String OK = "ok";
    static final String HIT = "hit";

    /** The labels of one series of {@code omnifeed_requests_total}. */
    record Series(String engine, String tenant, String reason, String cache) {
        /** The labels that tell how a request ended, without those that tell who asked and what the cache did. */
        Attributes outcomeLabels() {
            return Attributes.builder()
                    .put("engine", engine)
                    .put("status", reason.equals(OK) ? OK : "error")
                    .put("reason", reason)
                    .build();
        }
    }

    /** The totals since the start. {@code failures} has the number of failed requests for each reason. */
    public record Totals(long requests, long hits, long saved, Map<String, Long> failures) {}

    private final Map<Series, LongAdder> requests = new ConcurrentHashMap<>();
    private final LongAdder saved = new LongAdder();
    private volatile LongSupplier jobJoins = () -> 0;

    RequestCounts(Meter meter) {
        meter.counterBuilder("omnifeed_requests")
                .setDescription("Requests for a document.")
                .buildWithCallback(counter -> requests.forEach((series, count) -> counter.record(
                        count.sum(),
                        series.outcomeLabels().toBuilder()
                                .put("tenant", series.tenant())
                                .put("cache", series.cache())
                                .build())));
        meter.gaugeBuilder("omnifeed_requests_saved")
                .setDescription("Requests and job submits, less the fetches from origins that they cost.")
                .ofLongs()
                .buildWithCallback(gauge -> gauge.record(saved()));
    }

    /** Adds the submits that joined another's job to the requests saved. They never reach a dispatcher. */
    public void countJobJoins(LongSupplier total) {
        jobJoins = total;
    }

    public Totals totals() {
        Map<String, Long> failures = new TreeMap<>();
        requests.forEach((series, count) -> failures.merge(series.reason(), count.sum(), Long::sum));
        failures.remove(OK);
        return new Totals(sum(series -> true), sum(series -> series.cache().equals(HIT)), saved(), failures);
    }

    /** Counts a request. {@code needsOrigin} is whether it would have been sent to its origin if there were no cache. */
    void countRequest(Series series, boolean needsOrigin) {
        requests.computeIfAbsent(series, absent -> new LongAdder()).increment();
        if (needsOrigin) {
            saved.increment();
        }
    }

    /** Counts a fetch that went to an origin, however many requests shared it. */
    void countFetch() {
        saved.decrement();
    }

    /** A fetch ends just before its requests do, so the difference can be below zero for a moment. */
    private long saved() {
        return Math.max(0, saved.sum() + jobJoins.getAsLong());
    }

    private long sum(Predicate<Series> wanted) {
        return requests.entrySet().stream()
                .filter(entry -> wanted.test(entry.getKey()))
                .mapToLong(entry -> entry.getValue().sum())
                .sum();
    }
}
