package io.fetchcache.engine.core;

import io.fetchcache.support.Permit;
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

    /** Bytes that count against the budget until closed. Any thread may close it, also during a download. */
    final class Body implements Permit {
        private static final long STEP = 64 * 1024;

        private final Buffer bytes = new Buffer();
        private boolean closed;

        /** Reads until {@code source} ends or the body is larger than {@code limit}, and says whether it ended. */
        boolean fill(Source source, long limit) throws IOException {
            Buffer chunk = new Buffer();
            while (source.read(chunk, STEP) >= 0) {
                if (append(chunk) > limit) {
                    return false;
                }
            }
            return true;
        }

        private long append(Buffer chunk) {
            synchronized (BodyBudget.this) {
                if (closed || used + chunk.size() > (bytes.size() > SMALL_BODY ? largestBody() : capacity)) {
                    // Giving way under the same lock lets the others go on, so that they cannot all fail together.
                    close();
                    throw Failures.overloaded("bytes");
                }
                used += chunk.size();
                bytes.write(chunk, chunk.size());
                return bytes.size();
            }
        }

        /** A view of the bytes that can be read without consuming them. */
        Buffer bytes() {
            synchronized (BodyBudget.this) {
                if (closed) {
                    throw new IllegalStateException("the body was released when its reader returned");
                }
                return bytes.copy();
            }
        }

        @Override
        public void close() {
            synchronized (BodyBudget.this) {
                closed = true;
                used -= bytes.size();
                bytes.clear();
            }
        }
    }
}
