package io.fetchcache.cache.fleet;

import io.fetchcache.cache.Leases.Abandoned;
import io.fetchcache.cache.Leases.Ending;
import io.fetchcache.cache.Leases.Failed;
import io.fetchcache.cache.Leases.Stored;
import io.fetchcache.cache.Leases.Unshareable;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import java.time.Duration;

/** An {@link Ending} as a note: one line, or for a failure five lines, of which the last is its message. */
final class Endings {
    private static final String STORED = "stored";
    private static final String UNSHAREABLE = "unshareable";
    private static final String ABANDONED = "abandoned";
    private static final String FAILED = "failed";
    private static final String FAILED_WITHOUT_FALLBACK = "failed without fallback";

    private Endings() {}

    static String write(Ending ending) {
        if (ending instanceof Failed failed) {
            FetchException error = failed.error();
            return String.join(
                    "\n",
                    failed.fallbackForbidden() ? FAILED_WITHOUT_FALLBACK : FAILED,
                    error.reason().name(),
                    error.upstreamStatus().isPresent()
                            ? Integer.toString(error.upstreamStatus().getAsInt())
                            : "",
                    error.retryAfter()
                            .map(wait -> Long.toString(wait.toMillis()))
                            .orElse(""),
                    error.getMessage());
        }
        if (ending instanceof Stored) {
            return STORED;
        }
        return ending instanceof Unshareable ? UNSHAREABLE : ABANDONED;
    }

    /** A note that is missing, or that only another release can read, counts as abandoned. */
    static Ending read(String note) {
        String[] lines = note.split("\n", 5);
        return switch (lines[0]) {
            case STORED -> new Stored();
            case UNSHAREABLE -> new Unshareable();
            case FAILED, FAILED_WITHOUT_FALLBACK -> lines.length == 5 ? failure(lines) : new Abandoned();
            default -> new Abandoned();
        };
    }

    private static Ending failure(String[] lines) {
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
            return new Abandoned();
        }
    }
}
