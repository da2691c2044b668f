package io.fetchcache.app.wiring;

import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Closes what was built, the last first. A thing is built after all that it uses, so it is closed before them. */
final class Cleanup {
    private static final Logger LOG = LoggerFactory.getLogger(Cleanup.class);

    private final Deque<AutoCloseable> built = new ConcurrentLinkedDeque<>();

    <T extends AutoCloseable> T add(T resource) {
        built.push(resource);
        return resource;
    }

    void run() {
        for (AutoCloseable resource = built.poll(); resource != null; resource = built.poll()) {
            try {
                resource.close();
            } catch (Exception e) {
                LOG.warn("{} did not close.", resource.getClass().getSimpleName(), e);
            }
        }
    }
}
