package io.fetchcache.app.settings;

/**
 * How the heap is divided: three stores that keep things between requests, and the rest for work in progress.
 *
 * @param cacheBytes for stored documents
 * @param jobResultBytes for the results of background jobs
 * @param indexBytes for the outlines and search indexes of documents
 * @param workBytes the capacity of the one {@code MemoryBudget}
 */
public record MemoryPlan(long cacheBytes, long jobResultBytes, long indexBytes, long workBytes) {
    /** What the program itself keeps on the heap: classes' data, models, connections and queues. */
    private static final long PROGRAM_BYTES = 32 << 20;

    /** The plan for this JVM's heap. */
    public static MemoryPlan of(Settings settings) {
        return of(settings, Runtime.getRuntime().maxMemory());
    }

    static MemoryPlan of(Settings settings, long heap) {
        long cache = sizeOf(SettingDefinitions.CACHE_MAX_BYTES, settings, heap / 4);
        long jobResults = sizeOf(SettingDefinitions.JOB_MAX_RESULT_BYTES, settings, heap / 16);
        long indexes = Math.min(heap / 32, 32 << 20);
        // The rest of the heap is free space for the garbage collector, and small caches such as that of parsed URLs.
        long usable = heap - heap / 16 - PROGRAM_BYTES;
        long work = usable - Math.max(0, cache) - jobResults - indexes;
        return new MemoryPlan(cache, jobResults, indexes, Math.max(heap / 4, work));
    }

    /** The size that the operator gave, or else the default, cut to what a small heap can spare. */
    private static long sizeOf(Setting<Long> setting, Settings settings, long maxDefault) {
        return settings.given(setting).orElse(Math.min(settings.get(setting), maxDefault));
    }
}
