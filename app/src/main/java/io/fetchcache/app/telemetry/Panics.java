package io.fetchcache.app.telemetry;

import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.metrics.LongCounter;
import io.opentelemetry.api.metrics.Meter;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts the exceptions that no code handled, which are bugs. omnifeed, written in Go, named the metric. */
public final class Panics implements Thread.UncaughtExceptionHandler {
    private static final Logger LOG = LoggerFactory.getLogger(Panics.class);

    private final LongCounter counter;

    public Panics(Meter meter) {
        counter = meter.counterBuilder("omnifeed_panics")
                .setDescription("Exceptions that nothing foresaw.")
                .build();
    }

    @Override
    public void uncaughtException(Thread thread, Throwable failure) {
        count("background");
        LOG.error("Thread {} ended with an exception.", thread.getName(), failure);
    }

    /** Counts one that was caught and logged in {@code where}. */
    public void count(String where) {
        counter.add(1, Attributes.of(AttributeKey.stringKey("where"), where));
    }
}
