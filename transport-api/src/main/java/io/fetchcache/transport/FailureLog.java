package io.fetchcache.transport;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.fetchcache.domain.Urls;
import io.fetchcache.support.Futures;
import io.fetchcache.support.Timer;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;

/** Logs failed fetches at a bounded rate, so that an outage or a careless caller cannot flood the log. Thread-safe. */
public final class FailureLog {
    private static final int MAX_LINES_PER_MINUTE = 60;

    private final Logger log;
    private final Timer timer;
    private final AtomicLong failuresThisMinute = new AtomicLong();

    public FailureLog(Logger log, Timer timer) {
        this.log = log;
        this.timer = timer;
    }

    /**
     * Logs one failure, unless its caller only hung up.
     *
     * @param message a sentence in which {@code {}} stands for the URL, which is shown without its query values
     */
    public void warn(String message, String url, FetchException failure, String requestId) {
        if (failure.reason() == Reason.CANCELED) {
            return;
        }
        long count = failuresThisMinute.incrementAndGet();
        if (count <= MAX_LINES_PER_MINUTE) {
            log.atWarn()
                    .addKeyValue("reason", failure.reason())
                    .addKeyValue("request_id", requestId)
                    .log(message + ": {}", Urls.redact(url), failure.getMessage());
        }
        if (count == 1) {
            Futures.whenDone(timer.after(Duration.ofMinutes(1)), (nothing, cancelled) -> endMinute());
        }
    }

    private void endMinute() {
        long notLogged = failuresThisMinute.getAndSet(0) - MAX_LINES_PER_MINUTE;
        if (notLogged > 0) {
            log.warn("{} more fetches failed in the last minute, and were not logged.", notLogged);
        }
    }
}
