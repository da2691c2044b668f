package io.fetchcache.it.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.testing.Eventually;
import io.fetchcache.testing.Replica;
import io.fetchcache.testing.Replica.Response;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** Steady callers on every replica, who ask in turn for one hot page and for a new one. Closing it checks the replies. */
final class Load implements AutoCloseable {
    private static final int CALLERS_PER_REPLICA = 2;
    private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(30);

    private final Fleet fleet;
    private final String hotUrl;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<CompletableFuture<Void>> callers;
    private final Queue<String> failures = new ConcurrentLinkedQueue<>();
    private final AtomicInteger rounds = new AtomicInteger();
    private final AtomicInteger hotMisses = new AtomicInteger();
    private volatile boolean stopping;

    Load(Fleet fleet) {
        this.fleet = fleet;
        hotUrl = fleet.origin().url(Fleet.newPath());
        fleet.replicas().forEach(replica -> replica.fetch(hotUrl));
        callers = fleet.replicas().stream()
                .flatMap(replica -> Collections.nCopies(CALLERS_PER_REPLICA, replica).stream())
                .map(replica -> CompletableFuture.runAsync(() -> call(replica), threads))
                .toList();
        awaitRounds(5);
    }

    /** Returns once the callers have been answered about that many more times each. */
    void awaitRounds(int each) {
        int target = rounds.get() + each * fleet.replicas().size() * CALLERS_PER_REPLICA;
        Eventually.holds("callers are answered", () -> rounds.get() >= target);
    }

    int hotMisses() {
        return hotMisses.get();
    }

    private void call(Replica replica) {
        while (!stopping) {
            if (!check(replica.fetch(hotUrl)).metadata("cache").equals("hit")) {
                hotMisses.incrementAndGet();
            }
            check(replica.fetch(fleet.origin().url(Fleet.newPath())));
            rounds.incrementAndGet();
            LockSupport.parkNanos(PAUSE_NANOS);
        }
    }

    private Response check(Response reply) {
        if (reply.status() != 200 || !reply.text().equals(Fleet.PAGE)) {
            failures.add(reply.status() + " " + reply.body());
        }
        return reply;
    }

    @Override
    public void close() {
        stopping = true;
        threads.shutdown();
        callers.forEach(CompletableFuture::join);
        assertThat(failures).as("failed requests").isEmpty();
    }
}
