package io.fetchcache.engine.core;

import io.fetchcache.domain.FetchException;
import java.io.IOException;
import okio.Buffer;
import okio.Source;

/**
 * Bounds the bytes of response bodies in memory. They are counted as they arrive, so a server that announces much and
 * sends little takes little. A quarter is kept for small bodies, which large ones therefore cannot crowd out.
 */
final class BodyBudget {
    private static final long SMALL_BODY = 1 << 20;

    private final long capacity;
    private long used;

    BodyBudget(long capacity) {
        this.capacity = capacity;
    }

    /** The largest body that fits when there is no other. */
    long largestBody() {
        return capacity - capacity / 4;
    }

    synchronized long used() {
        return used;
    }

    Body newBody() {
        return new Body();
    }

    /** Bytes that count against the budget until closed. For one thread at a time. */
    final class Body implements Reservation {
        private static final long STEP = 64 * 1024;

        private final Buffer bytes = new Buffer();
        private long reserved;

        /**
         * Reads until {@code source} ends or the body is larger than {@code limit}, and says whether it ended.
         *
         * @throws FetchException if the budget runs out; the body is then empty
         */
        boolean fill(Source source, long limit) throws IOException {
            while (source.read(bytes, STEP) >= 0) {
                if (bytes.size() > limit) {
                    return false;
                }
                reserve();
            }
            return true;
        }

        private void reserve() {
            synchronized (BodyBudget.this) {
                long more = bytes.size() - reserved;
                if (used + more > (bytes.size() > SMALL_BODY ? largestBody() : capacity)) {
                    // Giving way under the same lock lets the others go on, so that they cannot all fail together.
                    close();
                    throw Failures.overloaded("bytes");
                }
                used += more;
                reserved += more;
            }
        }

        Buffer bytes() {
            return bytes;
        }

        @Override
        public void close() {
            synchronized (BodyBudget.this) {
                bytes.clear();
                used -= reserved;
                reserved = 0;
            }
        }
    }
}
