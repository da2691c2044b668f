package io.fetchcache.cache.fleet;

import io.fetchcache.bench.micro.MicroBenchmarks;
import io.fetchcache.cache.Backend;
import io.fetchcache.cache.Entry;
import io.fetchcache.domain.Document;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** An entry to its value in Redis, and back. It is in this package because the codec is not public. */
@State(Scope.Thread)
public class RedisCodec {
    @Param({"4", "64", "1024"})
    public int kibibytes;

    private EntryCodec.StoredEntry entry = entryOf("");
    private byte[] value = {};

    @Setup
    public void prepare() throws IOException {
        entry = entryOf(MicroBenchmarks.corpus().text(kibibytes * 1024, 0));
        value = write();
    }

    @Benchmark
    public byte[] write() {
        return EntryCodec.write(entry);
    }

    @Benchmark
    public Entry read() {
        return EntryCodec.read(value).orElseThrow().entry();
    }

    private static EntryCodec.StoredEntry entryOf(String text) {
        Instant now = Instant.now();
        Duration lifetime = Duration.ofMinutes(30);
        return new EntryCodec.StoredEntry(
                "", new Entry(Document.markdown(text), now, lifetime, Backend.NEVER_PURGED), now.plus(lifetime));
    }
}
