package io.fetchcache.backend.disk;

import io.fetchcache.backend.contract.BackendContract;
import io.fetchcache.backend.memory.MemoryBackend;
import io.fetchcache.cache.Backend;
import io.fetchcache.testing.FakeTime;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.io.TempDir;

class DiskContractTest extends BackendContract {
    private final FakeTime time = new FakeTime();

    @TempDir
    static Path folder;

    @Override
    protected Backend newBackend(int maxItemBytes) {
        return DiskBackend.builder(folder)
                .maxItemBytes(maxItemBytes)
                .clock(time)
                .buildWithFailover(MemoryBackend.builder().clock(time).build());
    }

    @Override
    protected void pass(Duration length) {
        time.advance(length);
    }
}
