package io.fetchcache.app.telemetry;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;

/**
 * The documents served since the start, for the console. The metrics cannot tell it this: they do not time hits.
 *
 * @param hits those that cost the origin nothing, because they were stored or shared another caller's fetch
 * @param fetches all others
 */
public record Traffic(Tally hits, Tally fetches) {

    Traffic() {
        this(new Tally(), new Tally());
    }

    /** A number of requests and the time that they took. Thread-safe. */
    public static final class Tally {
        private final LongAdder count = new LongAdder();
        private final LongAdder microseconds = new LongAdder();

        void add(long nanoseconds) {
            count.increment();
            microseconds.add(Math.max(1, TimeUnit.NANOSECONDS.toMicros(nanoseconds)));
        }

        public long count() {
            return count.sum();
        }

        public long microseconds() {
            return microseconds.sum();
        }
    }
}
