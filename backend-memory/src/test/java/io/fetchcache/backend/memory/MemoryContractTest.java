package io.fetchcache.backend.memory;

import io.fetchcache.backend.contract.BackendContract;
import io.fetchcache.cache.Backend;
import io.fetchcache.testing.FakeTime;
import java.time.Duration;

class MemoryContractTest extends BackendContract {
    private final FakeTime time = new FakeTime();

    @Override
    protected Backend newBackend(int maxItemBytes) {
        return MemoryBackend.builder().maxItemBytes(maxItemBytes).clock(time).build();
    }

    @Override
    protected void pass(Duration by) {
        time.advance(by);
    }
}
