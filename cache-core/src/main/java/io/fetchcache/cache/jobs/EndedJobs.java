package io.fetchcache.cache.jobs;

import io.fetchcache.cache.internal.Footprint;
import io.fetchcache.domain.Document;
import io.fetchcache.support.Futures;
import io.fetchcache.support.Timer;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Jobs that have ended. Their documents go by age and by bytes, oldest first. Their records have a budget of their own
 * and last longer, so that a late poll hears that the result is gone. Guarded by its owner's lock.
 */
final class EndedJobs {
    private static final long MIN_RECORD_BYTES = 8 << 20;
    private static final int RECORD_BYTES = 400;
    private static final int TICKET_BYTES = 140;

    private record Kept(long bytes, CompletableFuture<Void> expiry) {}

    private final Map<String, JobRecord> records = new LinkedHashMap<>();
    private final Map<JobRecord, Kept> documents = new LinkedHashMap<>();
    private final Object lock;
    private final Duration retention;
    private final long maxBytes;
    private final Timer timer;
    private long recordBytes;
    private long documentBytes;

    EndedJobs(Object lock, Duration retention, long maxBytes, Timer timer) {
        this.lock = lock;
        this.retention = retention;
        this.maxBytes = maxBytes;
        this.timer = timer;
    }

    @Nullable
    JobRecord get(String id) {
        return records.get(id);
    }

    long documentBytes() {
        return documentBytes;
    }

    void add(JobRecord job) {
        records.put(job.id, job);
        recordBytes += footprint(job);
        while (recordBytes > Math.max(MIN_RECORD_BYTES, maxBytes / 4) && records.size() > 1) {
            JobRecord oldest = records.values().iterator().next();
            release(oldest);
            records.remove(oldest.id);
            recordBytes -= footprint(oldest);
        }
        // A document that only callbacks wait for is theirs to release, and must not push out one that is polled for.
        if (job.document != null && job.polled) {
            keep(job, job.document);
        }
    }

    /** Lets go of the job's document, after which it answers as gone. */
    void release(JobRecord job) {
        job.document = null;
        Kept kept = documents.remove(job);
        if (kept != null) {
            documentBytes -= kept.bytes();
            kept.expiry().cancel(false);
        }
    }

    private void keep(JobRecord job, Document document) {
        long bytes = Footprint.of(document);
        if (bytes > maxBytes) {
            release(job);
            return;
        }
        while (documentBytes + bytes > maxBytes) {
            release(documents.keySet().iterator().next());
        }
        CompletableFuture<Void> expiry = timer.after(retention);
        documents.put(job, new Kept(bytes, expiry));
        documentBytes += bytes;
        Futures.whenDone(expiry, (due, cancelled) -> {
            synchronized (lock) {
                release(job);
            }
        });
    }

    private static long footprint(JobRecord job) {
        long error = job.error == null ? 0 : Footprint.of(job.error.getMessage());
        return RECORD_BYTES + Footprint.of(job.source) + error + (long) TICKET_BYTES * job.tickets.size();
    }
}
