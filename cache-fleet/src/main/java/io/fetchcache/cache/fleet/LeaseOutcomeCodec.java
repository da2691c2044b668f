package io.fetchcache.cache.fleet;

import io.fetchcache.cache.Leases.Claim;
import io.fetchcache.cache.Leases.Failed;
import io.fetchcache.cache.Leases.Lease;
import io.fetchcache.cache.Leases.LeaseOutcome;
import io.fetchcache.cache.Leases.Released;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import java.time.Duration;

/** Writes how a fetch ended as text for other replicas: one word, or for a failure five lines that end in its message. */
final class LeaseOutcomeCodec {
    private static final String UNSHAREABLE = "unshareable";
    private static final String FAILED = "failed";
    private static final String FAILED_WITHOUT_FALLBACK = "failed without fallback";

    private LeaseOutcomeCodec() {}

    static String write(LeaseOutcome outcome) {
        if (!(outcome instanceof Failed failed)) {
            return UNSHAREABLE;
        }
        FetchException error = failed.error();
        return String.join(
                "\n",
                failed.fallbackForbidden() ? FAILED_WITHOUT_FALLBACK : FAILED,
                error.reason().name(),
                error.upstreamStatus().isPresent()
                        ? Integer.toString(error.upstreamStatus().getAsInt())
                        : "",
                error.retryAfter().map(wait -> Long.toString(wait.toMillis())).orElse(""),
                error.getMessage());
    }

    /** What the text means to a waiter. If it is missing, or only another release can read it, the cache will tell. */
    static Claim read(String text) {
        String[] lines = text.split("\n", 5);
        if (lines.length < 5) {
            return text.equals(UNSHAREABLE) ? Lease.UNSHARED : new Released();
        }
        try {
            FetchException error = new FetchException(Reason.valueOf(lines[1]), lines[4]);
            if (!lines[2].isEmpty()) {
                error = error.withUpstreamStatus(Integer.parseInt(lines[2]));
            }
            if (!lines[3].isEmpty()) {
                error = error.withRetryAfter(Duration.ofMillis(Long.parseLong(lines[3])));
            }
            return new Failed(error, lines[0].equals(FAILED_WITHOUT_FALLBACK));
        } catch (IllegalArgumentException e) {
            return new Released();
        }
    }
}
