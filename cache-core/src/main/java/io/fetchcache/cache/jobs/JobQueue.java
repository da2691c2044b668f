package io.fetchcache.cache.jobs;

import io.fetchcache.cache.jobs.JobRecord.Work;
import io.fetchcache.domain.Urls;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * Shares the workers among hosts, so that a long list for one host does not delay a job for another. The next worker
 * goes to the host with the fewest jobs running, hosts that are level take turns, and each host's jobs start in order.
 * Guarded by the lock of {@link JobBoard}.
 */
final class JobQueue {
    private final int workers;
    /** The host that has gone longest without a worker comes first. */
    private final Map<String, Set<Work>> waitingByHost = new LinkedHashMap<>();

    private final Map<String, Integer> runningByHost = new HashMap<>();
    private final Set<Work> running = new HashSet<>();
    private int waiting;

    JobQueue(int workers) {
        this.workers = workers;
    }

    int waiting() {
        return waiting;
    }

    int busyWorkers() {
        return running.size();
    }

    void add(Work work) {
        waitingByHost
                .computeIfAbsent(hostOf(work), host -> new LinkedHashSet<>())
                .add(work);
        waiting++;
    }

    /** Takes a job out of the queue without giving it a worker, and says whether it was there. */
    boolean remove(Work work) {
        Set<Work> jobs = waitingByHost.get(hostOf(work));
        if (jobs == null || !jobs.remove(work)) {
            return false;
        }
        if (jobs.isEmpty()) {
            waitingByHost.remove(hostOf(work));
        }
        waiting--;
        return true;
    }

    /** Gives a worker to the job whose turn it is, if one is free for it. */
    Optional<Work> startNext() {
        int free = workers - running.size();
        if (free == 0) {
            return Optional.empty();
        }
        return waitingByHost.keySet().stream()
                .min(Comparator.comparingInt(host -> runningByHost.getOrDefault(host, 0)))
                // An eighth of the workers is kept for hosts that have none, in case all the others' hosts stall.
                .filter(host -> free > workers / 8 || !runningByHost.containsKey(host))
                .map(this::start);
    }

    /** Frees the job's worker, if it had one. */
    void finish(Work work) {
        if (running.remove(work)) {
            runningByHost.computeIfPresent(hostOf(work), (host, count) -> count == 1 ? null : count - 1);
        }
    }

    private Work start(String host) {
        Set<Work> jobs = Objects.requireNonNull(waitingByHost.remove(host));
        waitingByHost.put(host, jobs);
        Work work = jobs.iterator().next();
        remove(work);
        running.add(work);
        runningByHost.merge(host, 1, Integer::sum);
        return work;
    }

    private static String hostOf(Work work) {
        return Urls.hostAndPort(work.request().key().url());
    }
}
